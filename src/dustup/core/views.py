"""What every view has."""

from msgspec import Struct

from dustup.core.actions import Action
from dustup.core.history import Told


class ClockView(Struct, frozen=True):
    """Turns a view's deadlines, which are in game time, into the time of day.

    While the clock runs, a deadline falls at `deadline + offset` milliseconds since 1970.
    In a pause, `deadline - paused_at` milliseconds are left.
    """

    offset: int = 0
    paused_at: int | None = None


class View(Struct, kw_only=True):
    """Subclass with `kw_only=True`. A system sets `actions`; the engine fills in the rest."""

    system: str = ""
    title: str = ""
    banner: str = ""  # a picture's id
    colour: str = ""  # like "#0b7285", if the game has its own
    role: str = ""
    practice: bool = False
    stage: str = "playing"  # or "waiting", "ended" or "revealed"
    clock: ClockView = ClockView()
    former_names: dict[str, tuple[str, ...]] = {}  # for GMs: of renamed rows, but not characters
    actions: list[Action] = []
    history: list[Told] = []  # The latest few, oldest first

    def without_play(self) -> "View":
        """Only what frames every page, which no move changes."""
        kept = set(View.__struct_fields__) - {"actions", "history"}
        return View(**{name: getattr(self, name) for name in kept})
