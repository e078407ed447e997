"""Where the simulator plants markers, and who may see them.

Who was present is worked out from the log's events, and never asked of the rules' own audiences.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from dustup.core.base.model import Prepared
from dustup.core.events import Event
from dustup.core.groups.model import GroupSet
from dustup.core.names import fold
from dustup.core.system import Member
from dustup.engine.log import Log, Row
from dustup.games.paranoia.rules.model import events as ev
from dustup.games.paranoia.rules.model.audience import NOTES, OOC
from dustup.games.paranoia.rules.model.scenario import ParanoiaScenario
from dustup.games.paranoia.rules.model.state import Sheet
from dustup.simulate.secrets import ANYONE, Secrets
from dustup.simulate.simulation import Follower

_TO_GROUP = " (to a group)"  # its members are known only once the command counts
_FOLLOWED = (
    *(ev.SceneOpened, ev.Entered, ev.PublicitySet, ev.Declared, ev.Published),
    *(ev.Posted, ev.PostEdited, ev.PostWithdrawn, ev.Introduced, ev.Misled),
)


def mark_scenario(scenario: ParanoiaScenario, secrets: Secrets) -> ParanoiaScenario:
    """An NPC's name and public text are secrets until they are met."""
    characters = tuple(
        replace(each, name=f"{each.name} {secrets.plant()}", public=secrets.plant())
        if each.npc
        else each
        for each in scenario.characters
    )
    characters = tuple(replace(e, extra=e.extra | {"Power": "11"}) for e in characters)  # to roll
    weapons = tuple(replace(each, gm_notes=secrets.plant()) for each in scenario.weapons)
    gear = tuple(replace(each, gm_notes=secrets.plant()) for each in scenario.gear)
    return replace(scenario, characters=characters, weapons=weapons, gear=gear)


def mark_command(
    command: dict[str, Any], sender: str, members: Sequence[Member], secrets: Secrets
) -> None:
    """A marker that starts with no readers gets them in `follow`, once its command counts."""
    do = command["do"]

    def confided(names: Sequence[str]) -> str:
        to = [member.id for member in members if member.name in names]
        to_group = len(to) < len(set(names))
        return secrets.confide(*to, *filter(None, [sender])) + _TO_GROUP * to_group

    if asides := command.get("asides"):
        command["asides"] = [each | {"text": confided(each["to"])} for each in asides]
    if do in ("declare", "standing") and sender:
        command["text"], command["gm_text"] = secrets.confide(sender), secrets.confide(sender)
    elif do == "post" and "to" in command:
        command["text"] = confided(command["to"])
    elif do in ("post", "edit_post", "treason", "mislead"):
        command["text"] = secrets.plant()
    elif do == "publish":
        command["narration"] = secrets.plant()
    elif do in ("check", "dice", "set_roll", "award", "debrief"):
        command["reason"] = secrets.plant()


class _Story:
    """Who is where, and what is public or withdrawn."""

    def __init__(self) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.places: dict[str, str] = {}
        self.public: dict[str, str] = {}  # by scene
        self.withdrawn: set[str] = set()
        self.groups: dict[str, tuple[str, ...]] = {}

    def enter(self, event: Event) -> None:
        match event:
            case ev.SheetWritten():
                self.sheets[event.character] = event.sheet
            case ev.Removed(table="characters"):
                del self.sheets[event.key]
            case ev.SceneOpened(scene):
                self.places |= dict.fromkeys(event.members, scene)
                self.public[scene] = f"together in {scene}"
            case ev.Entered():
                self.places[event.character] = event.scene
            case ev.Left():
                del self.places[event.character]
            case ev.SceneEnded():
                self.places = {who: at for who, at in self.places.items() if at != event.scene}
            case ev.PublicitySet(scene, public, default):
                how = "together in" if default else "all of" if public else "none of"
                self.public[scene] = f"{how} {scene}"
            case ev.PostWithdrawn():
                self.withdrawn.add(event.post)
            case Prepared():
                self.groups |= {group.id: group.members for group in event.groups}
            case GroupSet(group):
                self.groups[group.id] = group.members

    def grouped(self) -> set[str]:
        return {who for members in self.groups.values() for who in members}

    def present(self, scene: str) -> list[str]:
        return [who for who, at in self.places.items() if at == scene]

    def readers(self, scene: str) -> list[str]:
        present = self.present(scene)
        together = all(sheet.npc or who in present for who, sheet in self.sheets.items())
        return [*present, f"all of {scene}", *[f"together in {scene}"] * together]

    def faces(self, characters: Iterable[str]) -> str:
        sheets = (self.sheets[who] for who in characters if who in self.sheets)
        return " ".join(f"{sheet.name} {sheet.public}" for sheet in sheets)


class StoryFollower(Follower):
    def __init__(self, secrets: Secrets) -> None:
        super().__init__(secrets)
        self._story = _Story()
        self._posts: dict[str, str] = {}  # the first wording of each, undone ones too

    def follow(self, row: Row[Event], log: Sequence[Row[Event]]) -> None:
        if row.voids:
            self._story = _Story()
        story, posts, secrets = self._story, self._posts, self.secrets
        for each in Log(log[: row.seq]).standing() if row.voids else [row]:
            for event in each.events:
                story.enter(event)
        if not (row.voids or any(isinstance(event, _FOLLOWED) for event in row.events)):
            return
        posts |= {event.post: event.text for event in row.events if isinstance(event, ev.Posted)}
        # A standing declaration's words stay on its sheet, and are said again.
        said = (event for event in row.events if isinstance(event, ev.Declared))
        posts |= {e.declaration.post: "" if e.standing else e.declaration.text for e in said}
        secrets.public = set(story.public.values())
        secrets.set_withdrawn(" ".join(posts[ref] for ref in story.withdrawn))
        for event in row.events:
            match event:
                case ev.SceneOpened() | ev.Entered():
                    secrets.tell(
                        story.faces(story.present(event.scene)), story.readers(event.scene)
                    )
                case ev.Declared():
                    secrets.tell(
                        event.declaration.text, story.readers(story.places[event.character])
                    )
                case ev.Misled():
                    secrets.tell(event.text, [event.character])
                case ev.Introduced():
                    secrets.tell(story.faces([event.character]), event.to or [ANYONE])
                case ev.Posted():
                    _follow_post(event, story, secrets)
                case ev.PostEdited():
                    secrets.reword(posts[event.post], event.text)


def _follow_post(event: ev.Posted, story: _Story, secrets: Secrets) -> None:
    stub = event.stub
    voices = [who for who, sheet in story.sheets.items() if fold(sheet.name) == fold(stub.voice)]
    # A voice is typed text, so it is shown even if it is by now nobody's name.
    signed = f"{stub.voice} {story.faces([stub.author, *voices])}"
    if stub.thread == NOTES or stub.aside_to:
        secrets.tell(f"{signed} {story.faces(stub.to)}", stub.to)
        if event.text.endswith(_TO_GROUP):
            secrets.tell(event.text, story.grouped().intersection(stub.to))
    else:
        readers = [ANYONE] if stub.thread == OOC else story.readers(stub.thread)
        secrets.tell(f"{signed} {event.text}", readers)
