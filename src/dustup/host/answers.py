"""A command on its way to a game, and the answers that it can get."""

from hashlib import blake2s

import msgspec
from msgspec import Struct

from dustup.core.commands import Command
from dustup.core.refusal import Forbidden, Refusal


class Answer(Struct, frozen=True):
    status: int  # as in HTTP
    body: bytes  # JSON

    @property
    def data(self) -> dict[str, str]:
        return msgspec.json.decode(self.body)  # type: ignore[no-any-return]


def failure(status: int, message: str) -> Answer:
    return Answer(status, msgspec.json.encode({"message": message}))


def refused(refusal: Refusal) -> Answer:
    body = {"refused": refusal.code, "rule": refusal.rule, "message": refusal.message}
    return Answer(403 if isinstance(refusal, Forbidden) else 409, msgspec.json.encode(body))


DONE = Answer(200, b'{"ok":true}')
NO_SEAT = failure(401, "This link no longer works. Ask a GM for a new one.")
CANCELLED = refused(Refusal("cancelled", "", "This was cancelled before it arrived."))
KEY_REUSED = failure(422, "This Idempotency-Key was used for another command. Use a new one.")
BROKEN = failure(500, "dustup failed on this command, and nothing changed. Tell the operator.")
UNSAVED = failure(503, "The game could not be saved just now. Try again: a retry acts only once.")
NO_ROOM = failure(503, "The server's disk is full, so this could not be saved. Tell the operator.")


class Request(Struct, frozen=True):
    seat: str  # its id
    command: Command
    key: str = ""
    playing: str = ""  # the id of the character as whom a player meant it, if they have said

    @property
    def receipt_key(self) -> str:
        return receipt_key(self.seat, self.key) if self.key else ""

    @property
    def digest(self) -> str:
        return _digest(msgspec.json.encode(self.command, order="deterministic"))


def receipt_key(seat: str, key: str) -> str:
    return f"{seat} {_digest(key.encode())}"


def _digest(data: bytes) -> str:
    return blake2s(data, digest_size=12).hexdigest()
