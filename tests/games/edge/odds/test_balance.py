import re

from dustup.games.edge.odds import report as markup
from dustup.games.edge.odds.balance import MARKS, balance
from tests.games.edge.odds.casts import card, edge, who

SCENARIO = edge(
    [
        who("Wall", 2, 7, "Lucky Coin"),
        who("Ada", 3, 2, "Crowbar", "Spoon", "Gang Up", immune=["Astrel", "Surprise"]),
        who("Wisp", 2, 4, "Wallet", "Ward", traits=["Astral"]),
        who("Mouse", 0, 1, "Surprise", immune=["astral", "Crowbar"]),
    ],
    [
        card("Crowbar", "weapon", ov=2),
        card("Spoon", "weapon", ov=1),
        card("Lucky Coin", "gear", attached=["Lucky"]),
        card("Lucky", "condition", ov=2),
        card("Wallet", "gear"),
        card("Ward", "gear", immune=["Ghosts"]),
        card("Cannon", "weapon", ov=9),
    ],
)


def test_it_names_the_unbeatable_with_their_gang_and_the_harmless():
    report = balance(SCENARIO)
    assert [(each.name, each.gang) for each in report.unbeatable] == [("Wall", ("Ada", "Wisp"))]
    assert report.harmless == ["Mouse"]
    assert [(s.name, s.pops, s.popped_by) for s in report.standings] == [
        ("Wall", 3, 0),
        ("Ada", 2, 2),
        ("Wisp", 2, 2),
        ("Mouse", 0, 3),
    ]


def test_it_names_the_cards_that_never_change_a_result():
    idle = {each.name: each.text for each in balance(SCENARIO).idle_cards}
    assert list(idle) == ["Cannon", "Spoon", "Wallet", "Ward"]
    assert idle["Cannon"] == "Nobody holds it."
    assert idle["Spoon"].startswith("OV +1, yet")


def test_it_names_immunities_to_nothing_with_a_suggestion():
    ada, ward = balance(SCENARIO).idle_immunities
    assert (ada.name, ward.name) == ("Ada", "Ward")
    assert "did you mean 'Astral'?" in ada.text


def test_progress_only_rises_and_reaches_its_end():
    told = []
    balance(SCENARIO, lambda done, steps: told.append(done / steps))
    assert told == sorted(set(told))
    assert told[-1] == 1


def test_every_cell_of_the_map_has_a_mark_as_well_as_a_colour():
    report = balance(SCENARIO)
    cells = re.findall(r'<td class="pop-(\w+)"[^>]*>(.)</td>', markup.balance_file(report))
    names = [each.name for each in report.standings]
    results = [report.matchups[b][v] for b in names for v in names if b != v]
    assert cells == [(result, MARKS[result][0]) for result in results]
    assert len({mark for mark, _ in MARKS.values()}) == 4


def test_the_file_loads_nothing_and_names_stay_text():
    name = '"><script>alert(1)</script>'
    page = markup.balance_file(balance(edge([who(name, 1, 9, immune=["<b>"]), who("Bo", 1, 1)])))
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|src=|href=|url\(|@import|'<b>", page)


def test_a_cast_too_big_to_map_gets_its_totals(monkeypatch):
    monkeypatch.setattr(markup, "MOST_IN_A_MAP", 3)
    [part] = markup.balance_parts(balance(SCENARIO))
    assert "pop-victim" not in part
    assert part.count('<th scope="row">') == 4
