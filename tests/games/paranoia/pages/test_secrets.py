"""A marker in each kind of secret reaches those who may see it, and nobody else."""

import re
from contextlib import ExitStack

import pytest

from tests.games.paranoia.pages.party import (
    EVERYONE,
    PLAYERS,
    last_entry,
    scenario,
    thread_id,
    unread_counts,
)
from tests.support.web import drawings, read

# Each marker, and the players who may see it.
SEEN_BY = {
    "sheet": {"Ada"},
    "skill": {"Ada"},
    "dossier": set(),
    "column": set(),
    "npc": set(),
    "note": {"Ada", "Bo"},
    "reworded": {"Ada", "Bo"},
    "confession": {"Cy"},
    "aside": {"Ada"},
    "standing": {"Bo"},
    "perception": {"Cy"},
    "closet": {"Di"},
    "elsewhere": {"Di"},
    "charge": set(),
    "ruling": set(),
    "undo": set(),
    "table": set(PLAYERS),
    "vats": {"Ada", "Bo", "Cy"},
}


def markers(text):
    return set(re.findall(r"zq([a-z]+)qz", text))


@pytest.fixture
def game(site):
    ada = {
        "secret": "zqsheetqz",
        "gm_notes": "zqdossierqz",
        "extra": {"Society": "zqcolumnqz"},
        "skills": {"zqskillqz": 9},
    }
    game = site.new(scenario(Ada=ada, Bot={"secret": "zqnpcqz"}))
    game.do("GM", "open_scene", name="Briefing", characters=EVERYONE)
    game.do("GM", "post", text="Welcome.")
    game.do("GM", "end_scene")
    game.do("GM", "open_scene", name="Vats", characters=["Ada", "Bo", "Cy"], tension=20)
    game.do("GM", "open_scene", name="zqclosetqz", characters=["Di"])
    return game


def plant(game):
    vats = {"scene": "Vats"}
    game.do("Di", "post", text="zqelsewhereqz")
    game.do("Bo", "post", text="zqvatsqz")
    game.do("Bo", "post", text="zqtableqz", ooc=True)
    game.do("Ada", "post", text="zqnoteqz", to=["Bo"])
    game.do("Ada", "edit_post", post=last_entry(game)["ref"], text="zqrewordedqz")
    game.do("Cy", "post", text="zqconfessionqz", to=[])
    game.do("GM", "treason", character="Cy", text="zqchargeqz", post=last_entry(game)["ref"])
    game.do("GM", "hurt", character="Bo", step="wounded")
    game.do("GM", "undo", reason="zqundoqz")
    game.do("GM", "hurt", character="Cy", step="down")
    game.do("GM", "mislead", character="Cy", text="zqperceptionqz")
    game.do("GM", "open_round", **vats)
    game.do("Ada", "declare", text="Hm.", skill="zqskillqz", secret=True, gm_text="zqasideqz")
    game.do("Bo", "declare", text="Ho.")
    game.do("Bo", "standing", text="zqstandingqz")
    game.do("GM", "roll", **vats)
    game.do("GM", "overrule", character="Ada", result="success", reason="zqrulingqz")


def everything(game, name):
    """Every page that this seat gets, even with every id that the GM knows."""
    files = game.view("GM")
    entries = game.get("GM", "history", limit=100).json()["history"]
    secrets = [entry for entry in entries if markers(entry["text"])]
    assert len(secrets) > 8
    paths = ["", "sheet", "scenes", "cast", "armoury", "ledger", "archive", "search?q=zq"]
    paths += [f"?thread={each['id']}" for each in (*files["threads"], {"id": "news"})]
    paths += [f"character?id={each['id']}" for each in files["dossiers"].values()]
    paths += [f"post?ref={each['ref']}" for each in secrets if "ref" in each]
    for each in secrets:
        thread = each.get("thread", "news")
        paths += [f"?thread={thread}&quote={each['id']}&at={each['id']}"]
    editions = ["public", "full", *(game.seat(each).id for each in PLAYERS)]
    paths += [f"archive/file?edition={each}" for each in editions]
    with game.client(name) as client:
        answers = [client.get(path) for path in paths]
    assert {answer.status_code for answer in answers} <= {200, 403, 404}
    return "".join(answer.text + str(answer.headers) for answer in answers)


def test_markers_reach_their_readers_alone(game):
    with ExitStack() as stack:
        streams = {name: stack.enter_context(drawings(game, name)) for name in PLAYERS}
        plant(game)
        seen = {name: everything(game, name) for name in PLAYERS}
        game.do("GM", "publish", scene="Vats")
        for name in "Bo", "Di":
            game.do(name, "post", text="The end.")
        for name, pages in streams.items():
            for page in pages:
                seen[name] += page
                if "The end." in page:
                    break
    for name in PLAYERS:
        allowed = {marker for marker, readers in SEEN_BY.items() if name in readers}
        assert markers(seen[name] + everything(game, name)) == allowed, name
    assert markers(everything(game, "GM")) == set(SEEN_BY)
    assert markers(read(game, "GM", "archive/file", edition="full")) == set(SEEN_BY)
    public = read(game, "GM", "archive/file", edition="public")
    assert "Welcome." in public and not markers(public)


def test_a_note_changes_no_byte_of_anyone_elses_pages(game):
    def pages():
        found = [read(game, "Cy", thread=each) for each in ("notes", "ooc", "")]
        found += [read(game, "Cy", "search", q="psst"), read(game, "Cy", "archive/file")]
        return re.sub(r'name="_nonce" value="\w+"|data-now="\d+"', "", "".join(found))

    before = pages()
    game.do("Ada", "post", text="Psst.", to=["Bo"])
    assert pages() == before
    assert unread_counts(read(game, "Bo"))["Private notes"] == "1"


def test_a_note_wakes_nobody_elses_stream(game):
    with drawings(game, "Bo", thread="notes") as bo, drawings(game, "Cy", thread="notes") as cy:
        next(bo), next(cy)
        game.do("Ada", "post", text="Psst.", to=["Bo"])
        assert "Psst." in next(bo)
        game.do("Ada", "post", text="Hello.", to=["Cy"])
        assert "Hello." in next(cy)


def test_a_hidden_scene_looks_like_one_that_does_not_exist(game):
    hidden = read(game, "Ada", thread=thread_id(game, "zqclosetqz"))
    assert ">Vats</h1>" in hidden
    assert ">Vats</h1>" in read(game, "Ada", thread="0123456789abcdef")


def test_a_note_cannot_be_quoted_into_a_scene(game):
    game.do("Ada", "post", text="Psst.", to=["Bo"])
    note = last_entry(game)["id"]
    assert "Psst." not in read(game, "Bo", quote=note)
    reply = read(game, "Bo", thread="notes", quote=note)
    assert "&gt; **Ada:** Psst." in reply
    assert re.findall(r'name="to" value="(\w+)" checked', reply) == ["Ada"]
