"""What players and GMs can type as an address. None of it chooses a host to connect to."""

import re

from dustup.errors import BadInput

# Some mail servers read % and ! as a route to another host, so those are left out.
_MAILBOX = re.compile(
    r"(?=.{1,64}@)[\w+'&=#$~-]+(?:\.[\w+'&=#$~-]+)*"
    r"@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z][A-Za-z0-9-]{1,62}",
    re.A,
)
_DISCORD = r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com"
_WEBHOOK = re.compile(
    _DISCORD + r"/api/(?:v\d+/)?webhooks/(\d{1,30}/[\w-]{1,200})/?"
    r"(?:\?(?:(?:thread_id=(\d{1,30})|wait=\w+)(?:&|$))*)?",
    re.A,
)
_THREAD = re.compile(
    rf"(?:{_DISCORD}/channels/\d+/(?:\d+/threads/)?)?(\d{{1,30}})(?:/\d+)?/?", re.A
)


def mailbox(typed: str) -> str:
    if not typed.isascii():
        raise BadInput("Mail can go only to an address without accents or curly apostrophes.")
    if not _MAILBOX.fullmatch(typed):
        raise BadInput("That is not one mail address. Write it like name@example.org.")
    return typed


def webhook(typed: str, thread: str = "") -> str:
    """Only "ID/TOKEN" is kept, with "?thread_id=ID" if it or `thread` names a thread."""
    if not (found := _WEBHOOK.fullmatch(typed)):
        raise BadInput(
            "That is not a Discord webhook. Copy it from the channel's Integrations page: "
            "it begins https://discord.com/api/webhooks/"
        )
    return in_thread(found[1], thread or found[2] or "")


def in_thread(kept: str, thread: str) -> str:
    """A kept webhook, aimed at the thread with this link or id."""
    if not thread:
        return kept
    if not (found := _THREAD.fullmatch(thread)):
        raise BadInput(
            "That is not a link to a Discord thread. Choose Copy Link in the thread's menu: "
            "it begins https://discord.com/channels/"
        )
    return f"{kept.partition('?')[0]}?thread_id={found[1]}"
