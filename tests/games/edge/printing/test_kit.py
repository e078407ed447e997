from collections import namedtuple

import pytest
import typst
from msgspec.structs import replace

from dustup.errors import BadInput
from dustup.games.edge.printing.kit import render
from dustup.games.edge.rules.model.scenario import HouseRules
from dustup.games.edge.rules.views.print_kit import Kit, KitCard, KitCharacter
from dustup.printing.text import MissingGlyphs
from tests.games.edge.printing.paper import sheets_of, squeezed

BASE = "http://192.168.1.20:8000"
BACK, FRONT, SLIP, FIRST_CARD = (0, 0, 93, 56), (0, 56, 93, 56), (93, 0, 93, 112), (0, 112, 62, 70)
Access = namedtuple("Access", "token code")


def character(n, name, cards=2, **more):
    """Every secret of this character holds the marker `hush{n}`."""
    held = tuple(
        KitCard(number=f"{n}{k:03}", name=f"Thing hush{n}", kind="gear", text=f"Does hush{n}")
        for k in range(cards)
    )
    hush = f"hush{n}"
    facts = {"secret": f"Is {hush}", "traits": (f"T{hush}",), "immune": (f"I{hush}",)}
    fields = {"id": f"c{n}", "tag": f"TAG{n}", "ov": 710 + n, "dv": 820 + n, "cards": held}
    return KitCharacter(name=name, **fields | facts | more)


CAST = (
    character(2, "Zoë Ångström-Dvořák"),
    character(3, "Stand-in", temporary=True),
    character(4, "Пётр Щербаков", cards=8),
    character(5, "Nguyễn Łęcka", cards=0),
)
ACCESS = {c.id: Access(f"tok-_{c.id}" * 5, f"CODEXYZ22{c.id[1]}") for c in CAST if not c.temporary}
KIT = Kit(
    title="Salt Quarter", characters=CAST, street=(KitCard(number="9", name="Lost", kind="gear"),)
)


def envelope_of(one, **options):
    kit = replace(KIT, characters=(one,))
    return sheets_of(render(kit, ACCESS, BASE, only=one.name, **options))


@pytest.fixture(scope="module", params=["a4", "letter"])
def printed(request):
    return request.param, sheets_of(render(KIT, ACCESS, BASE + "/", paper=request.param))


@pytest.fixture(scope="module")
def envelopes(printed):
    return {c: [s for s in printed[1] if c.name in s.text((0, -11, 110, 7))] for c in CAST}


@pytest.fixture
def no_system_fonts(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **_: fonts)


def test_the_paper_has_the_size_asked_for(printed):
    paper, sheets = printed
    size = {"a4": (595, 842), "letter": (612, 792)}[paper]
    assert {(round(sheet.width), round(sheet.height)) for sheet in sheets} == {size}


def test_every_qr_code_scans_to_its_own_url(envelopes):
    for one, sheets in envelopes.items():
        expected = [f"{BASE}/t/{one.tag}", *(f"{BASE}/c/{card.number}" for card in one.cards)]
        if not one.temporary:
            expected.append(f"{BASE}/join/{ACCESS[one.id].token}")
        assert sorted(url for sheet in sheets for url in sheet.scan()) == sorted(expected)


def test_a_card_shows_the_number_that_its_qr_code_holds(envelopes):
    sheet = envelopes[CAST[0]][0]
    assert "No. 2000" in sheet.text(FIRST_CARD)
    assert sheet.scan(FIRST_CARD) == [f"{BASE}/c/2000"]


def test_the_front_of_a_tag_has_no_secret_and_the_back_has_the_values(envelopes):
    for one, (sheet, *_) in envelopes.items():
        front = squeezed(sheet.text((0, 58, 93, 54))).replace("\x02", "-")
        assert front == squeezed(f"{one.name} {KIT.title} {one.tag} TAG CODE")
        assert sheet.scan(FRONT) == [f"{BASE}/t/{one.tag}"]
        assert str(one.ov) in sheet.text((0, 0, 46, 56))
        assert str(one.dv) in sheet.text((47, 0, 46, 56))
        assert sheet.scan(BACK) == []


