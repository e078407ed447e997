"""Two games that differ only in their GM's comments give players the same bytes."""

import re

import msgspec

from dustup.core.handouts.printouts import sheets_ahead
from dustup.core.pictures import picture_id
from dustup.games.edge.printing.kit import render
from dustup.games.edge.rules.views.print_kit import kit
from dustup.host.loading import read_game
from dustup.pictures import read_picture
from tests.games.edge.printing.evening import BASE
from tests.games.edge.printing.paper import sheets_of
from tests.support.handouts import both_games, scenario
from tests.support.picture_files import picture
from tests.support.serving import Running
from tests.support.web import read

KEY = "0" * 32
TEXT = "Some **bold** words, `a code`"


def commented(text):
    return f"---\ngm: HUSH\n---\n{text} <!-- HUSH ![](plans.png) -->\n\n%%\nHUSH\n%%"


def written(system, write):
    data, text = scenario(system), write(TEXT)
    for row in data["characters"]:
        row |= {"public": text, "secret": text}
        row["extra"]["Rank"] = write("Mate")
    for row in data["handouts"]:
        row["text"] = text
    if system == "edge":
        glare = {"name": "Glare", "kind": "ability", "text": text, "target_text": text}
        data["cards"] = [
            glare,
            {"name": "Hat", "kind": "gear", "text": text, "attached": ["Glare"]},
        ]
        data["characters"][0]["cards"] = ["Glare", "Hat"]
    else:
        data["gear"] = [{"name": "Hat", "text": text}]
        data["characters"][0]["gear"] = ["Hat"]
        data["characters"].append({"name": "Spy", "npc": True, "public": text})
    return data


def all_that_players_get(server, system, write):
    plans = read_picture("plans.png", picture())
    game = server.new(written(system, write), key=KEY, pictures=[plans])
    rules = game.get("Ada", "handouts").json()["handouts"][0]["id"]
    search = "history" if system == "edge" else "search"
    paths = ["", "library", f"library/{rules}", f"{search}?q=hush", f"{search}?q=words"]
    paths.append("archive/file")
    if system == "edge":
        game.do("Ada", "play", card="Glare", target=game.tag("Bo"))
        paths.append(f"?tag={game.tag('Cy')}")
    else:
        game.do("GM", "introduce", character="Spy")
        paths.append("sheet")
    got = []
    for more in [], ["secrets"]:
        for who in "Ada", "Bo":
            got += [game.get(who, route).raise_for_status().text for route in ("view", "handouts")]
            with game.client(who) as client:
                got += [client.get(p).raise_for_status().text for p in (*paths, *more)]
                for query in {}, {"handout": rules}:
                    address = f"picture/{picture_id(KEY, 'plans.png')}"
                    assert client.get(address, params=query).status_code == 404
        if not more:
            game.do("GM", "end", reveal=True)
    engine = read_game(server.host.systems, server.store, game.id)
    paper = [sheets_ahead(engine.state, engine.system.export(engine.state), engine.state.cast)]
    got.append(msgspec.json.encode([*paper, system == "edge" and kit(engine.state)]).decode())
    assert ("HUSH" in read(game, "GM", f"library/{rules}")) == (write is commented)
    return game, got


@both_games
def test_twins(tmp_path, system, monkeypatch):
    monkeypatch.setattr("tests.support.serving.wall_clock", lambda: 1_800_000_000_000)
    twins = []
    for write in str, commented:
        server = Running(tmp_path / f"{write.__name__}.db")
        try:
            game, got = all_that_players_get(server, system, write)
            own = [game.id, game.seat("Ada").id, game.seat("Bo").id, str(server.port)]
            own += r'name="_\w+" value="\w+"', r'data-(?:csrf|tokens|drawn)="[^"]*"'
            chance = "|".join(own)
            twins.append([re.sub(chance, "", each) for each in got])
        finally:
            server.stop()
    assert "<strong>bold</strong> words, <code>a code</code>" in twins[0][4]
    for plain, with_comments in zip(*twins, strict=True):
        assert "HUSH" not in with_comments
        assert plain.splitlines() == with_comments.splitlines()


def test_the_kit_formats_cards_and_sheets_and_has_no_comment(site):
    game = site.new(written("edge", commented))
    state = read_game(site.host.systems, site.store, game.id).state
    words = " ".join(page.text() for page in sheets_of(render(kit(state), {}, BASE)))
    assert "Some bold words, a code" in words
    assert not re.search(r"HUSH|\*|`", words)
