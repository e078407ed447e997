"""Edge casts for the odds' tests, and a brute-force search through the real commands."""

from itertools import combinations, product

import dustup
from dustup.core.refusal import Refusal
from dustup.core.roles import GM
from dustup.engine.local import LocalGame
from dustup.games.registry import GAMES

ORDER = ["beater", "nobody", "both", "victim"]  # from the beater's worst result to their best
TRAITS = ["Astral", "Human"]


def who(name, ov, dv, *cards, **fields):
    return {"name": name, "ov": ov, "dv": dv, "cards": list(cards), **fields}


def card(name, kind, **fields):
    return {"name": name, "kind": kind, **fields}


def edge(characters, cards=(), **house_rules):
    data = {"characters": list(characters), "cards": list(cards), "house_rules": house_rules}
    return dustup.load({"system": "edge", **data})


def random_cast(rng, size, hand, built_in=("Surprise",), dv=4):
    """Small values, so that ties and the floor at 0 are common."""

    def sometimes(chance, **fields):
        return fields if rng.random() < chance else {}

    cards = []
    for number in range(8):
        kind = rng.choice(["weapon", "weapon", "armour", "armour", "gear", "ability", "whammy"])
        values = {"ov": rng.randint(1, 3), "dv": rng.randint(1, 3)}
        values |= {"foe_ov": -rng.randint(1, 3), "foe_dv": -rng.randint(1, 3)}
        fields = {name: values[name] for name in rng.sample(sorted(values), rng.randint(1, 3))}
        fields |= sometimes(0.15, against=rng.choice(TRAITS))
        fields |= sometimes(0.3, traits=[rng.choice(TRAITS)])
        fields |= sometimes(0.1, immune=[rng.choice(TRAITS)])
        fields |= sometimes(0.05, effect="escape")
        if kind != "whammy":
            fields |= sometimes(0.15, **{rng.choice(["ov", "dv"]): -1})
            fields |= sometimes(0.25, automatic=rng.random() < 0.5)
        if kind == "gear":
            fields |= sometimes(0.6, attached=[rng.choice(["Lucky", *built_in])])
        cards.append(card(f"Card {number}", kind, **fields))
    cards.append(card("Lucky", "condition", ov=1, dv=1))
    names = [each["name"] for each in cards]
    characters = [
        who(
            f"Fighter {number}",
            rng.randint(0, 4),
            rng.randint(0, dv),
            *rng.choices(names, k=rng.randint(1, hand)),
            *(name for name in built_in if rng.random() < 0.35),
            traits=rng.sample(TRAITS, rng.randint(0, 1)),
            immune=rng.sample([*TRAITS, *TRAITS, *names, *built_in], rng.randint(0, 1)),
        )
        for number in range(size)
    ]
    return edge(characters, cards, tie=rng.choice(["both", "beater", "nobody"]))


def brute_force(scenario, beaters, victim):
    """Who is popped, by minimax over every command that the game accepts.

    It knows nothing of cards or sums. For a gang, only the victim's fate is scored.
    """
    game = LocalGame(GAMES.systems["edge"], scenario)
    engine = game.engine
    game.apply({"as": beaters[0], "do": "attack", "victim": victim, "allies": beaters[1:]})
    for ally in beaters[1:]:
        game.apply({"as": ally, "do": "join"})
    if any(engine.view(GM).characters[ally].status == "active" for ally in beaters):
        return "nobody"  # no Gang Up
    attached = {row.name: row.attached for row in scenario.cards}
    hands = {
        row.name: sorted({*row.cards, *(a for name in row.cards for a in attached.get(name, ()))})
        for row in scenario.characters
    }
    aims = [{}, *({"target": ally} for ally in beaters[1:])]
    moves = {
        name: [{"do": "pass"}]
        + [
            {"do": "reveal", "card": c} | aim
            for c in hands[name]
            for aim in aims[: None if name == victim else 1]
        ]
        for name in (victim, *beaters)
    }
    gear = [{"weapon": w, "armour": a} for w, a in product([None, *hands[victim]], repeat=2)]
    moves[beaters[0]] += [{"do": "choose"} | {k: v for k, v in g.items() if v} for g in gear]
    moves[victim].append({"do": "choose", "pop": []})
    known = {}

    def value(state, shown, passes, last):
        if (shown, passes, last) in known:
            return known[shown, passes, last]
        scores = []
        for name, commands in moves.items():
            for command in commands:
                engine.state = state.fork()
                try:
                    game.apply({"as": name, **command})
                except Refusal:
                    continue
                if command["do"] == "pass":
                    scores.append(value(engine.state, shown, passes + 1, name))
                else:
                    more = sorted([*shown, (name, repr(command))], key=lambda move: move[0])
                    scores.append(value(engine.state, tuple(more), 0, name))
                if scores[-1] == (0 if name == victim else len(ORDER) - 1):
                    break
            if scores:
                known[shown, passes, last] = min(scores) if name == victim else max(scores)
                return known[shown, passes, last]
        engine.state = state
        seen = engine.view(GM).characters
        popped = tuple(seen[name].status == "popped" for name in (beaters[0], victim))
        return [(True, False), (False, False), (True, True), (False, True)].index(popped)

    return ORDER[value(engine.state, (), 0, "")]


def gangs_of(names):
    return [gang for size in (2, 3) for gang in combinations(names, size)]
