"""Play at random, change the file at random, and upload it."""

import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from random import Random

import msgspec
import pytest

from dustup.core.refusal import Refusal
from dustup.engine.baselines import export
from dustup.engine.bots import complete
from dustup.games.edge.rules.model.scenario import EdgeScenario
from tests.games.edge.rules.table import MINUTE, demo, start
from tests.games.edge.rules.test_properties import check_invariants

NAMING = ("name", "cards", "immune", "attached", "inflicts", "cures", "members", "to")


def play(game, rng, steps):
    for _ in range(steps):
        gm = game.view()
        cast = list(gm.characters.values())
        fighting = [each for each in cast if each.status == "fighting"]
        viewer = game.player(rng.choice(fighting if fighting and rng.random() < 0.8 else cast).name)
        with suppress(Refusal):
            if gm.queue:
                game.apply({"do": "finalize", "character": gm.queue[0].fight.victim})
            elif actions := game.view(viewer).actions:
                command = complete(rng.choice(actions), rng, [each.tag for each in cast])
                game.apply(command, viewer)
        game.wait(MINUTE)


def respell(data, old, new):
    for row in (*data["characters"], *data["cards"], *data["groups"], *data["handouts"]):
        for field in row.keys() & NAMING:
            value = row[field]
            many = isinstance(value, list)
            spelt = [new if each == old else each for each in (value if many else [value])]
            row[field] = spelt if many else spelt[0]


def change(data, rng):
    """Gives the renames, and how many copies of each card the changes add to the file."""
    rows, renames, added = data["characters"], {}, Counter()
    for row in rows:
        row.setdefault("cards", [])
    for table in "characters", "cards":
        for row in rng.sample(data[table], rng.randrange(3)):
            if row["name"] not in ("Gang Up", "Surprise"):
                renames[old := row["name"]] = f"Name {rng.randrange(10**9)}"
                respell(data, old, renames[old])
    if rng.random() < 0.5:
        card = {"name": f"Card {rng.randrange(10**9)}", "kind": "gear"}
        data["cards"].append(card)
        rows.append({"name": f"Guest {rng.randrange(10**9)}", "ov": 2, "dv": 2, "cards": []})
    if (row := rng.choice(rows))["name"] not in renames.values() and rng.random() < 0.3:
        rows.remove(row)
        for table, field in ("groups", "members"), ("handouts", "to"):
            for each in data[table]:
                each[field] = [name for name in each.get(field, []) if name != row["name"]]
        added.subtract(row["cards"])
    for _ in range(rng.randrange(8)):
        source, target, luck = rng.choice(rows)["cards"], rng.choice(rows)["cards"], rng.random()
        if luck < 0.15:
            target.append(card := rng.choice(data["cards"])["name"])
            added[card] += 1
        elif source:
            card = source.pop(rng.randrange(len(source)))
            if luck < 0.3:
                added[card] -= 1
            else:
                target.append(card)
    return renames, added


def copies(view, renames=None):
    """By number, each copy's card, holder and uses."""
    held = [(c.name, copy) for c in view.characters.values() for copy in c.copies]
    held += [("the street", copy) for copy in view.street_copies]
    spelt = (renames or {}).get
    return {c.number: (spelt(c.name, c.name), spelt(who, who), c.uses_left) for who, c in held}


def said(changes, pattern):
    found = (re.fullmatch(pattern, each.text) for each in changes if not each.conflict)
    return Counter(match.groups() for match in found if match)


@pytest.mark.parametrize("seed", range(12))
def test_no_code_changes_and_no_card_is_made_or_lost_but_as_the_preview_said(seed):
    rng, data = Random(seed), demo()
    game, uploads = start(deepcopy(data)), 0
    for _ in range(5):
        if seed % 2:
            data = msgspec.json.decode(msgspec.json.encode(export(game.engine)))
        play(game, rng, 25)
        renames, added = change(changed := deepcopy(data), rng)
        scenario, before = msgspec.convert(changed, EdgeScenario), game.view()
        changes = game.engine.preview(scenario, renames).changes
        earlier = game.engine.preview(msgspec.convert(data, EdgeScenario)).changes
        game.apply({"do": "revise", "scenario": changed, "renames": renames})
        data, after, uploads = changed, game.view(), uploads + 1
        held = {each.text.partition(" cannot be renamed ")[0] for each in changes if each.conflict}
        waiting = {name: renames.pop(name) for name in held & renames.keys()}  # for a fight
        for name, wanted in waiting.items():
            respell(data, wanted, name)
            added[name] = added.pop(wanted, 0)

        for name, each in before.characters.items():
            now = after.characters.get(renames.get(name, name))
            left = (name,) in said(changes, "(.*) leaves the cast")
            assert now is None if left else (now.id, now.tag) == (each.id, each.tag)
        old, new = copies(before, renames), copies(after)
        made, lost, kept = new.keys() - old.keys(), old.keys() - new.keys(), old.keys() & new.keys()
        assert Counter(new[n][1::-1] for n in made) == said(changes, "(.*) gains (.*)")
        assert Counter(old[n][1::-1] for n in lost) == said(changes, "(.*) loses (.*)")
        assert all(old[n][::2] == new[n][::2] for n in kept)
        moved = Counter((*old[n][:2], new[n][1]) for n in kept if old[n] != new[n])
        assert moved == said(changes, "(.*) moves from (.*) to (.*)")
        if not earlier:  # then only what this file adds can be made
            assert not Counter(new[n][0] for n in made) - +added

        again = game.engine.preview(scenario, waiting).changes
        assert all(each.conflict for each in again)
        assert bool(again) == any(each.conflict for each in changes)
        check_invariants(game)
    assert uploads
    again = game.engine.as_at(game.engine.progress.head)
    assert again.state.contents() == game.engine.state.contents()
