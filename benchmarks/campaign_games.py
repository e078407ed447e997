"""The Paranoia games that campaign.py measures, played through the rules and stored in batches."""

import random

from dustup import load
from dustup.engine.history import Query
from dustup.engine.parse import parse_command
from dustup.games.paranoia.pages.threads import Bookmark, note_name
from dustup.games.registry import GAMES
from dustup.host.answers import Request
from dustup.host.loaded_game import LoadedGame
from dustup.host.new_games import new_game
from dustup.host.runtime import Runtime
from dustup.store import Store

PLAYERS = [f"Citizen-R-{n}" for n in range(6)]
SHEET = {"skills": {"Violence": 9, "Stealth": 8, "Management": 7}, "weapons": ["Laser"]}
SCENARIO = {
    "system": "paranoia",
    "weapons": [{"name": "Laser", "damage": "W3K"}],
    "characters": [
        *({"name": name, "public": "A *loyal* citizen.", **SHEET} for name in PLAYERS),
        *({"name": f"Officer-Y-{n}", "npc": True, **SHEET} for n in range(3)),
    ],
}
WORDS = "The corridor is *perfectly* safe, and I shall prove it by letting you go first. " * 4
MISSION = 10  # scenes
LAST_SCENE = 60  # posts, so that the newest page is a full one
BATCH = 500


class Game:
    def __init__(self, store):
        self.store, self.random, self.waiting, self.posts = store, random.Random(1), [], 0
        id_ = new_game(GAMES.systems, store, load(SCENARIO))
        self.loaded = LoadedGame(Runtime(GAMES.systems, store), id_)
        self.loaded.refresh()
        self.seats = {s.name if s.character else "GM": s for s in self.loaded.seats.values()}

    def do(self, who, do, **fields):
        command = parse_command(self.loaded.engine.system, {"do": do, **fields})
        self.waiting.append(Request(self.seats[who].id, command, ""))
        if len(self.waiting) == BATCH:
            self.commit()

    def commit(self):
        for answer in self.loaded.run(self.waiting):
            assert answer.status == 200, answer.body
        self.waiting = []

    def post(self, who, **fields):
        self.posts += 1
        self.do(who, "post", text=f"{self.posts}. {WORDS}", **fields)

    def talk(self, scene, party, npc, posts):
        """Of 20 posts, about 2 are notes, 1 is out of character and 1 has an aside."""
        for _ in range(posts):
            who, other = self.random.sample(party, 2)
            match self.random.randrange(20):
                case 0:
                    self.post(who, to=self.random.choice([[], [], [other]]))
                case 1:
                    self.post("GM", to=[who], **self.random.choice([{}, {}, {"voice": npc}]))
                case 2:
                    self.post(who, ooc=True)
                case 3:
                    self.post(who, asides=[{"to": [other], "text": "Cover for me."}])
                case 4 | 5 | 6:
                    self.post("GM", scene=scene, voice=npc)
                case _:
                    self.post(who)

    def round(self, scene, party, npc):
        self.do("GM", "open_round", scene=scene)
        self.do(party[0], "spend", target=party[1], points=-1)
        self.do(party[0], "declare", text="I fire a warning shot.", attack=npc, weapon="Laser")
        for who in party[1:]:
            self.do(who, "declare", text="I take cover, loyally.", skill="Stealth")
        self.do("GM", "declare", text="Stand still, citizens.", **{"as": npc})
        self.do("GM", "roll", scene=scene, dice={party[0]: 20})
        self.do("GM", "publish", scene=scene, narration="The smoke clears.")
        self.do("GM", "award", character=party[0], points=1)

    def debrief(self):
        self.commit()
        if witnessed := list(self.loaded.engine.state.sightings):
            self.do("GM", "dismiss", roll=witnessed)
        self.do("GM", "debrief", treason=dict.fromkeys(self.random.sample(PLAYERS, 2), 1))

    def read(self):
        """Each seat has read four threads in five to the end, and has never opened the rest."""
        self.commit()
        for seat in self.seats.values():
            reader, threads = self.loaded.reader(seat.id), self.loaded.view(seat.id).threads
            with self.store.lock(self.loaded.id) as tx:
                for thread in (each for n, each in enumerate(threads) if n % 5):
                    for last in tx.history(reader, Query(thread.id, limit=1)):
                        tx.note(note_name(thread), str(Bookmark(last.id, last.id)), seat.id)


def campaign(game, scenes, posts):
    """Missions of ten scenes, each with a new NPC, a split party and a debriefing."""
    number = 0
    while number < scenes - 1:
        if number % MISSION == 0:
            villain = f"Suspect-B-{number // MISSION}"
            game.do("GM", "add_character", name=villain, npc=True, **SHEET)
        parties = [PLAYERS[:3], PLAYERS[3:]] if number % MISSION == 4 else [PLAYERS]
        npcs = villain, f"Officer-Y-{number % 3}"
        opened = [(f"Corridor {number + n + 1}", each, npcs[n]) for n, each in enumerate(parties)]
        for name, party, npc in opened:
            game.do("GM", "open_scene", name=name, characters=[*party, npc], tension=2)
        for scene in opened:
            game.talk(*scene, (posts - LAST_SCENE - game.posts) // (scenes - 1 - number))
            number += 1
            if number % 2:
                game.round(*scene)
        for name, _, _ in opened:
            game.do("GM", "end_scene", scene=name)
        if number % MISSION == 0:
            game.debrief()
    game.do("GM", "open_scene", name=f"Corridor {scenes}", characters=[*PLAYERS, villain])
    game.talk(f"Corridor {scenes}", PLAYERS, villain, posts - game.posts)


def one_scene(game, posts):
    game.do("GM", "open_scene", name="Corridor")
    for n in range(posts):
        game.post(PLAYERS[n % 6])


def build(db, play, *size):
    """Gives the game's seats by name, with the GM's first."""
    store = Store(str(db))
    game = Game(store)
    play(game, *size)
    game.read()
    store.close()
    return game.seats
