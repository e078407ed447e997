"""A column that may be the GM's own reaches players only when the GM says so."""

import pytest

from dustup.scenario.questions import Questions
from tests.scenario.files import upload

EDGE, PARANOIA = "Name,OV,DV\nAda,2,1", "Name,Violence\nAda,8"
# The files, the table and field that players would see, the advice, and the files that follow it.
CASES = {
    "gear": (
        {"cast": "Name,Violence,Gear\nAda,8,Bugged torch"},
        ("characters", "gear", ("Bugged torch",)),
        "head it 'Player gear'",
        {"cast": "Name,Violence,Player gear\nAda,8,Bugged torch"},
    ),
    "numbered gear": (
        {"cast": "Name,Violence,Gear 1\nAda,8,Bug"},
        ("characters", "gear", ("Bug",)),
        "head it 'Player gear'",
        {"cast": "Name,Violence,Player gear\nAda,8,Bug"},
    ),
    "numbers": (
        {"cast": "Name,Violence,Suspicion\nAda,,7"},
        ("characters", "skills", {"Suspicion": 7}),
        "head it 'Skill: Suspicion'",
        {"cast": "Name,Violence,Skill: Suspicion\nAda,,7"},
    ),
    "a card's description": (
        {"cast": EDGE, "cards": "Name,Kind,Description\nWine,gear,Poisoned"},
        ("cards", "text", "Poisoned"),
        "head it 'Text'",
        {"cards": "Name,Kind,Text\nWine,gear,Poisoned"},
    ),
    "gear's effect": (
        {"cast": PARANOIA, "gear": "Name,Effect,Uses\nPen,Explodes,1"},
        ("gear", "text", "Explodes"),
        "head it 'Text'",
        {"gear": "Name,Text,Uses\nPen,Explodes,1"},
    ),
    "handouts with notes": (
        {"cast": EDGE, "handouts": "Title,To,Text,Act\nWill,Ada,You inherit,3"},
        ("handouts", "to", ("Ada",)),
        "put 'Extra:' before 'Act'",
        {"handouts": "Title,To,Text,Extra: Act\nWill,Ada,You inherit,3"},
    ),
    "handouts by another name": (
        {"cast": EDGE, "plans": "Title,To,Text\nWill,Ada,You inherit"},
        ("handouts", "to", ("Ada",)),
        "name the sheet 'Handouts'",
        {"plans": None, "handouts": "Title,To,Text\nWill,Ada,You inherit"},
    ),
}


@pytest.mark.parametrize(("files", "seen", "advice", "mended"), CASES.values(), ids=CASES)
def test_it_is_the_gms_until_they_answer_or_follow_the_advice(files, seen, advice, mended):
    table, field, value = seen
    reading = upload(questions := Questions(), **files)
    [row], [doubt] = getattr(reading.scenario, table), questions.doubts.values()
    assert not getattr(row, field) and row.extra[doubt.header] == doubt.cells[0]
    assert any(advice in notice for notice in reading.notices)
    assert not doubt.is_shown_in(reading.scenario)

    answered = upload(Questions(for_players=[doubt.id]), **files).scenario
    assert getattr(getattr(answered, table)[0], field) == value and doubt.is_shown_in(answered)

    files = {name: text for name, text in (files | mended).items() if text}
    followed = upload(questions := Questions(), **files).scenario
    assert getattr(getattr(followed, table)[0], field) == value and not questions.doubts


def test_an_answer_is_about_one_sheet():
    files = {"cast": EDGE, "letters": "Title,To\nWill,Ada", "plots": "Title,To\nAmbush,Ada"}
    upload(questions := Questions(), **files)
    letters, _ = questions.doubts
    handouts = upload(Questions(for_players=[letters]), **files).scenario.handouts
    assert [(each.title, each.to) for each in handouts] == [("Will", ("Ada",)), ("Ambush", ())]
