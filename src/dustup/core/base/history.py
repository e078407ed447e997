"""What the base's events tell, and to whom. An event with no handler here tells nothing."""

from collections.abc import Iterable, Iterator

from dustup.core.base.model import Noted
from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.fields import history as fields
from dustup.core.handouts import history as handouts
from dustup.core.history import GMS, Entry, as_news
from dustup.core.stages import history as stages

HISTORY: Handlers[Iterable[Entry]] = Handlers("event")
HISTORY.update(fields.HISTORY | handouts.HISTORY | stages.HISTORY)


@HISTORY
def _noted(state: BaseState, event: Noted) -> Iterator[Entry]:
    entry = Entry(event.text, kind="gm", data=event.offer)
    yield as_news(entry, (GMS,)) if event.offer else entry
