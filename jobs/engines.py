"""SQLAlchemy engines, with failures that name the database but never its password."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from schemas.errors import ServiceError, UsageError, first_line


def engine_for(url: str, what: str, **options: Any) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
        if "@" in f"{parsed.host}":
            raise UsageError(f"{what} has an @ in its password. Write it as %40.")
        if parsed.drivername in ("postgres", "postgresql"):
            parsed = parsed.set(drivername="postgresql+psycopg")
        return sa.create_engine(parsed, hide_parameters=True, **{"poolclass": sa.NullPool, **options})
    except ImportError as error:
        fix = "Install Tieout's 'postgres' extra." if error.name == "psycopg" else "Install it."
        raise UsageError(f"{what} needs the driver {error.name}. {fix}") from None
    except (sa.exc.ArgumentError, ValueError):
        raise UsageError(
            f"{what} needs a URL such as sqlite:///file.db or postgresql://user@host/db."
        ) from None


def address(engine: sa.Engine) -> str:
    return engine.url.set(query={}).render_as_string(hide_password=True)


@contextmanager
def failures(engine: sa.Engine, what: str) -> Iterator[None]:
    try:
        yield
    except sa.exc.SQLAlchemyError as error:
        cause = first_line(getattr(error, "orig", None) or error)
        raise ServiceError(f"{what} at {address(engine)} failed: {cause}") from None
