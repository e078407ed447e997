"""What a player says to the GM alone waits until a GM answers it or dismisses it."""

from collections.abc import Collection, Iterator

from dustup.core.codes import keyed_id
from dustup.core.events import Event
from dustup.core.refusal import Forbidden, Refusal
from dustup.core.system import Call
from dustup.games.paranoia.rules.model import events
from dustup.games.paranoia.rules.model.audience import NOTES, PLAYERS, is_private
from dustup.games.paranoia.rules.model.roll_commands import DismissQuestion
from dustup.games.paranoia.rules.model.state import Declaration, ParanoiaState, PostStub, Question


def waiting(state: ParanoiaState) -> dict[str, Question]:
    """By id, the oldest first. An answer that was withdrawn is none."""
    gone, cast = state.withdrawn.rows, state.cast.rows

    def unanswered() -> dict[str, Question]:
        return {
            id_: each
            for id_, each in state.questions.items()
            if id_ not in gone
            and each.character in cast
            and all(ref in gone for ref in state.answers.get(id_) or ())
        }

    tables = state.questions, state.answers, state.withdrawn, state.cast
    return state.remember(waiting, [table.version for table in tables], unanswered)


def asked_in_post(state: ParanoiaState, ref: str, stub: PostStub, text: str) -> Iterator[Event]:
    """With another player among its readers, it is theirs to answer."""
    if not (stub.author and is_private(stub)):
        return
    npcs = tuple(each for each in stub.to if state.cast.rows[each].npc)
    if set(stub.to) - set(npcs) == {stub.author}:
        place = "note" if stub.thread == NOTES else "aside"
        yield events.Asked(ref, Question(stub.author, text, place, npcs))


def asked_in_box(
    state: ParanoiaState, call: Call, made: Declaration, replaced: Declaration | None, place: str
) -> Iterator[Event]:
    """The form for changing a declaration keeps its words for the GM, which are then not new."""
    text = made.gm_text.strip()
    if (
        text
        and not state.cast.rows[call.actor].npc
        and not (replaced and replaced.gm_text.strip() == text)
    ):
        id_ = keyed_id(state.key, "question", call.row)
        yield events.Asked(id_, Question(call.actor, text, place))


def _no_question() -> Refusal:
    return Refusal("no_question", "", "No such question is waiting: look at the list again.")


def check_answers(
    state: ParanoiaState, ids: Collection[str], readers: Collection[str], call: Call
) -> None:
    """One that another GM has just dealt with can still be answered."""
    if ids and call.actor:
        raise Forbidden("Only the GM answers a question: leave out 'answers'.")
    for id_ in ids:
        asked = state.questions.get(id_)
        if asked is None or asked.character not in state.cast.rows:
            raise _no_question()
        if not (asked.character in readers or PLAYERS in readers):
            message = f"{state.name(asked.character)} could not read this answer: send it to them."
            raise Refusal("no_readers", "", message)


def dismiss_question(state: ParanoiaState, command: DismissQuestion, call: Call) -> Iterator[Event]:
    if command.question not in waiting(state):
        raise _no_question()
    yield events.QuestionDismissed(command.question)
