"""Puts built cases in a store, as a run or an analyst would."""

from datetime import UTC, datetime

from jobs.store.checkers import checker_for
from jobs.store.publishing import Publisher, publish_edit
from jobs.store.reading import one_published
from schemas.base import digest
from schemas.report import Passage
from tests.builders import Case


def file(database, case, run="run", force=False):
    """Gives the stored report. Its populations go by their content, as a run's do."""
    bodies = {name: found.model_dump_json() for name, found in case.populations.items() if found}
    hashes = {name: digest(body) for name, body in bodies.items()}
    named = {part: hashes.get(getattr(case.evidence, part)) for part in ("population", "earlier_population")}
    populations = {hashes[name]: case.populations[name] for name in bodies}
    report = Case(case.legend, case.evidence.model_copy(update=named), populations).report()
    legends, now = {report.language: case.legend}, datetime.now(UTC)
    publisher = Publisher(
        database, legends, lambda name: populations[name].model_dump_json(), run, now, force
    )
    assert publisher.publish([report]) == ["published"], report.verdict.faults(report.text)
    return report


def comment(database, report_id, author, *sentences, paragraph=1):
    """Adds an analyst's sentences at the end of a paragraph."""
    number, report, *_ = one_published(database, report_id)
    added = [Passage(paragraph=paragraph, text=sentence, author=author) for sentence in sentences]
    passages = sorted([*report.passages, *added], key=lambda passage: passage.paragraph)
    edit = report.model_copy(update={"passages": passages, "author": author})
    verdict = checker_for(database, report).check(edit.text, report.evidence)
    publish_edit(database, edit.model_copy(update={"verdict": verdict}), number)
