"""Sheets, handouts, packets, signs and the targets' cards."""

import pytest

from dustup.core.handouts import printouts
from dustup.engine.local import LocalGame
from dustup.errors import BadInput
from dustup.games.edge.printing.kit import render
from dustup.games.edge.rules.views import print_kit
from dustup.games.edge.rules.views.print_kit import kit, to_print_again
from dustup.games.registry import GAMES
from dustup.pictures import read_picture
from tests.games.edge.printing.evening import BASE
from tests.games.edge.printing.paper import sheets_of
from tests.support.importing import from_data

FRONT, FIRST_CARD, SECOND_CARD = (0, 58, 93, 54), (0, 112, 62, 70), (62, 112, 62, 70)
FIRST_LABEL, INSIDE, COVER = ((x, 182, 62, 42) for x in (0, 62, 124))
ADA = {"name": "Ada", "ov": 1, "dv": 1, "cards": ["Debt"]}
DEBT = {"name": "Debt", "kind": "condition", "playable": True, "dv": -1, "text": "BLUFF"}
GAME = {
    "system": "edge",
    "characters": [
        ADA | {"extra": {"Hat": "fez", "Gold": "77", "Fate": "doom"}},
        {"name": "Bo", "ov": 1, "dv": 1},
    ],
    "cards": [DEBT | {"target_text": "PAY UP"}],
    "fields": [
        {"name": "Hat", "seen_by": "everyone"},
        {"name": "Gold", "seen_by": "player", "counter": True},
    ],
    "groups": [{"name": "Cabal", "members": ["Ada", "Bo"]}],
    "handouts": [
        {"title": "Poisoned", "to": ["Ada"], "after": "90m", "text": "You feel faint."},
        {"title": "Runes", "to": ["Cabal"], "on_scan": True, "text": "Dig here."},
        {"title": "Thunder", "to": ["Cabal"], "text": "We meet at dawn."},
        {"title": "Rescue", "text": "A boat comes."},
    ],
}


def start(**changes):
    return LocalGame(GAMES.systems["edge"], from_data(GAME | changes))


def printed(game, only=None, **options):
    return sheets_of(render(kit(game.engine.state), {}, BASE, only=only, **options))


@pytest.fixture(scope="module")
def envelope():
    return printed(start(), "Ada")


def test_each_field_is_printed_only_for_those_who_see_it(envelope):
    first = envelope[0]
    assert "Hat: fez" in first.text(FRONT) and "77" not in first.text(FRONT)
    assert "GOLD 77" in first.text()
    assert not any(word in sheet.text() for sheet in envelope for word in ("doom", "Cabal"))


def test_a_packets_label_has_its_time_and_nothing_of_its_contents(envelope):
    first, group_sheet = envelope
    assert first.text(FIRST_LABEL).startswith("SEALED PACKET 1 Ada DO NOT OPEN UNTIL 1 hour 30")
    assert first.text(INSIDE) == "Poisoned You feel faint." and "Fold this over" in first.text(
        COVER
    )
    assert "Poisoned" not in first.text(FIRST_LABEL) and "We meet at dawn." in group_sheet.text()


def test_a_potion_and_a_packet_with_a_condition_fold_their_texts_inside():
    potion = {"name": "Debt", "shown_as": "Flask", "kind": "gear", "target_text": "It burns."}
    packet = {"title": "King", "to": ["Ada"], "open_when": "you see a crown", "text": "Kneel."}
    [sheet] = printed(start(cards=[potion], handouts=[packet]), "Ada")
    assert "Flask" in sheet.text(FIRST_CARD) and "Debt" not in sheet.text()
    assert "It burns." in sheet.text(SECOND_CARD) and "Fold this" in sheet.text((124, 112, 62, 70))
    assert sheet.text(FIRST_LABEL) == "SEALED PACKET 1 Ada OPEN WHEN you see a crown"
    assert sheet.text(INSIDE) == "King Kneel."


@pytest.mark.parametrize("words", [5, 120, 900])
def test_a_sign_carries_its_whole_face_and_needs_no_code(words):
    sign = {"title": "Trap", "shown_as": "Door", "face": "knock " * words, "location": "Cellar"}
    sheets = printed(start(handouts=[sign]), "the signs")
    text = " ".join(sheet.text() for sheet in sheets)
    assert text.count("knock") == words and "Door" in text and not sheets[0].scan()
    assert "Trap" not in text and "Cellar" not in text


@pytest.mark.parametrize("words", [5, 400])
def test_a_packet_that_waits_to_be_released_is_sealed_too(words):
    packet = {"title": "King", "open_when": "you see a crown", "text": "kneel " * words}
    sheets = printed(start(handouts=[packet, {"title": "Plot", "to": ["GMs"]}]), "the handouts")
    assert sheets[0].text((0, 0, 62, 42)).endswith("OPEN WHEN you see a crown")
    assert " ".join(sheet.text() for sheet in sheets).count("kneel") == words
    assert "For the GMs alone Plot" in sheets[-1].text()


def test_the_target_has_a_card_of_their_own(envelope):
    holders, targets = envelope[0].text(FIRST_CARD), envelope[0].text(SECOND_CARD)
    assert "BLUFF" in holders and "PAY UP" not in holders
    assert "PAY UP DV −1" in targets and "BLUFF" not in targets


def test_a_condition_that_was_played_is_reprinted_with_the_targets_text_alone():
    game = start()
    game.apply({"do": "play", "as": "Ada", "card": "Debt", "target": "Bo"})
    text = printed(game, "Bo")[0].text()
    assert "PAY UP" in text and "BLUFF" not in text


