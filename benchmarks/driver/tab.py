"""One seat's browser, which does what the pages' script does: load, follow, and send forms.

It has the styles and the script in its cache, and it draws nothing. It reports all that a page
offers as seen, as if its screen were tall enough for the whole page.
"""

import asyncio
import html
import json
import re
import secrets
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks.driver import markup
from benchmarks.driver.wire import HOST, Client, Failed, Stream, request

SEEN_DELAY = 0.3  # seconds, as in the script
_EVENT = re.compile(rb'^data: (".*)', re.MULTILINE)
# Some versions leave a bare `data-stream` to the script, which asks for only the changed parts.
_BARE_QUERY = b"live=parts"
_PART = re.compile(rb"<!--(?:same ([\w-]+)-->|part ([\w-]+)-->(.*?)<!--end-->)")


class Form(NamedTuple):
    action: str
    stays: bool
    fields: dict[str, str]  # with the first choice of each list
    given: dict


def _form(action, attributes, inside):
    pairs = markup.HIDDEN.findall(inside) + markup.SELECT.findall(inside)
    fields = {name: html.unescape(value) for name, value in pairs}
    return Form(action, "data-stay" in attributes, fields, json.loads(fields["_given"]))


class _Drawings(Stream):
    def __init__(self, tab):
        super().__init__(tab.traffic, watched=False)
        self.tab, self.parts = tab, {}

    def _part(self, found):
        same, name, fresh = found.groups()
        if not same:
            self.parts[name] = fresh
        return self.parts[same or name]

    def deliver(self, value):
        self.tab.draw(_PART.sub(self._part, self.latest))
        super().deliver(value)


class Tab:
    def __init__(self, server, traffic, tag="", name=""):
        self.port, self.traffic, self.tag, self.name = server.port, traffic, tag, name
        self.cookies, self.stream, self.home = {}, None, ""
        self.shown = b""  # a page as it was loaded, or the latest event of its stream
        self._waiting, self._reporting = [], None
        self._connection = asyncio.Lock()

    def draw(self, shown):
        self.show(shown)
        if b"data-tokens" in shown and not self._reporting:
            self._reporting = asyncio.create_task(self._report_seen())

    async def _report_seen(self):
        action, csrf, tokens = markup.SHOWN.search(self.page).groups()
        await asyncio.sleep(SEEN_DELAY)
        if not self.client.transport.is_closing():  # or the evening is over
            seen = " ".join(json.loads(html.unescape(tokens)))
            await self.post(action, {"_csrf": csrf, "seen": seen})
        self._reporting = None

    def show(self, shown):
        self.shown = shown
        for test, future in self._waiting:
            if not future.done() and test(shown):
                future.set_result(perf_counter())
        self._waiting = [each for each in self._waiting if not each[1].done()]

    def until(self, test):
        """Gives the time at which the page first passes this test."""
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((test, future))
        self.show(self.shown)
        return future

    def sees(self, text):
        wanted = text.encode()
        return self.until(lambda shown: wanted in shown)

    @property
    def page(self):
        events = _EVENT.findall(self.shown)
        return json.loads(events[-1]) if events else self.shown.decode()

    def forms(self, *commands, having=""):
        found = (_form(*it.groups()) for it in markup.FORM.finditer(self.page) if having in it[0])
        return [form for form in found if form.given.get("do", "") in commands]

    def form(self, command, having=""):
        if not (found := self.forms(command, having=having)):
            raise Failed(f"{self.name}'s page has no form for '{command}'.")
        return found[0]

    def _request(self, method, path, headers=(), body=b""):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Host": f"{HOST}:{self.port}", "Cookie": cookie, **dict(headers)}
        return request(method, path, headers, body)

    async def _fetch(self, message):
        async with self._connection:
            answer = await self.client.send(message)
        cookies = (each.partition(";")[0].partition("=") for each in answer.all(b"set-cookie"))
        self.cookies |= {name: value for name, _, value in cookies}
        if answer.status not in (200, 303):
            raise Failed(f"{message[:60]!r} got {answer.status}: {answer.body[-300:]!r}")
        return answer

    async def join(self, token):
        self.client = await Client(self.traffic).connect(self.port)
        link = f"/join/{token}"
        answer = await self._fetch(self._request("GET", link))
        if answer.status == 200:  # earlier releases have no button to press
            answer = await self.post(link, {})
        await self.load(answer.all(b"location")[0])
        self.home = self.path

    async def load(self, path):
        """Gives the time at which the page had come. Its stream is open afterwards."""
        while (answer := await self._fetch(self._request("GET", path))).status == 303:
            path = answer.all(b"location")[0]
        loaded, self.path = perf_counter(), path
        if self.stream:
            self.stream.close()
        self.draw(answer.body)
        if live := markup.STREAM.search(answer.body):
            query = html.unescape((_BARE_QUERY if live[1] is None else live[1]).decode())
            address = f"{path}{'?&'['?' in path]}{query}" if query else path
            self.stream = await _Drawings(self).connect(self.port)
            await self.stream.open(self._request("GET", address, {"Accept": "text/event-stream"}))
        return loaded

    async def post(self, action, fields):
        headers = {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return await self._fetch(self._request("POST", action, headers, urlencode(fields).encode()))

    async def send(self, form, **typed):
        await self.post(form.action, form.fields | typed | {"_nonce": secrets.token_hex(16)})
        if not form.stays:
            await self.load(form.fields["_back"])
