"""The same crowd as `ours`, posting the pages' forms and reading the pages' streams.

Each page is loaded once, before the measuring: the loads that follow a scan are not counted.
"""

import json
import re
import secrets
from urllib.parse import urlencode

from load import ours
from load.wire import Failed, request

_CSRF = re.compile(rb'name="_csrf" value="(\w+)"')
_TURN = re.compile(rb"turn&#34;:(\d+|&#34;[\w.-]+&#34;)")


class BrowserCrowd(ours.Crowd):
    path = "pages"

    def __init__(self, server, game):
        super().__init__(server, game)
        self.cookies, self.homes, self.csrf = {}, {}, {}

    def headers(self, seat):
        return {"Host": self.host, "Cookie": self.cookies[seat.token]}

    async def sit_down(self, seat):
        client = await self.client()
        joined = await client.send(request("GET", f"/join/{seat.token}", {"Host": self.host}))
        cookies = (cookie.partition(";")[0] for cookie in joined.all(b"set-cookie"))
        self.cookies[seat.token] = "; ".join(cookies)
        self.homes[seat.token] = home = joined.all(b"location")[0]
        # A player's page has no form until a tag has been scanned.
        other = self.seats[1] if seat is self.seats[0] else self.seats[0]
        first = home if seat is self.gm else f"{home}?tag={other.tag}"
        page = await client.send(request("GET", first, self.headers(seat)))
        client.close()
        if not (found := _CSRF.search(page.body)):
            raise Failed(f"A seat's page has no form. Its status is {page.status}.")
        self.csrf[seat.token] = found[1].decode()
        await self.listen(seat)

    def stream_request(self, seat):
        return request("GET", f"{self.homes[seat.token]}?live=parts", self.headers(seat))

    def command_request(self, seat, command):
        home = self.homes[seat.token]
        if command["do"] != "attack":
            # A fight's forms name the turn that they were drawn for.
            if not (turn := _TURN.search(seat.stream.latest)):
                raise Failed("A fighter's page offers no move.")
            command = command | {"turn": json.loads(turn[1].replace(b"&#34;", b'"'))}
        form = {
            "_csrf": self.csrf[seat.token],
            "_nonce": secrets.token_hex(16),
            "_back": home,
            "_given": json.dumps(command),
        }
        headers = self.headers(seat) | {
            "Accept": "application/json",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return request("POST", f"{home}do", headers, urlencode(form).encode())
