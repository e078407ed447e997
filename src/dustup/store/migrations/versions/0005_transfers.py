"""A large game is restored or deleted a piece at a time."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "transfers",
        Column("id", Text, primary_key=True),
        Column("subject", Text, nullable=False),
        Column("stage", Text, nullable=False),
        Column("head", Integer, nullable=False),
        Column("touched", BigInteger, nullable=False),
    )
    op.create_table(
        "pieces",
        Column("transfer", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("body", LargeBinary, nullable=False),
    )
