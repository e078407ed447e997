"""Whose sheet a document is, when a recast has reached the tables, the files or the game first."""

from collections.abc import Mapping
from typing import Any

from dustup.core.names import fold


class Cast:
    """An upload's characters, as plain data, beside those of the game that it is to correct."""

    def __init__(self, rows: list[Any], game: Any, former: Mapping[str, str]) -> None:
        self.rows = {fold(str(row.get("name"))): row for row in rows if isinstance(row, dict)}
        self._secrets = {fold(each.name): each.secret for each in getattr(game, "characters", ())}
        # From every name that the game's characters have had to their present one, all folded.
        self._present = {was: fold(now) for was, now in former.items()}
        self._present |= {name: name for name in self._secrets}
        # From those present names to the upload's, which prefers them to earlier ones.
        self._listed = {self._present[key]: key for key in self.rows if key in self._present}
        self._listed |= {key: key for key in self.rows if key in self._secrets}

    def find(self, name: str) -> str | None:
        """The key of the row that this folded name means."""
        return name if name in self.rows else self._listed.get(self._present.get(name, ""))

    def had(self, name: str) -> bool:
        return name in self._present

    def keep_secrets(self) -> list[str]:
        """Tables with no secret at all have left them in documents, which need not come again.

        Gives the names of the rows that get the game's.
        """
        kept = []
        for name, secret in self._secrets.items():
            row = self.rows.get(self._listed.get(name, ""))
            if secret and row is not None and not row.get("secret"):
                row["secret"] = secret
                kept.append(str(row["name"]))
        return kept
