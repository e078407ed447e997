"""Which row of a corrected file is which row of the game, whatever each of them is called."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from dustup.core.names import fold
from dustup.core.records import values
from dustup.core.records.counters import renamed_counters
from dustup.core.records.events import Baseline, Renaming
from dustup.core.records.past import FileAsItWas
from dustup.core.records.renames import renamed_in
from dustup.core.records.tables import Records
from dustup.core.references.marks import following, names_in, reworded, texts_of
from dustup.core.refusal import Refusal, UnknownName

_REFERENCES = "references"  # beside the tables in `Merged.called`: the old names in a file's texts


class Matching(FileAsItWas):
    """Makes the renames asked for, and puts the file, `new`, and its `base` in the game's names.

    `former` gives the present name for a character's first one, for logs with no `Renaming`.
    """

    def __init__(
        self,
        records: Records[Any],
        scenario: Any,
        renames: Mapping[str, str],
        baseline: Baseline,
        former: Callable[[str], str | None],
    ) -> None:
        super().__init__(baseline)
        self._records, self.new = records, scenario
        self.called: dict[str, dict[str, str]] = {}  # as in `Merged`, for the next upload
        listed = self._listed(self.base, "characters")
        lost = {key: former(key) for key in listed if not records.get("characters", key)}
        self._follow("characters", {k: n for k, n in lost.items() if n and fold(n) not in listed})
        for table, names in self._asked(renames).items():
            self._match(table, names)
        if "fields" in self._known:
            self._rename("fields", renamed_counters(records, self.base, self.new))
        self._follow_references(baseline, former)

    def _follow_references(self, baseline: Baseline, former: Callable[[str], str | None]) -> None:
        """A file can give a row its new name, while its texts still refer to the old one."""
        tables = {table: getattr(self.new, table) for table in self._known}
        listed = {fold(row.name) for rows in tables.values() for row in rows}
        renamed = self._records.state.renamed_from.rows
        meant = {fold(was): now for now, names in renamed.items() for was in names}
        meant |= {fold(was): now for known in self._known.values() for was, now in known.items()}
        stale = baseline.merged.called.get(_REFERENCES, {})
        for each in *baseline.renamings, *self._records.events:
            if isinstance(each, Renaming):
                stale = {was: each.names.get(fold(now), now) for was, now in stale.items()}
        meant |= stale
        # As when a reference is read, a character comes before anything else of that name.
        cast = {fold(row.name) for row in self.new.characters}
        people = {fold(was): now for was, now in self._known["characters"].items()} | stale
        people = {was: now for was, now in people.items() if was not in cast and fold(now) in cast}
        meant, listed = meant | people, listed - people.keys()
        texts = (text for rows in tables.values() for row in rows for text in texts_of(row))
        known = listed | meant.keys()
        used = {fold(n) for text in texts for n in names_in(text, lambda n: fold(n) in known)}
        names = {key: now for key in used - listed if (now := meant.get(key) or former(key))}
        if names:
            self.called[_REFERENCES] = names
            follow = partial(following, names=names, is_other=listed.__contains__)
            rows = {t: tuple(reworded(row, follow) for row in each) for t, each in tables.items()}
            self.new = replace(self.new, **rows)

    @staticmethod
    def _listed(scenario: Any, table: str) -> dict[str, str]:
        return {fold(row.name): row.name for row in getattr(scenario, table)}

    def _asked(self, renames: Mapping[str, str]) -> dict[str, dict[str, str]]:
        """By table. A rename is for each table that has its old name, and whose file its new."""
        listed = {table: self._listed(self.new, table) for table in self._known}
        asked: dict[str, dict[str, str]] = {table: {} for table in listed}
        for old, new in ((values.name(a), fold(values.name(b))) for a, b in renames.items()):
            if not (tables := [table for table in listed if new in listed[table]]):
                message = f"'{old}' cannot be renamed, because its new name is not in the file."
                raise Refusal("unknown_name", "", f"{message} Check the spelling.")
            found = {table: key for table in tables if (key := self._find(table, old))}
            unlisted = {table: key for table, key in found.items() if key not in listed[table]}
            for table, key in (unlisted or found).items():
                if self._records.get(table, key).name != listed[table][new]:
                    asked[table][key] = listed[table][new]
            # With the new name in the game already, it has been done.
            if not found and not any(self._records.get(table, new) for table in tables):
                known = (row.name for row in self._records.rows(tables[0]))
                raise UnknownName(tables[0].removesuffix("s"), old, known)
        return asked

    def _find(self, table: str, name: str) -> str:
        meant = (now for was, now in self._known[table].items() if fold(was) == fold(name))
        return next((k for k in map(fold, (name, *meant)) if self._records.get(table, k)), "")

    def _match(self, table: str, names: dict[str, str]) -> None:
        records, listed = self._records, self._listed(self.new, table)
        last = {fold(name): (name, now) for name, now in self._known[table].items()}
        for key, name in listed.items():  # a change of capitals needs no asking
            was, now = last.get(key, (name, name))
            if key not in names and fold(now) == key and name not in (was, now):
                names |= {key: name} if records.get(table, key) else {}
        waiting = self._must_wait(table, names)
        names = {key: name for key, name in names.items() if key not in waiting}
        self._rename(table, names)
        # The file may still have the old name of something that was renamed on the pages.
        given = set(map(fold, names.values()))
        meant = {fold(was): now for was, now in self._known[table].items() if was != now}
        meant = {key: now for key, now in meant.items() if key in listed and key not in given}
        while taken := [k for k, n in meant.items() if fold(n) in listed and fold(n) not in meant]:
            meant = {key: now for key, now in meant.items() if key not in taken}
        meant = {key: now for now, key in {now: key for key, now in meant.items()}.items()}
        self.new = renamed_in(self.new, table, meant | dict(waiting.values()))
        if called := {listed[key]: now for key, now in meant.items() if listed[key] != now}:
            self.called[table] = called
        if table == "characters":
            self._keep_sheets(given)

    def _keep_sheets(self, renamed: set[str]) -> None:
        """A recast empties no sheet: that may be in a document which still has the old name."""
        had = {fold(row.name): row.secret for row in self.base.characters}
        rows = (
            replace(row, secret=had.get(key, ""))
            if (key := fold(row.name)) in renamed and not row.secret
            else row
            for row in self.new.characters
        )
        self.new = replace(self.new, characters=tuple(rows))

    def _rename(self, table: str, names: dict[str, str]) -> None:
        records = self._records
        for key, name in names.items():
            records.say(f"{records.get(table, key).name} is renamed {name}")
        if names:
            with records.part():
                records.rename(table, names)
            self._follow(table, names)

    def _must_wait(self, table: str, names: dict[str, str]) -> dict[str, tuple[str, str]]:
        """The renames that play holds up, each as the file's folded name and the game's name.

        They are conflicts, and the rest of the file is applied.
        """
        records, listed, waiting = self._records, self._listed(self.new, table), {}
        for key, name in names.items():
            row = records.get(table, key)
            # Where two rows share a name between the file and the game, none can be left out.
            alone = key == fold(name) or not (key in listed or records.get(table, fold(name)))
            if alone and (why := records.renaming_waits(table, row)):
                text = f"{row.name} cannot be renamed {name} now, because {why}"
                records.say(f"{text}. Upload the file again afterwards", conflict=True)
                waiting[key] = fold(name), row.name
        return waiting