def test_a_sign_for_some_shows_only_its_code():
    game = start()
    sign, text, listing = printed(game, "The signs") + printed(game, "the set-up list")
    code = kit(game.engine.state).signs[0].code
    assert sign.scan() == [f"{BASE}/r/{code}"] and code in sign.text()
    assert not any(word in sign.text() for word in ("Runes", "Dig", "Cabal"))
    assert f"{code} Runes · only for Cabal Dig here." in text.text()
    assert "For the GMs alone" in text.text()
    assert f"{code} Runes (sign, for Cabal)" in listing.text()


def test_signs_texts_are_listed_by_code_and_a_long_one_has_a_sheet_to_show():
    signs = [{"title": f"No. {n}", "on_scan": True, "text": f"clue{n}x"} for n in range(9)]
    game = start(handouts=[*signs, {"title": "Diary", "on_scan": True, "text": "dear " * 400}])
    _, listing, diary = (sheet.text() for sheet in printed(game, "the signs"))
    codes = sorted(each.code for each in kit(game.engine.state).signs)
    assert sorted(codes, key=listing.index) == codes and listing.count("clue") == 9
    assert "dear" not in listing and diary.count("dear") == 400 and "clue" not in diary


@pytest.mark.parametrize(("ending", "pages"), [("", 1), ("```\ncipher\n```", 2)])
def test_a_handout_goes_in_columns_if_that_saves_a_page_and_suits_it(ending, pages):
    text = "A short line, said in haste.\n\n" * 60 + ending
    _, *sheets = printed(start(handouts=[{"title": "Log", "to": ["Bo"], "text": text}]), "Bo")
    assert len(sheets) == pages and sum(each.text().count("haste") for each in sheets) == 60


def test_a_long_handout_for_everyone_is_printed_once_beside_those_to_release():
    game = start(
        handouts=[GAME["handouts"][3], {"title": "Lore", "to": ["everyone"], "text": "old " * 2000}]
    )
    assert len(printed(game, "Bo")) == 1
    text = " ".join(sheet.text() for sheet in printed(game, "the handouts"))
    assert text.count("old") == 2000 and "A boat comes." in text


def test_a_correction_names_what_to_print_again():
    game = start()
    before = game.engine.state.fork()
    for each in GAME["handouts"][:2]:
        game.apply({"do": "edit_handout", "handout": each["title"], "text": "New."})
    assert to_print_again(before, game.engine.state) == ["Ada", "the signs"]


def test_an_edit_works_out_again_only_the_paper_that_it_touches(monkeypatch):
    game, worked_out = start(), []
    game.apply({"do": "edit_handout", "handout": "Thunder", "text": "Ask [[Bo:them]]."})
    kit(game.engine.state)
    for module in print_kit, printouts:
        monkeypatch.setattr(module, "for_players", lambda _, text: worked_out.append(text) or text)
    game.apply({"do": "edit_handout", "handout": "Rescue", "text": "New."})
    assert set(filter(None, worked_out)) == {"New."}


@pytest.mark.parametrize(
    ("command", "names"),
    [
        (
            {"do": "edit", "character": "Bo", "field": "pronouns", "value": "he/him"},
            ["Ada", "Bo", "the cast list"],
        ),
        ({"do": "edit_card", "card": "Debt", "field": "text", "value": "New."}, ["Ada"]),
        ({"do": "add_group", "name": "Choir", "members": ["Bo"], "open": True}, ["Bo"]),
    ],
)
def test_what_is_remembered_of_the_kit_hides_no_change(command, names):
    game = start(handouts=[{"title": "Note", "to": ["Ada"], "text": "Ask [[Bo:them]]."}])
    original = game.engine.state.fork()
    game.apply(command)
    after = original.fork()
    after.fill(game.engine.state.contents())
    assert to_print_again(original, after) == names


def test_all_of_markdown_is_laid_out_and_typsts_own_marks_stay_text():
    text = (
        "# Top\n\n7. seven\n9. nine\n   - **deep** ||hush|| ~~gone~~\n\n> quoted\n\n---\n\n"
        '| a | |\n|--|--:|\n| #panic("x") | $b$ |\n| | ![cell](pier) |\n\n'
        "[here](https://example.org/x) ![map](pier) ![lost](nowhere) ![](../kit.typ)"
    )
    file = GAMES.importers["edge"].demo.with_name("demo-pier.png")
    pictures = {"pier": read_picture(file.name, file.read_bytes())}
    game = start(characters=[ADA | {"secret": text}], groups=[], handouts=[], fields=[])
    _, *sheets = printed(game, "Ada", pictures=pictures.get)
    words = " ".join(sheet.text() for sheet in sheets)
    for part in ("Top 7. seven 9. nine • deep hush gone quoted", '#panic("x") $b$', "![lost]"):
        assert part in words
    assert "here (https://example.org/x)" in words
    assert sum(each.type == 3 for sheet in sheets for each in sheet.page.get_objects()) == 2


def test_a_kit_that_is_too_long_is_refused_before_any_is_set():
    cast = [{"name": f"Guest {n}", "ov": 1, "dv": 1} for n in range(110)]
    tome = {"title": "Tome", "to": ["everyone"], "after": "1h", "text": "word " * 40_000}
    game, steps = start(characters=cast, groups=[], handouts=[tome], fields=[]), []
    with pytest.raises(BadInput, match="more than 10,000 pages"):
        printed(game, progress=lambda *step: steps.append(step))
    assert steps == []
