"""Applies what players typed, within a commit, each message at the time when it was typed."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dustup.core.pictures import Picture
from dustup.core.refusal import Malformed
from dustup.engine.history import Query
from dustup.engine.parse import parse_command
from dustup.errors import BadInput
from dustup.games.paranoia.discord import typed, wording
from dustup.games.paranoia.discord.memory import OWN, Delete, Memory, Send, Thread, Tick
from dustup.games.paranoia.discord.outgoing import Outgoing, Source
from dustup.games.paranoia.rules.model.audience import OOC
from dustup.host.answers import DONE, Request
from dustup.host.commands import decide_all
from dustup.host.loaded_game import LoadedGame
from dustup.store import pictures
from dustup.web.clauses import without_clauses

_SLACK = 3_000  # milliseconds by which Discord's clock may be misjudged
_MENTION = re.compile(r"<(@[!&]?|#)(\d+)>")
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_EARLIER_ROUND = "You typed it before the present round opened. Type it again if you still mean it."


class Message(NamedTuple):
    thread: str
    id: int
    author: int
    time: int  # by this server's clock
    text: str
    replies_to: int = 0
    pictures: Sequence[Picture] = ()
    fault: str = ""  # why it cannot count


def recognise(memory: Memory, bots: Sequence[Message]) -> None:
    """Note which of the bot's messages arrived although no answer said so."""
    unknown = [each for each in bots if each.id > memory.threads[each.thread].sent]
    waiting = memory.outbox.read() if unknown else {}
    for message in unknown:
        sends = ((n, j) for n, j in waiting.items() if isinstance(j, Send))
        name, job = next(((n, j) for n, j in sends if j.thread == message.thread), ("", None))
        if job and job.text == message.text:
            memory.arrived(name, job, message.id)
            del waiting[name]
        else:  # it was called off while it was on its way
            memory.queue(Delete(message.thread, message.id))
            memory.threads[message.thread].sent = message.id


class Incoming:
    def __init__(self, game: LoadedGame, outgoing: Outgoing) -> None:
        self._game, self._out, self._memory = game, outgoing, outgoing.memory

    def apply(self, message: Message, until: int) -> None:
        """It acts once, since its thread's mark passes its id in the same commit."""
        thread, engine = self._memory.threads[message.thread], self._game.engine
        if message.id <= thread.read:
            return
        thread.read = message.id
        players = thread.players.items() & self._out.players.items()
        if not (seat := next((s for s, member in players if member == message.author), None)):
            return
        wall = max(min(message.time, until), engine.progress.clock.wall)
        engine.advance(wall)
        self._out.follow()
        text = self._readable(message.text)
        is_command, refusal = typed.is_command(text), ""
        try:
            self._carry_out(seat, thread, message._replace(text=text), wall)
        except (typed.Mistyped, Malformed, BadInput) as error:
            refusal = without_clauses(str(error))
            self._out.tell(seat, f"That did not count. {refusal}", quoting=text or "…", ping=True)
        if is_command and thread.place != OWN:  # it may hold a secret
            self._memory.queue(Delete(thread.key, message.id))
        else:
            self._memory.queue(Tick(thread.key, message.id, accepted=not refusal))

    def _readable(self, text: str) -> str:
        """The pages know neither Discord's members nor its emoji by number."""
        names = {str(m): self._game.seats[seat].name for seat, m in self._out.players.items()}
        text = _MENTION.sub(lambda found: names.get(found[2], f"{found[1][0]}…"), text)
        return _EMOJI.sub(r"\1", text)

    def _meaning(self, seat: str, thread: Thread, message: Message) -> typed.Data | str:
        if message.fault:
            raise BadInput(message.fault)
        if typed.is_command(message.text):
            ref = "".join(self._memory.refs.read(str(message.replies_to)).values())
            return typed.read(typed.Typist(self._out.view(seat), ref), message.text)
        places: dict[str, typed.Data] = {OWN: {"to": []}, OOC: {"ooc": True}}
        where = places.get(thread.place, {"scene": thread.place})
        return {"do": "post", "text": message.text, **where}

    def _carry_out(self, seat: str, thread: Thread, message: Message, wall: int) -> None:
        game, tx, data = self._game, self._memory.tx, self._meaning(seat, thread, message)
        if isinstance(data, str):
            self._out.tell(seat, data)
            return
        if data["do"] in ("declare", "spend", "done") and self._round_opened_since(seat, message):
            raise BadInput(_EARLIER_ROUND)
        character, row = game.seats[seat].character, game.engine.progress.head + 1
        if message.pictures:
            if data["do"] not in ("post", "edit_post") or data.get("asides"):
                raise BadInput("A picture can go only with a post or a note that has no aside.")
            marks = (f"![Picture]({each.name})" for each in message.pictures)
            data["text"] = "\n\n".join([data["text"], *marks]).strip()
            pictures.check_room(tx.record.key, pictures.catalogue(tx), message.pictures, character)
        request = Request(seat, parse_command(game.engine.system, data))
        (answer,) = decide_all(game.engine, tx, game.seats, [request], wall)
        if answer is not DONE:
            raise BadInput(answer.data["message"])
        if message.pictures:
            pictures.keep(tx, message.pictures, character)
            self._out.pictures |= pictures.catalogue(tx).keys()
        if ref := next((i.entry.ref for i in game.engine.history.after(row - 1, row)), ""):
            self._memory.refs.keep({str(message.id): ref})
        is_shown = data["do"] == "post" and not typed.is_command(message.text)
        self._out.follow(Source(thread, message.id, row) if is_shown else None)

    def _round_opened_since(self, seat: str, message: Message) -> bool:
        """As when the GM played on while Discord could not be read."""
        engine = self._game.engine
        if engine.progress.clock.wall <= message.time + _SLACK:
            return False
        found = engine.history.select(
            self._out.readers[seat], Query(kinds=("round",), standing=True)
        )
        return any(wording.opens_round(i.entry) and i.wall > message.time + _SLACK for i in found)


def take_in(
    bots: list[Message],
    batch: list[Message],
    began: int,
    whole: bool,
    is_last: bool,
    finished: list[str],
    game: LoadedGame,
    memory: Memory,
) -> tuple[int, int]:
    """Apply one batch of a reading that `began` then, and that was of every thread if `whole`.

    Gives the version of the game that the outbox now stands for.
    """
    recognise(memory, bots)
    unsent = game.engine.history.after(memory.link.delivered)
    # Nobody forfeits a round of which Discord has yet to hear, or for want of a thread.
    if memory.link.deleted or any(wording.opens_round(item.entry) for item in unsent):
        began = game.now()
    outgoing = Outgoing(game, memory)
    incoming = Incoming(game, outgoing)
    for message in batch:
        incoming.apply(message, began)
    if whole and is_last:
        game.engine.advance(began)
    outgoing.follow()
    outgoing.arrange()
    for key in finished:
        memory.threads[key].state = "closed"
    return memory.link.row, memory.tx.record.seating
