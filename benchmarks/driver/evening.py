"""Plays an evening, and times it.

Taps are due at a steady rate, whatever the server does, and each is timed from when it was due. So
a stall counts against every tap that it holds up, and one that lands in the middle of an
announcement counts like any other. Dismissing news is extra to that rate, and is not timed.
"""

import asyncio
import re
from collections import Counter, defaultdict, deque
from itertools import count
from random import Random
from time import perf_counter

from benchmarks.driver import markup
from benchmarks.games import larp

RATE = 35  # taps a second, scans included
AT_ONCE = 6  # encounters
WARM_UP = 2  # seconds that are played and not timed
ANNOUNCEMENTS = 3
KINDS = (
    *("scans", "fights", "reveals", "pops", "finalized", "cards looted", "came back", "payments"),
    *("handouts released", "handouts opened", "timed handouts", "announcements", "dismissals"),
    "countdown on the wall",
)


def _turn(shown):
    """It differs after every move of a fight, and is "" outside one."""
    found = markup.TURN.search(shown)
    return found[1].decode() if found else ""


class Evening:
    def __init__(self, phones, gm, second_gm, desk, wall, seconds, release):
        self.phones, self.seconds = phones, seconds
        self.gm, self.second_gm, self.desk, self.wall = gm, second_gm, desk, wall
        self.tally, self.delays = Counter(dict.fromkeys(KINDS, 0)), defaultdict(list)
        self._release = release  # the second GM's form
        self._free = deque(Random(2).sample(phones, len(phones)))
        self._taps, self._encounters, self._letters = count(), count(), count()
        self._hands = defaultdict(asyncio.Lock)  # a browser sends one command at a time

    async def play(self):
        await self.gm.send(self.gm.form("start"))
        started = perf_counter()
        async with asyncio.TaskGroup() as self._tasks:
            for title, reader, _ in larp.timed(len(self.phones), self.seconds):
                self._tasks.create_task(self._count(self.phones[reader], title, "timed handouts"))
            await asyncio.gather(*(phone.sees(markup.ROAMING) for phone in self.phones))
            self._start = self._last_due = max(perf_counter(), started + 1)
            self._timed_from = self._start + WARM_UP
            self._end = self._timed_from + self.seconds
            self._tasks.create_task(
                self._count(self.wall, markup.COUNTDOWN, "countdown on the wall")
            )
            self._tasks.create_task(self._announce())
            for _ in range(AT_ONCE):
                self._tasks.create_task(self._mingle())

    async def _count(self, tab, text, kind):
        await tab.sees(text)
        self.tally[kind] += 1

    async def _due(self):
        due = self._last_due = self._start + next(self._taps) / RATE
        await asyncio.sleep(due - perf_counter())
        return due

    def _note(self, measure, due, seen):
        if self._timed_from <= due < self._end:
            self.delays[measure].append(seen - due)

    async def _tap(self, tab, form, other, changed, **typed):
        due = await self._due()
        seen = other.until(changed)
        async with self._hands[tab]:
            await tab.send(form, **typed)
        self._note("taps", due, await seen)

    async def _announce(self):
        for number in range(ANNOUNCEMENTS):
            due = self._timed_from + (number + 0.3) * self.seconds / ANNOUNCEMENTS
            await asyncio.sleep(due - perf_counter())
            text = f"The bar closes in {ANNOUNCEMENTS - number} hours"
            everyone = [phone.sees(text) for phone in self.phones]
            async with self._hands[self.gm]:
                await self.gm.send(self.gm.form("announce"), text=text)
            self._note("announcements", due, max(await asyncio.gather(*everyone)))
            self.tally["announcements"] += 1
            await self._dismiss(self.gm)

    async def _mingle(self):
        while self._last_due < self._end:  # not the clock, or a slow server would skip taps
            rng = Random(number := next(self._encounters))
            if number % 8 == 3:
                await self._hand_out(*await self._pick_up(1))
            elif number % 4 == 1:
                await self._pay(*await self._pick_up(2))
            else:
                await self._fight(rng, *await self._pick_up(2))

    async def _pick_up(self, people):
        """Those who have been idle longest, with their news out of the way."""
        if len(self._free) < people:  # this makes taps late, through no fault of the server
            self.delays["short"].append(perf_counter())
        while len(self._free) < people:
            await asyncio.sleep(0.01)
        phones = [self._free.popleft() for _ in range(people)]
        await asyncio.gather(*map(self._dismiss, phones))
        return phones

    async def _dismiss(self, tab):
        if news := markup.DISMISS.search(tab.page):
            form = tab.form("", having=news[0])
            async with self._hands[tab]:
                await tab.send(form)
            await tab.until(lambda _: news[0] not in tab.page)
            self.tally["dismissals"] += 1

    async def _scan(self, phone, other):
        due = await self._due()
        self._note("scans", due, await phone.load(f"/t/{other.tag}"))
        self.tally["scans"] += 1

    async def _pay(self, payer, payee):
        await self._scan(payer, payee)
        news = f"{payer.name} paid ".encode()
        await self._tap(payer, payer.form("pay"), payee, lambda shown: news in shown, amount=1)
        self.tally["payments"] += 1
        self._free += payer, payee

    async def _hand_out(self, reader):
        title, gm = larp.letter(next(self._letters)), self.second_gm
        form, news = self._release, title.encode()
        await self._tap(
            gm, form, reader, lambda shown: news in shown, handout=title, to=reader.name
        )
        self.tally["handouts released"] += 1
        link = re.search(markup.HANDOUT_LINK.format(title=title), reader.page)[1]
        await self._due()
        await reader.load(link)
        self.tally["handouts opened"] += markup.HANDOUT_OPEN.format(title=title) in reader.page
        await self._due()
        await reader.load(reader.home)
        self._free.append(reader)

    async def _fight(self, rng, beater, victim):
        await self._scan(beater, victim)
        mover, form, turn = beater, beater.form("attack"), ""
        self.tally["fights"] += 1
        while form:

            def moved(shown, before=turn):
                return _turn(shown) != before

            await self._tap(mover, form, victim if mover is beater else beater, moved)
            await mover.until(moved)
            self.tally["reveals"] += form.given["do"] == "reveal"
            turn, form = _turn(mover.shown), None
            for phone in beater, victim:
                if moves := phone.forms("pass", "reveal", "choose"):
                    mover, form = phone, rng.choice(moves[:1] if rng.random() < 0.3 else moves)
        if turn:
            self.tally["pops"] += 1
            self._tasks.create_task(self._at_klinik(turn, beater, victim))
        else:
            self._free += beater, victim

    async def _at_klinik(self, turn, beater, victim):
        await self.desk.sees(turn)
        entry = next(each for each in self.desk.page.split("<article") if turn in each)
        form = self.desk.form("finalize", having=turn)
        await self._tap(self.desk, form, victim, lambda shown: not _turn(shown))
        await beater.until(lambda shown: not _turn(shown))
        self.tally["finalized"] += 1
        for phone in beater, victim:
            if markup.ROAMING.encode() in phone.shown:
                loot = markup.LOOT.findall(entry)
                self.tally["cards looted"] += sum(f"no. {each}" in phone.page for each in loot)
                self._free.append(phone)
            else:
                self._tasks.create_task(self._come_back(phone))

    async def _come_back(self, phone):
        await self._count(phone, markup.ROAMING, "came back")
        self._free.append(phone)
