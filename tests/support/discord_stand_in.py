"""Discord's API and gateway on loopback, for the real library to talk to."""

import asyncio
import json
import threading
import time
from contextlib import suppress
from email.utils import formatdate

from aiohttp import web

from tests.support.discord_world import (
    CONTENT_INTENT,
    MEMBERS_INTENT,
    NONCES_LAST,
    Refused,
    Thread,
    World,
    moment,
)

TOKEN = "stand-in.for-a.token"
BUCKET, WINDOW = 50, 0.02  # requests to one route and channel, in this many seconds
_PRIVILEGED = {1 << 1: MEMBERS_INTENT, 1 << 15: CONTENT_INTENT}
_ROUTES = []


def route(method, path):
    return lambda handler: _ROUTES.append((method, path, handler)) or handler


def _valid(condition):
    if not condition:
        raise Refused(400, 50035, "Invalid Form Body")


class StandIn(World):
    """From another thread, change it through `act`. A request that is wrong lands in `mistakes`."""

    def __init__(self):
        super().__init__()
        self.token, self.mistakes, self.exchanges = TOKEN, [], None
        self.mishap = lambda method, path: None  # can give "429", "dropped", "lost" or "502"
        self.requests = self.sessions = 0
        self._sockets, self._buckets = {}, {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._wait(self._start())

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    def act(self, function, *arguments, **options):
        async def call():
            return function(*arguments, **options)

        return self._wait(call())

    async def _start(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/", self._gateway)
        app.router.add_get("/files/{thread}/{id}", self._file)
        for method, path, handler in _ROUTES:
            app.router.add_route(method, f"/api/v10{path}", self._endpoint(path, handler))
        app.router.add_route("*", "/{other:.+}", self._endpoint("", StandIn._unknown))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.api = f"{self.url}/api/v10"

    def stop(self):
        self._wait(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    # The gateway. It replays nothing on a resume, so whatever was missed must be fetched.

    async def _gateway(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                op, data = frame.json()["op"], frame.json()["d"]
                if op == 1:
                    await socket.send_json({"op": 11})
                elif data["token"] != self.token:
                    await socket.close(code=4004)
                elif op == 6:
                    self._sockets[socket] = data["seq"]
                    self._dispatch(socket, "RESUMED", {})
                elif any(
                    data["intents"] & i and not self.flags & f for i, f in _PRIVILEGED.items()
                ):
                    await socket.close(code=4014)
                else:
                    self._sockets[socket], self.sessions = 0, self.sessions + 1
                    ready = {"v": 10, "user": self.user_json(self.bot), "session_id": "session"}
                    ready |= {"guilds": [], "resume_gateway_url": f"ws{self.url[4:]}/"}
                    self._dispatch(socket, "READY", ready)
        self._sockets.pop(socket, None)
        return socket

    def _dispatch(self, socket, event, data):
        async def send(frame):
            with suppress(ConnectionError):
                await socket.send_json(frame)

        self._sockets[socket] += 1
        self._loop.create_task(send({"op": 0, "t": event, "s": self._sockets[socket], "d": data}))

    def announce(self, event, data):
        for socket in self._sockets:
            self._dispatch(socket, event, data)

    @property
    def connected(self):
        return len(self._sockets)

    def hang_up(self, code=4000):
        for socket in list(self._sockets):
            del self._sockets[socket]
            self._loop.create_task(socket.close(code=code))

    def reset_token(self):
        self.token += "-new"
        self.hang_up(4004)

    # The API

    async def _file(self, request):
        thread, id_ = self.threads[int(request.match_info["thread"])], int(request.match_info["id"])
        return web.Response(
            body=next(m.files[id_][1] for m in thread.messages.values() if id_ in m.files)
        )

    def _endpoint(self, path, handler):
        async def answer(request):
            self.requests += 1
            body, mishap = await _body(request), self.mishap(request.method, path)
            left, wait = self._take(request.method, path, request.match_info.get("channel"))
            headers = {"Date": formatdate(self.now() / 1000, usegmt=True), "Via": "1.1 google"}
            headers |= {"X-RateLimit-Bucket": f"{request.method}{path}"}
            headers |= {
                "X-RateLimit-Limit": str(BUCKET),
                "X-RateLimit-Remaining": str(max(left, 0)),
            }
            headers |= {"X-RateLimit-Reset-After": f"{wait:.3f}"}
            if left < 0 or mishap == "429":
                status, data = 429, {"message": "You are being rate limited.", "code": 0}
                data |= {"retry_after": wait, "global": False}
            elif mishap != "dropped":
                status, data = self._carry_out(request, handler, body)
            if mishap in ("dropped", "lost"):
                request.transport and request.transport.abort()
                return web.Response()
            if mishap == "502":  # although it was carried out
                return web.Response(status=502, text="Bad Gateway")
            if self.exchanges is not None:
                self.exchanges.append((request.method, path, {**request.query}, body, status, data))
            if data is None:
                return web.Response(status=204, headers=headers)
            headers["Content-Type"] = "application/json"
            return web.Response(status=status, body=json.dumps(data).encode(), headers=headers)

        return answer

    def _take(self, *key):
        now = time.monotonic()
        left, until = self._buckets.get(key, (0, 0))
        self._buckets[key] = (left - 1, until) if now < until else (BUCKET - 1, now + WINDOW)
        return self._buckets[key][0], self._buckets[key][1] - now

    def _carry_out(self, request, handler, body):
        try:
            if request.headers.get("Authorization") != f"Bot {self.token}":
                raise Refused(401, 0, "401: Unauthorized")
            ids = {k: int(v) if v.isdigit() else v for k, v in request.match_info.items()}
            if "guild" in ids and (ids.pop("guild") != self.guild or self.bot not in self.members):
                raise Refused(404, 10004, "Unknown Guild")
            data = handler(self, body or request.query, **ids)
        except Refused as error:
            if error.code in (50035, 50006):
                self.mistakes.append((request.method, request.path, body))
            return error.status, {"code": error.code, "message": str(error)}
        made = request.method == "POST" and not request.path.endswith("/messages")
        return 204 if data is None else 201 if made else 200, data

    def _unknown(self, _query, other):
        _valid(False)

    @route("GET", "/users/@me")
    def _me(self, _query):
        return self.user_json(self.bot) | {"mfa_enabled": False, "locale": "en-US"}

    @route("GET", "/oauth2/applications/@me")
    def _application(self, _query):
        unset = "icon type interactions_endpoint_url role_connections_verification_url team"
        counts = "guild", "user_install", "user_authorization"
        return (
            dict.fromkeys(unset.split())
            | {f"approximate_{each}_count": 0 for each in counts}
            | {"id": str(self.bot), "name": "dustup", "description": "", "verify_key": ""}
            | {"flags": self.flags, "flags_new": str(self.flags), "explicit_content_filter": 0}
            | {"bot_public": True, "bot_require_code_grant": False, "redirect_uris": []}
            | {"owner": self.user_json(self.owner), "eligible_oauth2_scopes": []}
        )

    @route("GET", "/users/@me/guilds")
    def _guilds(self, _query):
        if self.bot not in self.members:
            return []
        listed = {name: self.guild_json()[name] for name in ("id", "name", "icon", "banner")}
        return [
            listed | {"owner": False, "permissions": str(self.rights(self.bot)), "features": []}
        ]

    @route("GET", "/guilds/{guild}")
    def _guild(self, _query):
        return self.guild_json()

    def _require_members_intent(self):
        if not self.flags & MEMBERS_INTENT:
            raise Refused(403, 50001, "Missing Access")

    @route("GET", "/guilds/{guild}/members")
    def _members(self, query):
        self._require_members_intent()
        later = [user for user in sorted(self.members) if user > int(query.get("after", 0))]
        return [self.member_json(user) for user in later[: int(query.get("limit", 1))]]

    @route("GET", "/guilds/{guild}/members/{user}")
    def _member(self, _query, user):
        if user not in self.members:
            raise Refused(404, 10007, "Unknown Member")
        return self.member_json(user)

    @route("GET", "/guilds/{guild}/channels")
    def _channels(self, _query):
        return list(self.channels.values())

    @route("POST", "/guilds/{guild}/channels")
    def _new_channel(self, body):
        self.require(self.bot, None, "manage_channels")
        _valid(0 < len(body["name"]) <= 100 and body["type"] == 0)
        overwrites = [
            {"type": each["type"]} | {name: str(each[name]) for name in ("id", "allow", "deny")}
            for each in body["permission_overwrites"]
        ]
        if any((int(o["allow"]) | int(o["deny"])) & ~self.rights(self.bot) for o in overwrites):
            raise Refused(403, 50013, "Missing Permissions")
        made = {"id": str(id_ := self.new_id()), "type": 0, "flags": 0, "position": 0}
        made |= {"guild_id": str(self.guild), "name": body["name"], "topic": body["topic"]}
        self.channels[id_] = made | {"permission_overwrites": overwrites}
        return self.channels[id_]

    @route("GET", "/guilds/{guild}/threads/active")
    def _active(self, _query):
        active = [self.thread_json(each) for each in self.threads.values() if not each.archived]
        return {"threads": active, "members": [], "has_more": False}

    @route("GET", "/channels/{channel}")
    def _channel(self, _query, channel):
        if channel in self.channels:
            self.require(self.bot, channel)
            return self.channels[channel]
        return self.thread_json(self.thread(channel, self.bot))

    @route("PATCH", "/channels/{channel}")
    def _edit_thread(self, body, channel):
        stays = body.get("archived", True)
        thread = self.thread(channel, self.bot, "manage_threads", active=stays)
        _valid(body.keys() <= {"name", "archived", "locked"} and len(body.get("name", "")) <= 100)
        vars(thread).update(body)
        return self.thread_json(thread)

    @route("POST", "/channels/{channel}/threads")
    def _new_thread(self, body, channel):
        if channel not in self.channels:
            raise Refused(404, 10003, "Unknown Channel")
        self.require(self.bot, channel, "create_private_threads")
        _valid(body["type"] == 12 and 0 < len(body["name"]) <= 100)
        thread = Thread(self.new_id(), body["name"], channel, body["invitable"], {self.bot})
        self.threads[thread.id] = thread
        return self.thread_json(thread)

    @route("GET", "/channels/{channel}/thread-members")
    def _thread_members(self, _query, channel):
        self._require_members_intent()
        about = {"id": str(channel), "join_timestamp": moment(channel), "flags": 0}
        return [about | {"user_id": str(user)} for user in self.thread(channel, self.bot).members]

    @route("PUT", "/channels/{channel}/thread-members/{user}")
    def _add_member(self, _query, channel, user):
        thread = self.thread(channel, self.bot, "send_messages_in_threads", active=True)
        self.require(user, thread.parent)
        self.set_member(thread, user, self.bot, present=True)

    @route("DELETE", "/channels/{channel}/thread-members/{user}")
    def _remove_member(self, _query, channel, user):
        self.set_member(self.thread(channel, self.bot, active=True), user, self.bot, present=False)

    @route("GET", "/channels/{channel}/messages")
    def _history(self, query, channel):
        thread, limit = self.thread(channel, self.bot), int(query["limit"])
        _valid(0 < limit <= 100)
        if not self.may(self.bot, thread.parent, "read_message_history"):
            return []
        after = int(query["after"])
        later = [each for id_, each in thread.messages.items() if id_ > after][:limit]
        return [self.message_json(each) for each in reversed(later)]

    @route("POST", "/channels/{channel}/messages")
    def _send(self, body, channel):
        thread, nonce = self.thread(channel, self.bot), body.get("nonce", "")
        _valid(len(nonce) <= 25 and len(body.get("allowed_mentions", {}).get("users", ())) <= 100)
        earlier, when = self.nonces.get(nonce, (None, 0))
        if body.get("enforce_nonce") and self.now() - when < NONCES_LAST:
            return self.message_json(earlier) | {"nonce": nonce}
        text, files = body.get("content") or "", body.get("files", ())
        if not (text.strip() or files):
            raise Refused(400, 50006, "Cannot send an empty message")
        sent = self.say(self.bot, thread, text, files, allowed=body.get("allowed_mentions"))
        self.nonces[nonce] = sent, self.now()
        return self.message_json(sent) | {"nonce": nonce}

    def _message(self, channel, id_, *rights, active=True):
        thread = self.thread(channel, self.bot, *rights, active=active)
        if id_ not in thread.messages:
            raise Refused(404, 10008, "Unknown Message")
        return thread.messages[id_]

    @route("PATCH", "/channels/{channel}/messages/{id_}")
    def _edit(self, body, channel, id_):
        message = self._message(channel, id_)
        _valid(message.author == self.bot and 0 < len(body["content"]) <= 2_000)
        message.text = body["content"]
        return self.message_json(message)

    @route("DELETE", "/channels/{channel}/messages/{id_}")
    def _delete(self, _query, channel, id_):
        message = self._message(channel, id_, active=False)
        if message.author != self.bot:
            self.require(self.bot, message.thread.parent, "manage_messages")
        del message.thread.messages[id_]

    @route("PUT", "/channels/{channel}/messages/{id_}/reactions/{emoji}/@me")
    def _react(self, _query, channel, id_, emoji):
        self._message(channel, id_, "add_reactions", "read_message_history").reactions.add(emoji)


async def _body(request):
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None
    form = await request.post()
    files = []
    for name, part in form.items():
        if name.startswith("files["):
            with part.file:
                files.append((part.filename, part.file.read()))
    return json.loads(form["payload_json"]) | {"files": files}
