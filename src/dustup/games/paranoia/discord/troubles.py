"""What can stop the bridge, each with what the GM should click."""

from dustup.core.names import listed
from dustup.errors import BadInput


class Trouble(BadInput):
    """The bridge cannot go on until it is put right."""


_NEW_TOKEN = (
    "In Discord's developer portal, open your application, click Bot and then Reset Token, and "
    "paste the new token on dustup's Discord page."
)
BAD_TOKEN = f"Discord does not accept the bot's token. {_NEW_TOKEN}"
NO_TOKEN = f"This game is played in Discord, but this computer has no token for it. {_NEW_TOKEN}"
UNREACHABLE = (
    "Discord cannot be reached. Check that this computer is online, and then click Try again on "
    "dustup's Discord page."
)
NOT_INVITED = (
    "The bot is not in the game's Discord server. Click Invite the bot on dustup's Discord page."
)
RESTORED = (
    "This game was restored from a backup, so Discord is waiting. Check who plays whom on dustup's "
    "Discord page, and click Carry on in new threads."
)
UNSAVED = "What is typed in Discord cannot be saved just now, and will count once it can."
BROKEN = (
    "dustup failed while talking to Discord, and has written the cause in its log. Click Try again "
    "on dustup's Discord page."
)


def intents_off(names: list[str]) -> str:
    return (
        "The bot cannot follow the game yet. In Discord's developer portal, open your application, "
        f"click Bot, turn on {listed(names)}, and click Save Changes."
    )


def bot_lacks(rights: list[str]) -> str:
    return (
        f"The bot lacks {listed(rights)} in Discord. Click Invite the bot on dustup's Discord "
        "page, and leave every box ticked. If that does not help, right-click the game's channel, "
        "click Edit Channel and then Permissions, and allow it there."
    )


def moderator(member: str, character: str) -> str:
    return (
        f"{member} could read every private thread, so cannot play {character} in Discord. In "
        "Server Settings, click Members, and take away their roles that have Administrator or "
        "Manage Threads. Or choose Plays on the pages for them, as the server's owner must."
    )


def shut_out(member: str, character: str) -> str:
    return (
        f"{member}, who plays {character}, cannot read or write in the game's channel. Right-click "
        "it, click Edit Channel and then Permissions, and allow them View Channel, Read Message "
        "History and Send Messages in Threads."
    )


def absent(character: str) -> str:
    return (
        f"Whoever played {character} has left the Discord server. Invite them back, or choose "
        "another member on dustup's Discord page and click Save the players."
    )


def unseated(character: str) -> str:
    return (
        f"{character} has a new link, so nobody plays them in Discord now. Choose their member on "
        "dustup's Discord page, and click Save the players."
    )


def deleted(what: str) -> str:
    return (
        f"{what} was deleted in Discord. Click Carry on in new threads on dustup's Discord page, "
        "and the story so far is sent again."
    )