def test_the_slip_has_the_way_in_and_the_players_secrets(envelopes):
    slip = envelopes[CAST[0]][0].text(SLIP)
    assert all(part in slip for part in (BASE, "CODEX-YZ222", "Is hush2", "Thush2", "Ihush2"))


def test_an_envelope_holds_nothing_of_anyone_else(envelopes):
    assert [len(sheets) for sheets in envelopes.values()] == [1, 1, 2, 1]
    for one, sheets in envelopes.items():
        text = " ".join(sheet.text() for sheet in sheets)
        for other in CAST:
            n = other.id[1]
            marks = [f"hush{n}", str(other.ov), str(other.dv), other.tag]
            marks += [] if other.temporary else [f"YZ22{n}"]
            assert {mark in text for mark in marks} == {other is one}


def test_the_sheets_for_everyone_come_last_and_only_the_gms_list_has_secrets(printed):
    street, *slips, rules, holdings = printed[1][5:]
    assert street.scan() == [f"{BASE}/c/9"]
    assert [sheet.text().count("Take this slip") for sheet in slips] == [4, 4]
    assert "How to fight" in rules.text()
    assert not any("hush" in sheet.text() for sheet in (*slips, rules))
    assert "TAG2 712 822 active 2000 Thing hush2 · 2001" in holdings.text()
    assert "The street 9 Lost" in holdings.text()
    assert "YZ22" not in holdings.text()
    assert holdings.scan() == []


def test_paper_calls_the_klinik_by_its_name():
    kit = Kit(title="Ball", characters=(), house_rules=HouseRules(klinik_name="the *Grotto* #1"))
    slips, *_, rules, _ = (sheet.text() for sheet in sheets_of(render(kit, {}, BASE)))
    assert "Take this slip to the *Grotto* #1." in slips
    assert "The *Grotto* #1" in rules
    assert "Klinik" not in slips + rules


def test_the_rules_are_this_games_and_fit_one_page_of_the_shorter_paper():
    house = HouseRules(tie="nobody", minutes_out=7.5, self_service_klinik=True)
    kit = Kit(title="Long " * 40, characters=(), house_rules=house)
    *_, rules, _ = sheets_of(render(kit, {}, BASE, paper="letter"))
    for words in ("How to fight", "Stuck?", "A tie nobody is", "7.5 minutes", "each side"):
        assert words in rules.text()
    assert "equal to or" not in rules.text()


@pytest.mark.parametrize("name", ["  пётр  ЩЕРБАКОВ", "tag4"])
def test_a_reprint_is_one_envelope(name):
    sheets = sheets_of(render(KIT, ACCESS, BASE, only=name))
    assert [CAST[2].name in sheet.text() for sheet in sheets] == [True, True]


@pytest.mark.parametrize("name", ["W" * 200, "Wolfeschlegelsteinhausen", "Анна Мария " * 18])
def test_long_names_stay_whole_within_their_piece(name):
    card = KitCard(number="1", name=name, kind="gear")
    (sheet,) = envelope_of(replace(CAST[0], name=name, cards=(card,)))
    for area in ((5, 60, 52, 40), (5, 3, 83, 9), (98, 9, 83, 13), (3, 120, 56, 12)):
        assert squeezed(name) in squeezed(sheet.text(area))
    assert len(sheet.scan()) == 3


def test_long_text_moves_to_notes_in_the_same_envelope():
    card = KitCard(number="1", name="Tome", kind="gear", text="leaf " * 400 + "finis")
    first, *notes = envelope_of(replace(CAST[0], secret="plot " * 3000 + "omega", cards=(card,)))
    assert len(first.scan()) == 3
    assert all(CAST[0].name in sheet.text() for sheet in notes)
    text = " ".join(sheet.text() for sheet in notes)
    assert (text.count("plot"), text.count("leaf")) == (3000, 400)
    assert "omega" in text and "finis" in text


