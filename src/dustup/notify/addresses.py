"""What players and GMs can type as an address. None of it chooses a host to connect to."""

import re

from dustup.errors import BadInput

MAIL, DISCORD = "email", "discord"  # the names of a seat's note and a game's

_MAILBOX = re.compile(
    r"[A-Za-z0-9][\w.+'-]{0,63}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}", re.A
)
_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/"
    r"(\d{1,30}/[\w-]{1,200})/?",
    re.A,
)


def mailbox(typed: str) -> str:
    if not _MAILBOX.fullmatch(typed):
        raise BadInput("That is not one mail address. Write it like name@example.org.")
    return typed


def webhook(typed: str) -> str:
    """Only "ID/TOKEN" is kept."""
    if not (found := _WEBHOOK.fullmatch(typed)):
        raise BadInput(
            "That is not a Discord webhook. Copy it from the channel's Integrations page: "
            "it begins https://discord.com/api/webhooks/"
        )
    return found[1]
