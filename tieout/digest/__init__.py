"""Tells each address in a definition's `digests` of what it has not yet heard."""

from jobs.store.database import Database
from jobs.store.digests import mark_told, owed, turn_to_send
from schemas.definition import Definition
from schemas.digest import Digest
from schemas.errors import ServiceError, TieoutError, UsageError
from schemas.run import RunRecord


def send_digests(database: Database, definition: Definition, record: RunRecord) -> list[str]:
    """For the end of a run. Gives a notice for each digest that failed, which the next run sends again."""
    notices = []
    for digest in [] if record.backfill else definition.digests:
        try:
            _send(database, definition, digest, record)
        except TieoutError as error:
            notices.append(
                f"The digest to {digest.to} was not sent, and the next run will try again. {error}"
            )
    return notices


def _send(database: Database, definition: Definition, digest: Digest, record: RunRecord) -> None:
    # Imported here, so that a run without digests loads neither Apprise nor the charts.
    from tieout.digest.delivery import deliver
    from tieout.digest.message import compose

    language = digest.language or definition.languages[0]
    if language not in definition.languages:
        raise UsageError(f"There are no reports in {language}. Add it to the definition's `language`.")
    # The variable's name, so that a new password neither repeats nor loses any news.
    address = "/".join([definition.name, digest.variable, digest.send, language])
    with turn_to_send(database, address, record.started) as since:
        if since is None:
            raise ServiceError("Another run is sending to it.")
        news = owed(database, address, definition.name, language, since)
        if message := compose(database, digest, news, record):
            deliver(digest.variable, message)
        mark_told(database, address, news)
