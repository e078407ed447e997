"""Every command has a form, and the GM's rolls and the debriefing work as plain forms."""

import json

from dustup.core.roles import Role
from dustup.games.paranoia.rules.system import SYSTEM as PARANOIA
from dustup.games.registry import GAMES
from tests.games.paranoia.pages.party import EVERYONE, scenario
from tests.support.importing import load
from tests.support.web import elements, read

# These have a page of their own, which makes the command from dates or from a file.
OWN_ROUTES = {"away": "away", "revise": "sheets"}


def stocked():
    data = scenario(Ada={"gear": ["Rope"]})
    return data | {
        "gear": [{"name": "Rope"}],
        "specialties": [{"name": "Hide", "skill": "Stealth"}],
    }


def forms_on(html):
    """Each form's command, and whether it is sent for someone else."""
    found = set()
    for tag, attributes in elements(html):
        if tag == "form":
            action = attributes.get("action", "").rpartition("/")[2]
            found |= {(do, False) for do, route in OWN_ROUTES.items() if route == action}
        elif attributes.get("name") == "as":
            found.add((action, True))
        elif attributes.get("name") == "_given":
            given = json.loads(attributes["value"])
            found.add((given.get("do"), "as" in given))
    return found


def test_every_command_has_a_form_for_each_who_may_send_it(site):
    game, found = site.new(stocked()), {"GM": set(), "Ada": set()}

    def look(*more):
        dossiers = game.view("GM")["dossiers"]
        files = [f"character?id={dossiers[name]['id']}" for name in ("Ada", "Bo", "Cy", "Bot")]
        for name, paths in ("GM", ["", *files, *more]), ("Ada", ["", "sheet"]):
            for path in paths:
                with game.client(name) as client:
                    found[name] |= forms_on(client.get(path).raise_for_status().text)

    game.do("GM", "open_scene", name="Canteen", tension=20, characters=EVERYONE)
    game.do("Ada", "post", text="Hello.")
    post = f"post?ref={game.view('Ada')['history'][-1]['ref']}"
    found["Ada"] |= forms_on(game.client("Ada").get(post).text)
    game.do("Ada", "standing", text="I wait.")
    game.do("Ada", "choose_portrait", picture="me.png")
    for name, step in ("Bo", "vaporized"), ("Cy", "maimed"), ("Cy", "down"):
        game.do("GM", "hurt", character=name, step=step)
    game.do("GM", "check", character="Ada", skill="Hide")
    game.do("GM", "treason", character="Ada", text="Hiding")
    look(post, "scenes", "cast", "armoury", "ledger", "sheets")
    game.do("GM", "open_round")
    game.do("Ada", "declare", text="I shoot.", attack="Bot", weapon="Laser", gm_text="May I?")
    look("?thread=notes")
    look()
    game.do("GM", "close_round")
    look()
    game.do("GM", "roll")
    look()
    starter = GAMES.importers["paranoia"].starter
    ready = site.new(starter.make(load(starter.file), 3, lambda _sides: 1)[0])
    first = next(iter(ready.view("GM")["dossiers"].values()))
    found["GM"] |= forms_on(read(ready, "GM", "character", id=first["id"]))

    own = [kind for kind in PARANOIA.commands if kind.__module__.startswith("dustup.games.")]
    roles = {kind.__struct_config__.tag: kind.roles for kind in own}
    for_gm = {(do, Role.GM not in who) for do, who in roles.items()}
    assert for_gm - found["GM"] == set()
    assert {(do, False) for do, who in roles.items() if Role.PLAYER in who} - found["Ada"] == set()
    assert {("spend", True), ("done", True), ("standing", True), ("check", False)} <= for_gm


def test_a_secret_check_changes_nothing_that_a_player_is_served(site):
    game = site.new(stocked())
    game.do("GM", "open_scene", name="Canteen", tension=20, characters=EVERYONE)
    game.do("GM", "open_round")

    def served():
        pages = [read(game, "Ada", path) for path in ("", "sheet", "news", "search?q=Stealth")]
        unvarying = [
            (tag, {k: v for k, v in attributes.items() if k != "data-now"})
            for page in pages
            for tag, attributes in elements(page)
            if attributes.get("name") != "_nonce"
        ]
        return unvarying, game.get("Ada", "view").content, game.get("Ada", "history").content

    served()  # the first visit moves the bookmark
    before = served()
    game.do("GM", "check", character=["Ada", "Bo"], skill="Stealth", seen_by="gm", against="Bot")
    game.do("GM", "dice", dice="2d6")
    assert served() == before
    game.do("GM", "check", character="Ada", skill="Stealth")
    assert served() != before


def test_the_damage_to_a_grenades_other_targets_is_folded_under_its_outcome(site):
    data = scenario(Ada={"weapons": ["Grenade"]})
    data["weapons"].append({"name": "Grenade", "damage": "W3K", "area": True})
    game = site.new(data)
    game.do("GM", "open_scene", name="Canteen", characters=EVERYONE)
    game.do("GM", "ambush", attacker="Ada", target="Bot", weapon="Grenade", also=["Bo"], die=9)
    page = read(game, "GM")
    [line] = [each for each in page.split("<article") if "The damage to Bo" in each]
    assert "hits Bo too" in line.partition("</summary>")[0]
    assert "The damage to Bo" not in line.partition("</summary>")[0]
