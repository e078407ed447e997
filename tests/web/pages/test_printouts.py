import io
import threading
from zipfile import ZipFile

from dustup.games.registry import GAMES
from dustup.scenario import demo
from tests.games.edge.printing.evening import BASE, EVENING
from tests.games.edge.printing.paper import sheets_of
from tests.support.printouts import ask, printout, watch
from tests.support.stored import eventually


def texts(answer):
    files = ZipFile(io.BytesIO(answer.content))
    return {n: " ".join(s.text() for s in sheets_of(files.read(n))) for n in files.namelist()}


def test_a_paranoia_player_is_sent_their_own_sheet_and_orders(server):
    files = texts(printout(server.new(demo.scenario(GAMES.importers["paranoia"])), "send-ahead"))
    assert len(files) == 6  # and none for an NPC
    for words in ("You ate the mission", "Credits 100", "Violence", "Orders on a napkin"):
        assert words in files["Brisk-R-TEA.pdf"]
    for words in ('Vat 9"', "You cannot write", "on a leaf", "A reminder", "Applicant"):
        assert words not in files["Brisk-R-TEA.pdf"]


def test_names_that_make_the_same_file_name_get_a_file_each(server):
    cast = [{"name": name, "secret": f"Is {n}"} for n, name in enumerate(("../A", "..\\a"))]
    files = texts(printout(server.new({"system": "paranoia", "characters": cast}), "send-ahead"))
    assert {name: "Is 1" in text for name, text in files.items()} == {
        "___A.pdf": False,
        "___a 2.pdf": True,
    }


def test_the_page_shows_progress_and_only_its_own_seat_gets_the_file(server, monkeypatch):
    game, other = server.new(EVENING), server.new(EVENING)
    begun, seen = threading.Event(), threading.Event()

    def slow_render(*_, progress, **__):
        progress(2, 5)
        begun.set()
        seen.wait(20)
        return b"the kit"

    monkeypatch.setattr("dustup.games.edge.printing.kit.render", slow_render)
    address = ask(game, "print", url=BASE, progress="on").headers["location"]
    assert begun.wait(20)
    with game.client("GM") as gm:
        eventually(lambda: '<progress value="2" max="5">' in gm.get(server.url + address).text, 20)
    seen.set()
    assert watch(game, address).content == b"the kit"
    with other.client("GM") as stranger:
        assert stranger.get(f"printouts/{address.rpartition('/')[2]}/file").status_code == 404


def test_a_missing_glyph_is_named_with_a_way_on(server):
    game = server.new(EVENING | {"title": "Ferry \u0378"})
    page = printout(game, "send-ahead")
    assert page.status_code == 400 and "U+0378" in page.text and "Print anyway" in page.text
    assert "Ferry ?" in texts(printout(game, "send-ahead", anyway="on"))["Zoë.pdf"]
