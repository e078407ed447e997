"""Converts YAML's values to the types that fields need: `7` can be a name, and `+2` a number."""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import inspect

from dustup.core.records import values

type_info = cache(inspect.type_info)


def as_meant(value: Any, kind: inspect.Type) -> Any:
    """The value as a field of this type means it. One that cannot be read is left as it is."""
    if isinstance(kind, inspect.UnionType):
        kinds = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return as_meant(value, kinds[0]) if len(kinds) == 1 else value
    if isinstance(value, dict) and isinstance(kind, inspect.StructType):
        fields = {field.encode_name: field.type for field in kind.fields}
        return {k: as_meant(v, fields[k]) if k in fields else v for k, v in value.items()}
    if isinstance(value, dict) and isinstance(kind, inspect.DictType):
        return {key: as_meant(each, kind.value_type) for key, each in value.items()}
    if isinstance(value, list) and isinstance(kind, inspect.CollectionType):
        return [as_meant(each, kind.item_type) for each in value]
    with suppress(values.Unreadable):
        if isinstance(kind, inspect.StrType) and isinstance(value, int | float):
            return values.text(value)
        if isinstance(kind, inspect.IntType | inspect.FloatType) and isinstance(value, str):
            return values.number(value)
        if isinstance(kind, inspect.BoolType) and isinstance(value, str):
            return values.flag(value)
    return value
