"""Games have pictures."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "pictures",
        Column("game", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("media_type", Text, nullable=False),
        Column("width", Integer, nullable=False),
        Column("height", Integer, nullable=False),
        Column("size", Integer, nullable=False),
        Column("digest", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("checksum", BigInteger),
        Column("thumbnail", LargeBinary, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_table(
        "previewed_pictures",
        Column("preview", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("created", BigInteger, nullable=False),
        Column("picture", LargeBinary, nullable=False),
    )
