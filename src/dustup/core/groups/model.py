"""A group as the GM writes it, as it is stored, and as a member sees it."""

from typing import Annotated

from msgspec import Struct

from dustup.core.events import Event
from dustup.core.records.fields import Column
from dustup.core.scenario import Record

ALL = "everyone"  # in a list of recipients


class GroupRecord(Record, frozen=True, kw_only=True):
    name: Annotated[str, Column(headers="group name / group")]
    members: Annotated[
        tuple[str, ...],
        Column(
            help="Names of characters, with semicolons between.",
            headers="member",
            refers="characters",
            verb="has the member",
        ),
    ] = ()
    open: Annotated[
        bool,
        Column(
            label="Members know one another",
            help="yes if the members are told of one another.",
        ),
    ] = False


class Group(Struct, frozen=True):
    id: str
    record: GroupRecord
    members: tuple[str, ...] = ()  # ids


class GroupSet(Event, frozen=True, tag="group_set"):
    group: Group


class GroupView(Struct, frozen=True):
    name: str
    members: tuple[str, ...]
