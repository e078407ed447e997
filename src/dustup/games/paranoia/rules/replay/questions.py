"""What events do to the players' questions."""

from msgspec.structs import replace

from dustup.games.paranoia.rules import format_1
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.state import ParanoiaState


def evolve_questions(
    state: ParanoiaState, event: ev.Asked | ev.Posted | ev.QuestionDismissed | ev.HandedOver
) -> None:
    match event:
        case ev.Asked():
            state.questions[event.id] = event.question
            state.answers.discard(event.id)  # it has been reworded
        case ev.Posted():
            ids = format_1.follow_note(state, event) if event.answers is None else event.answers
            for id_ in ids:
                _answer(state, id_, event.post)
        case ev.QuestionDismissed():
            _answer(state, event.question, "")
        case ev.HandedOver():
            for id_, asked in list(state.questions.items()):
                if asked.character == event.character:
                    state.questions[id_] = replace(asked, inherited=True)


def _answer(state: ParanoiaState, question: str, ref: str) -> None:
    state.answers[question] = (*(state.answers.get(question) or ()), ref)
