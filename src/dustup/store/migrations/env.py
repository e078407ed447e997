"""Alembic runs this with the connection, and inside the transaction, that `database` gives it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
