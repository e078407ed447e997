"""A game whose GM has put Ada, Bo and Cy in Discord, through the page. Dee plays on the pages."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from dustup.games.paranoia.discord.memory import Memory
from dustup.games.registry import GAMES
from dustup.host.loading import read_game
from tests.support.serving import Running
from tests.support.stored import eventually
from tests.support.web import post, read

IN_DISCORD = "Ada", "Bo", "Cy"
HOUR = 3_600
MISSION = {
    "system": "paranoia",
    "title": "Small Mission",
    "weapons": [{"name": "Laser", "damage": "W3K"}],
    "gear": [{"name": "Medkit", "text": "It stings."}],
    "fields": [{"name": "Credits", "seen_by": "player", "counter": True}],
    "characters": [
        {
            "name": name,
            "skills": {"Violence": 10, "Stealth": 8},
            "weapons": ["Laser"],
            "gear": ["Medkit"],
            "secret": f"{name} hoards socks.",
            "extra": {"Credits": "100"},
        }
        for name in (*IN_DISCORD, "Dee")
    ],
}


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


class Group:
    def __init__(self, discord, game, db=None):
        self.discord, self.game, self.db = discord, game, db
        self.members = {name: discord.act(discord.join, name.lower()) for name in IN_DISCORD}

    def click(self, path, **fields):
        answer = post(self.game, "GM", f"discord/{path}", **fields)
        assert answer.status_code == 303, words(answer.text)

    def invite(self):
        link = re.search(r'href="([^"]*oauth2/authorize[^"]*)"', read(self.game, "GM", "discord"))
        asked = parse_qs(urlsplit(html.unescape(link[1])).query)
        self.discord.act(self.discord.set_rights, self.discord.bot, int(asked["permissions"][0]))

    def choices(self):
        return {self.game.seat(name).id: member for name, member in self.members.items()}

    def set_up(self):
        self.click("token", token=self.discord.token)
        self.invite()
        self.click("server", server=self.discord.guild)
        self.click("players", **self.choices())
        self.settle()
        return self

    def is_settled(self):
        """Whether all that was typed has been read, and all that is due has been sent."""

        def check(latest):
            with self.game.server.store.read(self.game.id) as tx:
                memory = Memory(tx)
                live = [each for each in memory.threads.values() if each.state != "closed"]
                own = [each.players for each in live if each.place == "own"]
                return (
                    memory.link.delivered == tx.record.head
                    and (tx.record.deadline or 2**63) > self.discord.now()
                    and not (memory.outbox.read(limit=1) or memory.ticks.read(limit=1))
                    and all(t.id and t.state == "open" and t.read >= latest[t.id] for t in live)
                    and sorted(m for each in own for m in each.values())
                    == sorted(self.members.values())
                )

        def latest():
            bot = self.discord.bot
            return _Zeros(
                (id_, max((m.id for m in each.messages.values() if m.author != bot), default=0))
                for id_, each in self.discord.threads.items()
            )

        return check(self.discord.act(latest))

    def settle(self, seconds=20):
        eventually(self.is_settled, seconds)

    def gm(self, do, /, **fields):
        self.game.do("GM", do, **fields)
        self.settle()

    def threads(self, name):
        found = list(self.discord.threads.values())
        return [each for each in found if self.members[name] in each.members]

    def thread(self, name, title=""):
        """Their latest thread with this title, or their own."""
        return [t for t in self.threads(name) if t.name == (title or f"{name} (private)")][-1]

    def text(self, name, title=""):
        return "\n".join(self.thread(name, title).texts)

    def all_text(self, name):
        return "\n".join(text for each in self.threads(name) for text in each.texts)

    def type(self, name, text, title="", **more):
        thread = self.thread(name, title)
        return self.discord.act(self.discord.say, self.members[name], thread, text, **more)

    def say(self, name, text, title="", **more):
        message = self.type(name, text, title, **more)
        self.settle()
        return message

    def pings(self, name):
        everything = (m for each in self.threads(name) for m in list(each.messages.values()))
        return [message.text for message in everything if self.members[name] in message.pinged]

    def commands(self):
        """Who sent what, in the order of the log."""
        engine = read_game(GAMES.systems, self.game.server.store, self.game.id)
        return [(row.by, row.command) for row in engine.log.rows if row.command]

    def trouble(self):
        found = re.search(r'id="relay-trouble".*?</p>', read(self.game, "GM"), re.DOTALL)
        return words(f"<{found[0]}") if found else ""

    def stop(self):
        self.game.server.stop()
        eventually(lambda: not self.discord.connected)

    def pass_time(self, seconds):
        self.discord.ahead += seconds * 1000

    def wait(self, seconds):
        self.pass_time(seconds)
        self.game.server.wait(seconds)

    def start(self, wrong_by=0):
        """The time for which it was stopped is downtime."""
        self.game.server = Running(self.db, ahead=self.discord.ahead + wrong_by * 1000)


class _Zeros(dict):
    def __missing__(self, _key):
        return 0
