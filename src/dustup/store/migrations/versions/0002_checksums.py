"""Rows carry checksums. Those that are there already are taken to be sound."""

from alembic import op
from sqlalchemy import BigInteger, Column

from dustup.store import checksums

revision = "0002"
down_revision = "0001"

UNCHECKED = {
    "games": ("title", "head", "deadline", "seating", "restores"),
    "log": (),
    "history": ("undone",),
    "readers": (),
    "receipts": (),
    "seats": (),
    "notes": (),
    "uptime": (),
}


def upgrade() -> None:
    for table, unchecked in UNCHECKED.items():
        op.add_column(table, Column("checksum", BigInteger))
        checksums.fill(op.get_bind(), table, unchecked)