def test_a_long_cards_notes_share_a_sheet_with_no_secret_and_no_other_card():
    cards = [KitCard(number=n, name="Tome", kind="gear", text=f"leaf{n} " * 300) for n in "12"]
    _, *notes = envelope_of(replace(CAST[0], secret="plot " * 300, cards=tuple(cards)))
    found = [[w for w in ("plot", "leaf1", "leaf2") if w in sheet.text()] for sheet in notes]
    assert found == [["plot"], ["leaf1"], ["leaf2"]]


@pytest.mark.parametrize(("times", "shown"), [(2, "Wears a fez."), (99, "Scan this tag to read")])
def test_the_front_of_a_tag_has_the_public_text(times, shown):
    first, *_ = envelope_of(replace(CAST[0], public="Wears a fez. " * times))
    assert shown in first.text((0, 58, 93, 54))


def test_markup_stays_text():
    markup = '#panic("x") *a* $b$ <c> @d ] \\ `e` // f'
    card = KitCard(number="1", name="#g()", kind="gear", text=markup)
    (sheet,) = envelope_of(replace(CAST[0], name="#h[", secret=markup, cards=(card,)))
    shown = markup.replace("*a*", "a").replace("`e`", "e")  # sheets and cards are Markdown
    assert shown in sheet.text(SLIP)
    assert shown in sheet.text(FIRST_CARD)


@pytest.mark.usefixtures("no_system_fonts")
def test_accents_cyrillic_and_greek_need_no_font_from_the_machine():
    name = "Ze\u0301\tŞtefan Ґава Ђурић Ωμέγα\x00"
    (sheet,) = envelope_of(replace(CAST[0], name=name))
    assert "Zé Ştefan Ґава Ђурић Ωμέγα" in sheet.text(BACK)


@pytest.mark.usefixtures("no_system_fonts")
def test_a_character_that_no_font_has_is_named_and_never_a_box():
    card = KitCard(number="1", name="Die", kind="gear", text="Roll 🎲")
    one = replace(CAST[0], name="Ō 光", cards=(card,))
    with pytest.raises(MissingGlyphs) as caught:
        envelope_of(one)
    assert caught.value.messages == (
        "In the name of 'Ō 光': no font on this machine has '光', "
        "U+5149 CJK UNIFIED IDEOGRAPH-5149.",
        "In the text of the card 'Die': no font on this machine has '🎲', U+1F3B2 GAME DIE.",
    )
    (sheet,) = envelope_of(one, anyway=True)
    assert "Ō ?" in sheet.text(FRONT)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"address": "192.168.1.20:8000"}, "needs http://"),
        ({"address": "http://0.0.0.0:8000"}, "no phone can open"),
        ({"address": "http://a:port"}, "cannot be read"),
        ({"address": "http://[a"}, "cannot be read"),
        ({"address": "http://a/?b"}, "only a host"),
        ({"address": "http://a/b"}, "only a host"),
        ({"address": "http://a/" + "b" * 100}, "too long"),
        ({"paper": "a5"}, "a4 or letter"),
        ({"only": "Standin"}, "did you mean 'Stand-in'"),
    ],
)
def test_bad_input_is_explained(options, message):
    with pytest.raises(BadInput, match=message):
        render(KIT, ACCESS, **{"address": BASE} | options)


def test_the_longest_address_still_scans():
    address = "https://" + "larp." * 17 + "example"
    (sheet,) = sheets_of(render(KIT, ACCESS, address, only="TAG2"))
    assert [url.startswith(address) for url in sheet.scan()] == [True] * 4


def test_a_dead_characters_envelope_is_marked():
    for status in "dead", "out":
        sheet, *_ = envelope_of(replace(CAST[0], status=status))
        assert ("DEAD" in sheet.text()) == (status == "dead")
