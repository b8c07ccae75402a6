"""The end of a run, for the command line and the DAGs alike."""

from jobs.pipeline import finish
from jobs.run import Run
from jobs.store.database import Database
from jobs.store.runs import record_run
from jobs.summary import Summary, record_of
from tieout.digest import send_digests


def conclude(run: Run) -> Summary:
    """Marks it complete, and sends its digests. One that fails is a notice, since the reports are out."""
    summary = finish(run)
    if run.manifest.dry_run:
        return summary
    database, record = Database.open(run.settings), record_of(run, "complete")
    if not (failures := send_digests(database, run.definition, record)):
        return summary
    notices = {"notices": [*summary.notices, *failures]}
    record_run(database, record.model_copy(update=notices))
    return summary.model_copy(update=notices)
