"""Makes up a Paranoia campaign, and plays it.

The cast grows with the scale, but the same six play throughout, so that their pages grow too.
"""

import asyncio
from random import Random

ROWS, PLAYERS, HANDOUTS, PICTURES = 5_000, 6, 30, 50
POSTS, MISSION = 40, 10  # posts in a scene, and scenes in a mission
TEAM = [f"Citizen-R-{n}" for n in range(PLAYERS)]
SHEET = {"skills": {"Violence": 9, "Stealth": 8, "Management": 7}, "weapons": ["Laser"]}
WORDS = "The corridor is *perfectly* safe, and I shall prove it by letting you go first. " * 4


def long_game(scale, pictures):
    count = round(HANDOUTS * scale)
    shown = ("".join(f"\n\n![A map]({each})" for each in pictures[n::count]) for n in range(count))
    return {
        "system": "paranoia",
        "weapons": [{"name": "Laser", "damage": "W3K"}],
        "characters": [
            {"name": f"Citizen-R-{n}", "public": "A *loyal* citizen.", **SHEET}
            for n in range(round(PLAYERS * max(scale, 1)))
        ],
        "handouts": [
            {"title": f"Briefing {n}", "to": ["everyone"], "text": WORDS * 4 + maps}
            for n, maps in enumerate(shown)
        ],
    }


def ordinary_move(crowd):
    return crowd.seats[0], {"do": "post", "text": WORDS}


class _Campaign:
    def __init__(self, crowd):
        self.crowd, self.random, self.rows = crowd, Random(1), 0
        self.seats = dict(zip(TEAM, crowd.seats, strict=False)) | {"GM": crowd.gm}

    async def do(self, who, do, **fields):
        self.rows += 1
        await self.crowd.send(self.seats[who], {"do": do, **fields})

    def post(self, scene, npc):
        """Of 20 posts, about 2 are notes, 1 is out of character and 1 has an aside."""
        who, other = self.random.sample(TEAM, 2)
        match self.random.randrange(20):
            case 0:
                fields = {"to": self.random.choice([[], [], [other]])}
            case 1:
                who, fields = "GM", {"to": [who]}
            case 2:
                fields = {"ooc": True}
            case 3:
                fields = {"asides": [{"to": [other], "text": "Cover for me."}]}
            case 4 | 5 | 6:
                who, fields = "GM", {"scene": scene, "voice": npc}
            case _:
                fields = {}
        return self.do(who, "post", text=WORDS, **fields)

    async def round(self, scene, npc):
        await self.do("GM", "open_round", scene=scene)
        await self.do(TEAM[0], "declare", text="I fire a warning shot.", attack=npc, weapon="Laser")
        await asyncio.gather(
            *(self.do(who, "declare", text="I take cover.", skill="Stealth") for who in TEAM[1:])
        )
        await self.do("GM", "roll", scene=scene, dice={TEAM[0]: 20})
        await self.do("GM", "publish", scene=scene, narration="The smoke clears.")
        await self.do("GM", "award", character=TEAM[0], points=1)


async def play(crowd, rows):
    """Each mission has a new NPC, and every other scene a round. The last scene stays open."""
    game = _Campaign(crowd)
    for number in range(rows):
        scene, npc = f"Corridor {number + 1}", f"Suspect-B-{number // MISSION}"
        if number % MISSION == 0:
            await game.do("GM", "add_character", name=npc, npc=True, **SHEET)
        await game.do("GM", "open_scene", name=scene, characters=[*TEAM, npc], tension=2)
        await asyncio.gather(*(game.post(scene, npc) for _ in range(POSTS)))
        if game.rows >= rows:
            return
        if number % 2:
            await game.round(scene, npc)
        await game.do("GM", "end_scene", scene=scene)
