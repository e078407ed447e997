"""One try at one message to a Discord webhook."""

from email.message import Message
from http.client import HTTPException
from urllib import request

import msgspec

from dustup.notify.addresses import in_thread
from dustup.notify.delivery import TIMEOUT, Undelivered, tls_context

API = "https://discord.com/api/v10/webhooks"
LIMIT = 2_000  # UTF-16 units in a message

_NEEDS_THREAD = 220_001
_NO_THREAD = "The thread was deleted, or is not in this webhook's channel."
_NEEDS_TAG = (
    "This forum wants a tag on every post. Make a post there yourself, and paste the webhook "
    "together with that post's link."
)
_DEAD_ENDS = {10_003: _NO_THREAD, 40_067: _NEEDS_TAG, 160_005: "The thread is locked."}
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (dustup, 1)"}


class _Reply(msgspec.Struct):
    channel_id: str = ""
    code: int = 0
    message: str = ""
    retry_after: float = 0


def harmless(text: str) -> str:
    """No @everyone, no mention of a person or role, and no link that hides its address."""
    return text.replace("@", "@\u200b").replace("](", "]\u200b(")


def send(api: str, webhook: str, title: str, text: str, link: str) -> str:
    """Gives the webhook to use next time: in a forum, the first message opens a post for the rest.

    Raises `Undelivered`.
    """
    end = f"\n{link}" if link else ""
    content = _cut(harmless(f"{title}: {text}"), LIMIT - len(end)) + end
    message = {"content": content, "allowed_mentions": {"parse": []}}
    # Without `wait`, Discord reports success for a message that it did not save.
    url = f"{api}/{webhook}{'&' if '?' in webhook else '?'}wait=true"
    status, reply = _post(url, message)
    if reply.code == _NEEDS_THREAD and "?" not in webhook:
        status, reply = _post(url, message | {"thread_name": _cut(" ".join(title.split()), 100)})
        webhook = in_thread(webhook, reply.channel_id)
    if not 200 <= status < 300:
        raise _refused(status, reply)
    return webhook


def _cut(text: str, room: int) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * room:
        return text
    return units[: 2 * room - 2].decode("utf-16-le", "ignore") + "…"


def _post(url: str, message: object) -> tuple[int, _Reply]:
    opener = request.OpenerDirector()  # unlike the usual one, it follows no redirect
    secure = request.HTTPSHandler(context=tls_context())
    for handler in request.ProxyHandler(), request.HTTPHandler(), secure:
        opener.add_handler(handler)
    asked = request.Request(url, msgspec.json.encode(message), _HEADERS)
    try:
        with opener.open(asked, timeout=TIMEOUT) as response:
            return response.status, _reply(response.read(100_000), response.headers)
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise Undelivered(f"Discord could not be reached: {reason}") from error


def _reply(body: bytes, headers: Message) -> _Reply:
    try:
        reply = msgspec.json.decode(body, type=_Reply)
    except msgspec.DecodeError:
        reply = _Reply()
    if (pause := headers.get("Retry-After", "")).replace(".", "", 1).isdecimal():
        reply.retry_after = max(reply.retry_after, float(pause))
    return reply


def _refused(status: int, reply: _Reply) -> Undelivered:
    said = f"It said: {status} {reply.message[:200]}".strip()
    if status == 429:
        return Undelivered("Discord asked for a pause between messages.", wait=reply.retry_after)
    if reply.code in _DEAD_ENDS:
        return Undelivered(_DEAD_ENDS[reply.code], "turn off")
    if status in (401, 404):
        return Undelivered("The webhook was deleted, or was not copied whole.", "turn off")
    if status == 403 and reply.code:  # without a code, it is a proxy that refuses
        return Undelivered(f"Discord does not let this webhook post there. {said}", "turn off")
    if status == 400:
        return Undelivered(f"Discord refused the message. {said}", "give up")
    return Undelivered(f"Discord cannot take the message just now. {said}")
