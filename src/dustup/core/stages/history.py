"""What a change of stage tells everyone."""

from collections.abc import Iterable, Iterator

from dustup.core.base.state import BaseState
from dustup.core.dispatch import Handlers
from dustup.core.history import EVERYONE, Entry, as_news
from dustup.core.stages.model import Ended, Held

HISTORY: Handlers[Iterable[Entry]] = Handlers("event")


@HISTORY
def _held(state: BaseState, event: Held) -> Iterator[Entry]:
    yield Entry("The game is waiting for its start. You can read meanwhile.", (EVERYONE,), "notice")


@HISTORY
def _ended(state: BaseState, event: Ended) -> Iterator[Entry]:
    text = "The game has ended." + " Every secret is now open to the players." * event.reveal
    link = {"label": "Read them", "link": "secrets"} if event.reveal else {}
    yield as_news(Entry(text, (EVERYONE,), "notice", data=link, notice=text, broadcast=True))
