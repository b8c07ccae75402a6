"""Runs migrations on the connection that the store has opened and locked."""

from alembic import context

from jobs.store.database import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
