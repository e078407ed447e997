"""What the operator has chosen on the pages. It lasts in a file beside the database."""

import os
from pathlib import Path
from typing import Annotated

import msgspec

from dustup.errors import BadInput
from dustup.notify.mail_server import MailServer
from dustup.store.private import create_private


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    port: Annotated[int, msgspec.Meta(ge=0, le=65_535)] = 0  # none has been chosen
    lan: bool = False
    address: str = ""  # the one of this machine's that phones use; by default, the likeliest
    public: str = ""  # where players by post reach the server; it has been tried
    mail: MailServer | None = None
    copies: str = ""  # a folder; by default, dustup's own
    copies_off: bool = False


def read_settings(path: Path) -> Settings:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, msgspec.DecodeError, BadInput):
        raise BadInput(f"The settings in {path} cannot be read. Choose them again.") from None


def write_settings(path: Path, settings: Settings) -> None:
    """Whole or not at all, and for its owner alone, since it can hold a password."""
    part = path.with_name(path.name + ".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        create_private(part)
        with part.open("wb") as file:
            file.write(msgspec.json.format(msgspec.json.encode(settings)))
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    except OSError as error:
        raise BadInput(f"The settings cannot be saved in {path}: {error.strerror}.") from None
