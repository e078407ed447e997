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
            same = receipt.digest == request.digest
            answer = Answer(receipt.status, receipt.body) if same else answers.KEY_REUSED
        else:
            answer = _decide(engine, seat, request, now)
            if key and answer is not answers.BROKEN:
                known[key] = Receipt(key, request.digest, answer.status, answer.body)
                receipts.append(known[key])
        given.append(answer)
    tx.keep_receipts(receipts)
    return given


def sender(seat: Seat) -> Sender:
    return Sender(seat.viewer, seat.id, seat.name)


def _decide(engine: Engine, seat: Seat, request: Request, now: int) -> Answer:
    head = engine.progress.head
    try:
        engine.apply(request.command, sender(seat), now)
    except Refusal as refusal:
        return answers.refused(refusal)
    except Exception:
        logging.getLogger("dustup").exception("A command failed in game %s", seat.game)
        engine.rewind(head)
        return answers.BROKEN
    return answers.DONE
