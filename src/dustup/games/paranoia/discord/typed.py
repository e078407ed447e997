"""The commands that a player types, and what each means. docs/guides/discord.md lists them."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from dustup.core.names import did_you_mean, fold
from dustup.games.paranoia.discord import wording
from dustup.games.paranoia.rules.views.types import PlayerView

Data = dict[str, Any]


class Mistyped(Exception):
    """Its message gives the right form."""


class Typist(NamedTuple):
    view: PlayerView
    replied_to: str = ""  # the `ref` of the post that their message replies to

    def name(self, typed: str) -> str:
        """A name's first word will do, if it is only one character's."""
        wanted, names = fold(typed), [each.name for each in self.view.cast]
        if wanted in map(fold, [*names, *(each.name for each in self.view.groups)]):
            return typed.strip()
        alike = [name for name in names if re.split(r"[\s-]", fold(name))[0] == wanted]
        return alike[0] if len(alike) == 1 else typed.strip()

    def names(self, typed: str) -> list[str]:
        return [self.name(each) for each in typed.split(",") if fold(each) not in ("gm", "the gm")]


class Form(NamedTuple):
    example: str
    does: str
    pattern: str  # of what follows the command's word
    means: Callable[..., Data | str]  # from the typist and the groups: a command, or a reply


def _declare(_who: Typist, text: str, **roll: Any) -> Data:
    text, *for_gm = re.split(r"(?im)^\s*!?gm\s*:", text, maxsplit=1)
    if _LATER_COMMAND.search(text):
        raise Mistyped(_ONE_AT_A_TIME)
    return {"do": "declare", "text": text.strip(), "gm_text": "".join(for_gm).strip(), **roll}


def _attack(who: Typist, targets: str, weapon: str | None, text: str) -> Data:
    target, *also = map(who.name, targets.split(","))
    held = [each.name for each in who.view.sheet.weapons] or ["Unarmed"]
    if not weapon and len(set(held)) > 1:
        raise Mistyped(f"Say which weapon: `!attack {target} with {held[0]}: I open fire`.")
    return _declare(who, text, attack=target, weapon=(weapon or held[0]).strip(), also=also)


def _as(change: Data) -> Callable[[Typist, str, str], Data]:
    def means(who: Typist, word: str, rest: str) -> Data:
        declaration = _read(who, word.lower(), rest)
        assert isinstance(declaration, dict)
        return declaration | change

    return means


def _post(who: Typist, text: str, **where: Any) -> Data:
    text, *rest = re.split(r"(?im)^[ \t]*!aside[ \t]+([^:\n]+):", text)
    if any(map(_LATER_COMMAND.search, (text, *rest))):
        raise Mistyped(_ONE_AT_A_TIME)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    asides = [{"to": who.names(to), "text": words.strip()} for to, words in pairs]
    return {"do": "post", "text": text.strip(), "asides": asides, **where}


def _in_scene(who: Typist, text: str) -> Data:
    if not who.view.scene:
        raise Mistyped("You are in no scene. To talk out of character: `!ooc Back soon`.")
    return _post(who, text, scene=who.view.scene.id)


def _own_post(who: Typist) -> str:
    if not who.replied_to:
        raise Mistyped("Send this as a reply to the message in which you typed that post or note.")
    return who.replied_to


def _give(who: Typist, thing: str, to: str) -> Data:
    is_weapon = fold(thing) in {fold(each.name) for each in who.view.sheet.weapons}
    return {"do": "give", "weapon" if is_weapon else "gear": thing, "to": who.name(to)}


def _open(who: Typist, label: str) -> Data:
    found = [each.id for each in who.view.sealed if fold(wording.label(each)) == fold(label)]
    if len(found) != 1:
        raise Mistyped("You have no such sealed packet. Copy the command from under its label.")
    return {"do": "open", "handout": found[0]}


def help_text() -> str:
    lines = (f"`{form.example}` {form.does}" for form in FORMS.values())
    return "\n".join([_PLAIN_WORDS, *lines])


_PLAIN_WORDS = (
    "What you type in a scene's thread is a post, and here it is a note to the GM. Type commands "
    "here, where no other player sees them. ✅ means that a message has counted. While the GM's "
    "computer sleeps, messages wait, and then count from when you typed them."
)
_ONE_AT_A_TIME = (
    "A command must begin its message, and a message holds one. For an aside, type `!post I "
    "salute` in your own thread, with a further line such as `!aside Bo: I wink`."
)
_NAME, _WORDS, _NUMBER = r"([^:\n]+?)", r"\s*:\s*(.+)", r"([+-]?[0-9]{1,9})"

FORMS = {
    "declare": Form(
        "!declare I hide",
        "Declares words with no roll. In any declaration, a last line that begins `GM:` is for "
        "the GM alone",
        r":?\s*(.+)",
        _declare,
    ),
    "attack": Form(
        "!attack Bo with Laser: I open fire",
        "Declares an attack. For an area weapon, put commas between the targets",
        rf"{_NAME}(?: with {_NAME})?{_WORDS}",
        _attack,
    ),
    "roll": Form(
        "!roll Stealth: I creep past",
        "Declares a skill roll",
        _NAME + _WORDS,
        lambda who, skill, text: _declare(who, text, skill=skill),
    ),
    "secret": Form(
        "!secret roll Stealth: I admire the wall",
        "Declares an `attack` or a `roll` of which the others see only the words",
        r"!?(attack|roll)\s+(.+)",
        _as({"secret": True}),
    ),
    "spend": Form(
        "!spend -2 on Bo",
        "Spends Perversity to help a roll, or with a minus to hinder it",
        rf"{_NUMBER}\s+(?:on\s+)?{_NAME}",
        lambda who, points, name: {"do": "spend", "points": int(points), "target": who.name(name)},
    ),
    "done": Form("!done", "Says that you have finished spending", "", lambda _: {"do": "done"}),
    "note": Form(
        "!note Bo, Cy: Trust me",
        "Sends a private note, which the GM reads too",
        _NAME + _WORDS,
        lambda who, to, text: _post(who, text, to=who.names(to)),
    ),
    "post": Form(
        "!post I salute",
        "Posts in your scene. A further line such as `!aside Bo: I wink` is for Bo alone",
        "(.+)",
        _in_scene,
    ),
    "ooc": Form(
        "!ooc Back soon",
        "Posts out of character",
        "(.+)",
        lambda who, text: _post(who, text, ooc=True),
    ),
    "edit": Form(
        "!edit I bow",
        "As a reply to your own post or note, rewords it",
        "(.+)",
        lambda who, text: {"do": "edit_post", "post": _own_post(who), "text": text},
    ),
    "withdraw": Form(
        "!withdraw",
        "As a reply to your own post or note, takes it away",
        "",
        lambda who: {"do": "withdraw_post", "post": _own_post(who)},
    ),
    "applaud": Form(
        "!applaud Bo",
        "Applauds a vaporization",
        _NAME,
        lambda who, name: {"do": "applaud", "character": who.name(name)},
    ),
    "use": Form(
        "!use Medkit", "Uses your gear", "(.+)", lambda _, gear: {"do": "use", "gear": gear}
    ),
    "give": Form("!give Medkit to Bo", "Hands over gear or a weapon", f"(.+) to {_NAME}", _give),
    "pay": Form(
        "!pay 10 Credits to Bo",
        "Pays from one of your counters",
        rf"{_NUMBER}\s+(.+) to {_NAME}",
        lambda who, n, field, to: {
            "do": "pay",
            "amount": int(n),
            "field": field,
            "to": who.name(to),
        },
    ),
    "code": Form(
        "!code 7KQ2",
        "Reads the handout that has this code",
        "(.+)",
        lambda _, code: {"do": "read", "code": code},
    ),
    "open": Form(
        "!open 3fa9c1", "Opens the sealed packet that has this label. The GM is told", "(.+)", _open
    ),
    "away": Form(
        "!away 3 in 2",
        "Plans 3 days away, beginning in 2. `!away 3` begins now",
        r"([0-9]{1,9})(?: days?)?(?: in ([0-9]{1,9})(?: days?)?)?",
        lambda _, days, start: {"do": "away", "days": int(days), "starts_in": int(start or 0)},
    ),
    "back": Form("!back", "Ends your absence", "", lambda _: {"do": "away", "days": 0}),
    "standing": Form(
        "!standing declare I take cover",
        "Leaves any declaration to be made when you are away or would forfeit",
        r"!?(declare|attack|roll|secret)\s+(.+)",
        _as({"do": "standing"}),
    ),
    "drop": Form(
        "!drop", "Withdraws your standing declaration", "", lambda _: {"do": "drop_standing"}
    ),
    "sheet": Form(
        "!sheet",
        "Shows your sheet",
        "",
        lambda who: f"{wording.sheet(who.view)}\n{wording.background(who.view)}",
    ),
    "scene": Form("!scene", "Shows your scene and its round", "", lambda w: wording.scene(w.view)),
    "cast": Form("!cast", "Shows everyone whom you know", "", lambda who: wording.cast(who.view)),
    "help": Form("!help", "Lists these commands", "", lambda _: help_text()),
}
_KNOWN = "|".join([*FORMS, "aside", "gm"])
# A slash is what Discord's users are used to, and a phone puts a space after "!".
_COMMAND = re.compile(rf"(?is)[\s`*_]*[!/！](?:\s*(?=(?:{_KNOWN})\b))?([^\W\d_]+)\s*(.*)")
_LATER_COMMAND = re.compile(rf"(?im)(?:^[ \t]*[!/] ?|\s!)(?:{_KNOWN})\b")


def is_command(text: str) -> bool:
    """Whether it may be meant as one, and so must not become story."""
    return bool(_COMMAND.match(text) or _LATER_COMMAND.search(text))


def _read(who: Typist, word: str, rest: str) -> Data | str:
    if word in ("aside", "gm"):
        raise Mistyped(_ONE_AT_A_TIME)
    if word not in FORMS:
        hint = did_you_mean(word[:50], FORMS)
        like = [f"`{form.example}`." for name, form in FORMS.items() if f"'{name}'" in hint]
        raise Mistyped(
            " ".join(["There is no such command. Type", *like[:1]]) if like else _UNKNOWN
        )
    form = FORMS[word]
    if not (found := re.fullmatch(form.pattern, rest, re.IGNORECASE | re.DOTALL)):
        raise Mistyped(f"Type it like this: `{form.example}`.")
    return form.means(who, *found.groups())


_UNKNOWN = "There is no such command. Type `!help` for the list."


def read(who: Typist, text: str) -> Data | str:
    """A command as plain data, or the answer to a question. Raises `Mistyped`."""
    if not (found := _COMMAND.match(text.strip().strip("`"))):
        raise Mistyped(_ONE_AT_A_TIME)
    return _read(who, found[1].lower(), found[2].strip())
