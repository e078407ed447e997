"""What a file last said, in the names that the game has now."""

from collections.abc import Mapping

from dustup.core.names import fold
from dustup.core.records.events import Baseline, Merged
from dustup.core.records.fields import tables_of
from dustup.core.records.renames import renamed_in


class FileAsItWas:
    def __init__(self, baseline: Baseline) -> None:
        self.base = baseline.merged.scenario
        # By table, from each name that the file last had to the game's.
        self._known: dict[str, dict[str, str]] = {}
        for table in tables_of(self.base.__class__):
            called = baseline.merged.called.get(table, {})
            rest = {row.name for row in getattr(self.base, table)} - set(called.values())
            self._known[table] = {name: name for name in rest} | called
        for renaming in baseline.renamings:
            self._follow(renaming.table, renaming.names)

    def _follow(self, table: str, names: Mapping[str, str]) -> None:
        self.base = renamed_in(self.base, table, names)
        known = self._known[table]
        self._known[table] = {name: names.get(fold(now), now) for name, now in known.items()}

    def merged(self) -> Merged:
        """As if it had just been uploaded again."""
        called = {
            table: {was: now for was, now in sorted(known.items()) if was != now}
            for table, known in self._known.items()
        }
        return Merged(self.base, {table: names for table, names in called.items() if names})
