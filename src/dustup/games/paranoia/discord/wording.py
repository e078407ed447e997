"""History and views, as Discord's messages. Whatever anyone typed stays text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dustup.core.handouts.views import Sealed
from dustup.core.history import NEWS, Entry
from dustup.core.names import listed
from dustup.games.paranoia.rules.views.types import PlayerView
from dustup.web.clauses import without_clauses

MOST = 2_000  # characters in a message
MOST_PINGS = 20
_ROOM = MOST - MOST_PINGS * len("<@18446744073709551615> ")
_MENTION = re.compile(r"(?<=<)@|@(?=everyone|here)")
_MARKUP = re.compile(r"[\\*_~`|>\[\]]")
_PICTURE = re.compile(r"!\[([^\[\]\n]*+)\]\((?:[^()\n]++|\([^()\n]*+\))++\)")
_OPENING = re.compile(r"Round \d+ opens")
_CLOSING = re.compile(r"Round \d+ has closed")


class Part(NamedTuple):
    """One message."""

    text: str
    picture: str = ""  # its id


def opens_round(entry: Entry) -> bool:
    return entry.kind == "round" and bool(_OPENING.match(entry.text))


def closes_round(entry: Entry) -> bool:
    return entry.kind == "round" and bool(_CLOSING.match(entry.text))


def _what_to_type(entry: Entry) -> str:
    """The pages have a form for each of these."""
    if opens_round(entry):
        return (
            "\nIn your own thread, type `!declare I hide`, `!roll Hardware: I fix it` or "
            "`!attack Bo: I open fire`."
        )
    if closes_round(entry):
        return "\nIn your own thread, type any spends, such as `!spend -2 on Bo`, and then `!done`."
    if name := entry.data.get("applause"):
        return f" Type `!applaud {name}`."
    is_news = any(key.startswith(NEWS) for key in entry.to)
    return " Type `!sheet`." if entry.kind == "sheet" and is_news else ""


def inert(text: str) -> str:
    """Even a mention that may not ping would add its member to the thread."""
    return _MENTION.sub("@\u200b", text).replace("\0", "")


def plain(name: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(name.split()))


def pinging(members: Iterable[int], text: str) -> str:
    mentions = " ".join(f"<@{member}>" for member in members)
    return f"{mentions}\n{text}" if mentions else text


def moment(wall: int) -> str:
    """Each reader sees it in their own time zone."""
    return f"<t:{wall // 1000}:f> (<t:{wall // 1000}:R>)"


def _pieces(text: str, room: int) -> Iterator[str]:
    """Discord counts an emoji as one character or two, so allow for two."""
    while text:
        end = room
        while (over := len(text[:end].encode("utf-16-le")) // 2 - room) > 0:
            end -= (over + 1) // 2
        if end < len(text):
            breaks = (text.rfind(gap, end // 2, end) for gap in ("\n", " "))
            end = next((at for at in breaks if at > 0), end)
        if piece := text[:end].strip():
            yield piece
        text = text[end:]


def parts(heading: str, body: str, pictures: Iterable[str] = ()) -> list[Part]:
    """Under a heading the body is quoted, so that no line of it can pass for another heading."""
    heading = next(_pieces(inert(heading), _ROOM // 2), "")
    start = f"{heading}\n>>> " if heading else ""
    body = inert(_PICTURE.sub(lambda mark: f"[{mark[1] or 'Picture'}]", body))
    texts = [start + piece for piece in _pieces(body, _ROOM - len(start.encode("utf-16-le")) // 2)]
    return [*map(Part, texts or [heading]), *(Part(heading, id_) for id_ in pictures)]


def _label(entry: Entry) -> str:
    data = entry.data
    if "to" in data:
        what = "private note" if entry.thread == "notes" else "aside"
        return f"{what} to {listed([*data['to'], 'the GM'])}"
    if entry.kind == "declaration":
        what = "standing declaration" if data.get("standing") else "declares"
        if "attack" in data:
            targets = listed([data["attack"], *data.get("also", [])])
            return f"{what}: attack on {targets} with {data['weapon']}"
        return f"{what}: {data['skill']}" if "skill" in data else what
    return {"aside": "for the GM alone", "perception": "what you make out"}.get(entry.kind, "")


def of_entry(entry: Entry, latest: Entry, *, undone: bool, pictures: Iterable[str]) -> list[Part]:
    """`latest` is the entry itself, or its latest rewording."""
    text, author = latest.text, entry.author or ("GM" if entry.kind == "announcement" else "")
    text = text if author else without_clauses(text)
    labels = [_label(entry), "reworded" * (latest is not entry), "taken back" * undone]
    if undone:
        lines = (line.replace("~~", "").strip() for line in text.splitlines())
        text, pictures = "\n".join(line and f"~~{line}~~" for line in lines), ()
    else:
        text += _what_to_type(entry)
    heading = [f"**{plain(author)}**" * bool(author), *map(plain, labels)]
    return parts(" · ".join(filter(None, heading)), text, pictures)


def _facts(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in values.items())


def _uses(left: int | None) -> str:
    return "" if left is None else f" (uses left: {left})"


def sheet(view: PlayerView) -> str:
    you, own = view.you, view.sheet
    skills = own.skills | {each.name: each.rating for each in own.specialties}
    lines = {
        "Now": " ".join(you.state),
        "Clone": f"{you.clone}, with {you.clones_left} to come",
        "Perversity": f"{you.perversity}" + (f", with {view.unspent} unspent" * bool(view.spends)),
        "Spends": ", ".join(f"{points:+} on {name}" for name, points in view.spends.items()),
        **{label: str(value) for label, value in you.fields.items()},
        "Skills": _facts(skills),
        "Weapons": ", ".join(f"{w.name} {w.damage}{_uses(w.uses_left)}" for w in own.weapons),
        "Armour": f"{own.armour.name} {own.armour.rating}" if own.armour else "",
        "Gear": "; ".join(
            f"{g.name}{f' ×{g.copies}' * (g.copies > 1)}{_uses(g.uses_left)}"
            + (f": {g.text}" if g.text else "")
            for g in own.gear
        ),
        "Groups": "; ".join(f"{each.name} ({listed(each.members)})" for each in view.groups),
        "Standing declaration": own.standing.text if own.standing else "",
        "Away until": moment(own.away.until + view.clock.offset) if own.away else "",
    }
    return _labelled(lines)


def background(view: PlayerView) -> str:
    return _labelled({"Known to all": view.sheet.public, "Secret": view.sheet.secret})


def _labelled(lines: Mapping[str, str]) -> str:
    return "\n".join(f"**{plain(label)}:** {text}" for label, text in lines.items() if text)


def label(packet: Sealed) -> str:
    """Not its place in a list, which could mean another packet by the time that it is read."""
    return packet.id[:6]


def sealed(packet: Sealed) -> list[Part]:
    how = f"Then type `!open {label(packet)}`."
    if packet.not_before:
        how = f"It cannot be opened until {packet.not_before} after the start."
    return parts("**Sealed packet**", f"Open it when: {packet.open_when}\n{how}")


def deadline(view: PlayerView) -> str:
    round_ = view.scene and view.scene.round
    if not round_ or round_.deadline is None or view.clock.paused_at is not None:
        return ""
    return f"Round {round_.number} closes {moment(round_.deadline + view.clock.offset)}."


def scene(view: PlayerView) -> str:
    if not view.scene:
        return "You are in no scene."
    lines = [f"**{plain(view.scene.name)}**"]
    for each in view.scene.members:
        lines.append(f"{plain(each.name)}: {', '.join([each.status, *each.injuries])}")
    if view.scene.tension is not None:
        lines.append(f"Tension is {view.scene.tension}.")
    if round_ := view.scene.round:
        waiting = f", and waits for {listed(round_.waiting)}" if round_.waiting else ""
        lines += [f"Round {round_.number} is {round_.phase}{waiting}.", deadline(view)]
    return "\n".join(lines)


def cast(view: PlayerView) -> str:
    opened = {each.name: f" Secret: {each.secret}" for each in view.sheets if each.secret}
    return "\n".join(
        f"**{plain(each.name)}** {each.public} {_facts(each.fields)}{opened.get(each.name, '')}"
        for each in view.cast
    )
