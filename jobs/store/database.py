"""Opens the store, migrates it, and hands out transactions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

import sqlalchemy as sa

from jobs.engines import address, engine_for, failures
from jobs.settings import Settings
from schemas.errors import UsageError

_MIGRATIONS = Path(__file__).with_name("migrations")
_REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
# Not Alembic's default name, which Airflow's own tables would share in a common database.
VERSION_TABLE = "tieout_version"
_WRITE_LOCK = 0x7469656F7574
_POOL: dict[str, Any] = {
    "poolclass": sa.QueuePool,
    "pool_size": 10,
    "max_overflow": 40,
    "pool_pre_ping": True,
}
_MODEL_LOCK = _WRITE_LOCK + 1
_WHAT = "The store"


def utc(moment: datetime) -> datetime:
    """As the store keeps times."""
    return moment.astimezone(UTC).replace(tzinfo=None)


class Database:
    def __init__(self, url: str, pooled: bool = False) -> None:
        """`pooled` keeps connections open, for a server."""
        sqlite_options = {"connect_args": {"timeout": 120}} if url.startswith("sqlite") else {}
        self._engine = engine_for(url, "TIEOUT_STORE", **sqlite_options, **(_POOL if pooled else {}))
        self._sqlite = self._engine.dialect.name == "sqlite"
        if not self._sqlite and self._engine.dialect.name != "postgresql":
            raise UsageError("TIEOUT_STORE must name a SQLite or PostgreSQL database.")
        self.address = self._engine.url.database if self._sqlite else address(self._engine)
        self._migrate()

    @classmethod
    def open(cls, settings: Settings, pooled: bool = False) -> Self:
        return cls(
            settings.store.get_secret_value()
            if settings.store
            else f"sqlite:///{settings.folder() / 'store.db'}",
            pooled,
        )

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with failures(self._engine, _WHAT), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One writer at a time, so that what a transaction has read still holds when it commits."""
        with failures(self._engine, _WHAT), self._engine.begin() as connection:
            if self._sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_WRITE_LOCK)))
            yield connection

    @contextmanager
    def turn_at_the_model(self) -> Iterator[None]:
        """One run of a store at a time, so that DAGs do not swamp a server. Even kill -9 ends it."""
        if self._sqlite:
            from filelock import FileLock

            with FileLock(f"{self.address}.model.lock"):
                yield
            return
        with self.reading() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.execute(sa.select(sa.func.pg_advisory_lock(_MODEL_LOCK)))
            try:
                yield
            finally:
                # Closing the session frees its lock, even if the server has dropped it meanwhile.
                connection.invalidate()

    def upsert(
        self,
        connection: sa.Connection,
        table: sa.Table,
        rows: Sequence[dict[str, Any]],
        update: Sequence[str] = (),
    ) -> None:
        """Inserts rows. One that is already there keeps all but the columns in `update`."""
        if not rows:
            return
        from sqlalchemy.dialects import postgresql, sqlite

        insert = sqlite.insert(table) if self._sqlite else postgresql.insert(table)
        changes = {name: insert.excluded[name] for name in update}
        key = list(table.primary_key)
        connection.execute(
            insert.on_conflict_do_update(index_elements=key, set_=changes)
            if changes
            else insert.on_conflict_do_nothing(),
            rows,
        )

    def _migrate(self) -> None:
        with self.reading() as connection:
            exists = sa.inspect(connection).has_table(VERSION_TABLE)
            revision = (
                connection.scalar(sa.select(sa.table(VERSION_TABLE, sa.column("version_num"))))
                if exists
                else None
            )
            if revision == _REVISIONS[-1]:
                return
            if revision not in (None, *_REVISIONS):
                raise UsageError(
                    f"The store at {self.address} was written by a newer Tieout. Upgrade Tieout."
                )
            if self._sqlite:
                # Readers then go on while a run publishes.
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        from alembic import command, config

        with self.writing() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
