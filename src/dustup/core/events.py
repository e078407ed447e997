"""The shape of an event."""

from typing import ClassVar

from msgspec import Struct


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    """An outcome, as stored for good. Subclass with `frozen=True, tag="the_name"`.

    Tags, fields and defaults are the stored format: never rename one or change a default.
    """

    if_undone: ClassVar[str] = ""  # what its readers are told if it is taken back
    for_good: ClassVar[bool] = False  # a step that begins with it is never taken back

    def gm_words(self) -> str:
        """What a GM wrote in it for players, such as "a message", if that can be withdrawn."""
        return ""

    def upcast(self) -> tuple["Event", ...]:
        """A kind that is no longer written overrides this, to give the events that it now means."""
        return (self,)


class TakeBack(Event, frozen=True, tag="take_back"):
    """Returned alone from `decide`, asks the engine to undo a row. It is never stored."""

    row: int
    reason: str
