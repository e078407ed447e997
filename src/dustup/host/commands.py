"""Deciding a batch of commands, so that each acts once however often it is sent."""

import logging
from collections.abc import Mapping, Sequence

from dustup.core.refusal import Refusal
from dustup.engine.game import Engine
from dustup.engine.recorder import Sender
from dustup.host import answers
from dustup.host.answers import Answer, Request
from dustup.store.records import Receipt, Seat
from dustup.store.transaction import Transaction

_ANY_COMMAND = ""  # the digest of a key that was cancelled
_OTHER_CHARACTER = "You tapped that as a character whom you are not playing now. Look again."


def decide_all(
    engine: Engine,
    tx: Transaction,
    seats: Mapping[str, Seat],
    requests: Sequence[Request],
    now: int,
) -> list[Answer]:
    """The receipts go into this transaction, and the new rows wait in the engine."""
    keys = [request.receipt_key for request in requests]
    known = tx.receipts([key for key in keys if key])
    given, receipts = [], []
    for request, key in zip(requests, keys, strict=True):
        seat = seats.get(request.seat)
        if seat is None or seat.revoked:
            answer = answers.NO_SEAT
        elif receipt := known.get(key):
            same = receipt.digest in (request.digest, _ANY_COMMAND)
            answer = Answer(receipt.status, receipt.body) if same else answers.KEY_REUSED
        else:
            answer = _decide(engine, seat, request, now)
            if key and answer is not answers.BROKEN:
                known[key] = Receipt(key, request.digest, answer.status, answer.body)
                receipts.append(known[key])
        given.append(answer)
    tx.keep_receipts(receipts)
    return given


def cancel(tx: Transaction, seat: Seat, key: str) -> Answer:
    """The answer that the command with this key got. If it has yet to arrive, it never will act."""
    key = answers.receipt_key(seat.id, key)
    if receipt := tx.receipts([key]).get(key):
        return Answer(receipt.status, receipt.body)
    tx.keep_receipts([Receipt(key, _ANY_COMMAND, answers.CANCELLED.status, answers.CANCELLED.body)])
    return answers.CANCELLED


def sender(seat: Seat) -> Sender:
    return Sender(seat.viewer, seat.id, seat.name)


def _decide(engine: Engine, seat: Seat, request: Request, now: int) -> Answer:
    head = engine.progress.head
    try:
        if request.playing:
            engine.advance(now)
            if engine.system.playing(engine.state, seat.character) not in (request.playing, None):
                raise Refusal("other_character", "", _OTHER_CHARACTER)
        engine.apply(request.command, sender(seat), now)
    except Refusal as refusal:
        return answers.refused(refusal)
    except Exception:
        logging.getLogger("dustup").exception("A command failed in game %s", seat.game)
        engine.rewind(head)
        return answers.BROKEN
    return answers.DONE
