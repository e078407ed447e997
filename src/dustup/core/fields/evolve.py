"""How the events of fields and counters change the state."""

from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.fields.model import Adjusted, CounterWritten, FieldSet, Paid, ValueSet
from dustup.core.names import fold

EVOLVE: Handlers[None] = Handlers("event")


@EVOLVE
def _field_set(state: BaseState, event: FieldSet) -> None:
    state.fields[fold(event.field.name)] = event.field


def _count(state: BaseState, character: str, field: str, total: int | None) -> None:
    counters = state.counters.get(character) or {}
    others = {name: count for name, count in counters.items() if fold(name) != fold(field)}
    state.counters[character] = others if total is None else others | {field: total}


@EVOLVE
def _adjusted(state: BaseState, event: Adjusted) -> None:
    _count(state, event.character, event.field, event.total)


@EVOLVE
def _paid(state: BaseState, event: Paid) -> None:
    _count(state, event.payer, event.field, event.left)
    _count(state, event.payee, event.field, event.total)


@EVOLVE
def _counter_written(state: BaseState, event: CounterWritten) -> None:
    _count(state, event.character, event.field, None)


@EVOLVE
def _value_set(state: BaseState, event: ValueSet) -> None:
    """It only adds to the history."""
