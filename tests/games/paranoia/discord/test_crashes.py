"""The real server, killed while Discord fails in every way. DUSTUP_KILLS=50 is the long run."""

import os
import random
import re
import threading
from collections import Counter
from types import SimpleNamespace

import httpx
import pytest

from dustup.games.registry import GAMES
from dustup.host.new_games import new_game
from tests.games.paranoia.discord.group import IN_DISCORD, MISSION, Group
from tests.support.discord_world import NONCES_LAST
from tests.support.importing import from_data
from tests.support.processes import Serving
from tests.support.serving import Running, Table
from tests.support.stored import eventually

KILLS = int(os.environ.get("DUSTUP_KILLS", "2"))


def numbers(text, word):
    return [int(n) for n in re.findall(rf"{word} (\d+)", text)]


@pytest.mark.timeout(120 + 30 * KILLS)
@pytest.mark.parametrize("either_db", ["sqlite"], indirect=True)
def test_nothing_is_lost_or_doubled(discord, either_db, either_store):
    dice, mishaps, serving = random.Random(1), Counter(), Serving(either_db)
    server = SimpleNamespace(store=either_store, url=serving.url)
    group = Group(discord, Table(server, new_game(GAMES.systems, either_store, from_data(MISSION))))
    killed, countdown, typed = threading.Event(), [0], []

    def mishap(method, _path):
        countdown[0] -= method != "GET"
        if method != "GET" and countdown[0] == 0:  # Discord acts, and nobody is left to hear
            serving.process.kill()
            killed.set()
            return "lost"
        if dice.random() < (0.01 if method == "GET" else 0.3):
            mishaps[kind := dice.choice(["429", "dropped", "lost", "hung up"] * 4 + ["502"])] += 1
            return discord.hang_up() if kind == "hung up" else kind
        return None

    def type_some():
        for name in dice.choices(IN_DISCORD, k=2):
            typed.append(group.type(name, f"Typed {len(typed)}", "Lift"))
            typed.append(group.type(name, f"!note Ada: Noted {len(typed)}"))

    try:
        with httpx.Client(trust_env=False, verify=False, timeout=60) as server.http:
            server.http.base_url = server.url
            group.set_up().gm("open_scene", name="Lift")
            for n in range(KILLS):
                group.game.do("Dee", "post", text=f"Posted {n}")
                discord.mishap, countdown[0] = mishap, dice.randint(1, 18)
                while not killed.wait(0.3):
                    group.is_settled() and type_some()
                serving.kill()
                killed.clear()
                discord.mishap = lambda *_: None
                type_some()
                if n % 2:  # as after a night
                    discord.nonces = {
                        k: (m, at - NONCES_LAST) for k, (m, at) in discord.nonces.items()
                    }
                serving.start()
                server.http.base_url = server.url = serving.url
            group.settle(120)
        assert serving.errors == ""
    finally:
        serving.close()
    stored = "\n".join(sent.get("text", "") for _, sent in group.commands())
    assert numbers(stored, "(?:Typed|Noted)") == list(range(len(typed)))
    scene = group.text("Bo", "Lift")
    assert numbers(scene, "Posted") == list(range(KILLS))
    assert numbers(scene, "Typed") == list(range(0, len(typed), 2))
    delivered = [m for m in group.thread("Ada").messages.values() if m.author == discord.bot]
    assert numbers("\n".join(m.text for m in delivered), "Noted") == list(range(1, len(typed), 2))
    assert all(each.reactions == {"✅"} for each in typed)
    print(f"{KILLS} kills, {len(typed)} messages typed, and {dict(mishaps)}")


def test_a_lost_answer_to_any_making_or_sending_doubles_nothing(new_group, monkeypatch):
    group, tries = new_group(), Counter()

    def mishap(method, path):
        tries[method, path] += 1
        group.discord.nonces.clear()
        return "lost" if method != "GET" and tries[method, path] in (1, 3) else None

    monkeypatch.setattr("dustup.games.paranoia.discord.progress.FIRST_RETRY", 0.02)
    group.discord.mishap = mishap
    group.set_up()
    assert (len(group.discord.channels), len(group.discord.threads)) == (1, 4)
    assert [group.text(name).count("hoards socks") for name in IN_DISCORD] == [1, 1, 1]
    assert [group.text(name).count("You play") for name in IN_DISCORD] == [1, 1, 1]


def test_of_two_servers_one_talks_to_discord_and_the_other_takes_over(
    new_group, either_db, either_store
):
    group = new_group(db=either_db).set_up()
    other = Table(Running(either_db), group.game.id)
    try:
        other.do("Dee", "post", text="From the other server", ooc=True)
        group.settle()
        assert group.discord.sessions == 1
        group.game.server.stop()
    finally:
        group.game = other
    eventually(lambda: group.discord.sessions == 2)
    assert group.say("Ada", "Still on", "Out of character").reactions == {"✅"}
    assert group.text("Bo", "Out of character").count("From the other server") == 1
