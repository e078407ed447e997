"""Bare connections to a server on loopback.

A client library would cost more for each message than the servers do, and the driver shares its
two cores with them. So these find where a message ends, and parse nothing else.
"""

import asyncio
import re
from dataclasses import dataclass
from time import perf_counter

import httptools

HOST = "127.0.0.1"
UPDATE = re.compile(rb'data: [{"]')  # a view or a page; anything else is a heartbeat


class Failed(Exception):
    """A server did something that makes the figures worthless."""


@dataclass
class Traffic:
    # Updates that no command was waiting for. Each could be taken for the next command's.
    strays: int = 0


class Line(asyncio.Protocol):
    """A connection on which one thing at a time is waited for."""

    def __init__(self, traffic):
        self.traffic = traffic
        self.waiter = None

    async def connect(self, port):
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        return self

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, exc):
        if self.waiter and not self.waiter.done():
            self.waiter.set_exception(Failed("The server closed a connection."))

    def data_received(self, data):
        self.read(data)

    def write(self, data):
        self.transport.write(data)

    def expect(self):
        self.waiter = asyncio.get_running_loop().create_future()
        return self.waiter

    def deliver(self, value):
        waiter, self.waiter = self.waiter, None
        if waiter and not waiter.done():
            waiter.set_result(value)

    def close(self):
        self.transport.abort()


def request(method, path, headers, body=b""):
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    if body:
        lines.append(f"Content-Length: {len(body)}")
    return "\r\n".join([*lines, "", ""]).encode() + body


class HttpLine(Line):
    def __init__(self, traffic):
        super().__init__(traffic)
        self.parser = httptools.HttpResponseParser(self)
        self.read = self.parser.feed_data


@dataclass
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    def all(self, name):
        return [value.decode() for key, value in self.headers if key.lower() == name]


class Client(HttpLine):
    """A kept-alive connection for requests."""

    def send(self, message):
        self.headers, self.body = [], b""
        self.write(message)
        return self.expect()

    def on_header(self, name, value):
        self.headers.append((name, value))

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        self.deliver(Answer(self.parser.get_status_code(), self.headers, self.body))


class Stream(HttpLine):
    """Server-sent events. `expect` gives the time at which the next update is complete."""

    def __init__(self, traffic, watched=True):
        super().__init__(traffic)
        self.watched = watched
        self.pending = bytearray()
        self.latest = b""

    def open(self, message):
        self.write(message)
        return self.expect()

    def on_headers_complete(self):
        if (status := self.parser.get_status_code()) != 200:
            self.waiter.set_exception(Failed(f"A stream was refused with {status}."))

    def on_body(self, body):
        self.pending += body
        if self.pending.endswith(b"\n\n"):
            if UPDATE.search(self.pending):
                self.latest = bytes(self.pending)
                self.traffic.strays += self.watched and self.waiter is None
                self.deliver(perf_counter())
            self.pending.clear()


class Socket(Line):
    """Socket.IO on a WebSocket. `expect` gives the time of the next message with `marker` in it."""

    def __init__(self, traffic):
        super().__init__(traffic)
        self.pending = bytearray()
        self.upgraded = False
        self.marker = b""

    def until(self, marker):
        self.marker = marker
        return self.expect()

    def open(self):
        headers = {
            "Host": HOST,
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": 13,
            "Sec-WebSocket-Key": "A" * 22 + "==",
        }
        self.write(request("GET", "/socket.io/?EIO=4&transport=websocket", headers))
        return self.until(b'"sid"')

    def say(self, text):
        size = len(text)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.write(b"\x81" + length + bytes(4) + text)  # a mask of zeros changes nothing

    def read(self, data):
        pending = self.pending
        pending += data
        at = 0
        if not self.upgraded:
            at = pending.find(b"\r\n\r\n") + 4
            if at < 4:
                return
            self.upgraded = True
        while len(pending) >= at + 2:
            start, size = at + 2, pending[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(pending[at + 2 : start])
            if len(pending) < start + size:
                break
            at = start + size
            if size == 1:
                self.say(b"3")  # Engine.IO's pong
            elif self.waiter and pending.find(self.marker, start, at) >= 0:
                self.deliver(perf_counter())
        del pending[:at]
