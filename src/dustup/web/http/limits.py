"""A bound on everything that a client can send or hold."""

import threading
import time

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

MAX_BODY = 256 * 1024
MAX_GM_BODY = 3 * 1024 * 1024  # the longest handout, in any script and however it is escaped
MAX_UPLOAD = 24 * 1024 * 1024
MAX_GMS_UPLOAD = 124 * 1024 * 1024  # tables and pictures
MAX_BACKUP = 512 * 1024 * 1024
SILENCE = 30.0  # seconds in the middle of a request, or before a connection's first
MAX_HEAD = 32 * 1024  # a request's address and headers
MAX_NESTING = 16
MAX_STREAMS = 16  # for one seat
MAX_KEY = 255  # characters in an Idempotency-Key
RATE = 50.0  # requests a second for one seat, with ten seconds' worth in hand
WRONG_CODES = (0.5, 60)  # a second and in hand, for one address
WRONG_TAGS = (0.2, 20)  # a second and in hand, for one seat
SUSPICIOUS = 10  # wrong codes still in hand, below which the GMs are told
ALERTS = (1 / 600, 1)  # a second and in hand, about one seat
TEST_NOTICES = (1 / 60, 5)  # a second and in hand, for one seat
_MAX_BUCKETS = 10_000


class Buckets:
    """A token bucket for each key. Any thread may use it."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._levels: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, key: str, message: str) -> None:
        """Raises a 429 if the bucket is empty."""
        with self._lock:
            if (level := self._level(key)) < 1:
                wait = int((1 - level) / self._rate) + 1
                raise HTTPException(429, message, {"Retry-After": str(wait)})
            self._set(key, level - 1)

    def left(self, key: str) -> float:
        return self._level(key)

    def give_back(self, key: str) -> None:
        with self._lock:
            self._set(key, self._level(key) + 1)

    def _level(self, key: str) -> float:
        level, then = self._levels.get(key, (self._burst, 0.0))
        return min(self._burst, level + (time.monotonic() - then) * self._rate)

    def _set(self, key: str, level: float) -> None:
        self._levels.pop(key, None)
        self._levels[key] = level, time.monotonic()
        if len(self._levels) > _MAX_BUCKETS:
            del self._levels[next(iter(self._levels))]


def limited(request: Request, most: int) -> Request:
    """The same request, whose body raises a 413 once it is longer than this."""
    stated, seen = request.headers.get("content-length", ""), 0
    too_big = HTTPException(413, f"This is too big: the limit is {most // 1024:,} kB.")
    if stated.isdecimal() and int(stated[:20]) > most:
        raise too_big

    async def receive() -> Message:
        nonlocal seen
        message = await request.receive()
        if (seen := seen + len(message.get("body", b""))) > most:
            raise too_big
        return message

    return Request(request.scope, receive)


async def read_body(request: Request, most: int = MAX_BODY) -> bytes:
    return await limited(request, most).body()


def too_deep(data: object, depth: int = 0) -> bool:
    inside = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return depth > MAX_NESTING or any(too_deep(each, depth + 1) for each in inside)
