"""CSV: a row for each fact that a report states, with its exact value."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

from jobs.store.checkers import stored_peers
from jobs.store.database import Database
from jobs.store.reading import Version, stored_legend
from nlg.logic.executor import Executor
from schemas.fact import SUBJECT, Form, parse_form
from schemas.legend import Legend
from schemas.report import lay_out
from tieout.page import plain
from tieout.told import parts

_COLUMNS = (
    *("id", "subject", "period", "version", "status", "reason", "edited_by"),
    *("kind", "about", "measure", "periods", "value", "unit", "words", "sentence", "form"),
)
# These only say when a sentence's other facts hold.
_SETTING = ("period", "compared", "basis")
_KEEP_THE_UNIT = ("diff", "add", "sum", "avg", "median", "peer_median")
# Where lists are separated by semicolons, a spreadsheet starts a cell after each.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@＝＋－＠])")
Row = dict[str, str | int | Decimal | None]


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    # Without the byte order mark, Excel would not read the file as UTF-8.
    yield f"{','.join(_COLUMNS)}\r\n".encode("utf-8-sig")
    for version in versions:
        report, text = version.report, io.StringIO()
        about: Row = {"id": report.id, "subject": report.subject, "period": report.evidence.period.label}
        about |= {"version": version.number, "status": version.status, "reason": version.reason}
        csv.DictWriter(text, _COLUMNS).writerows(
            {name: _inert(cell) for name, cell in (about | {"edited_by": report.author} | row).items()}
            for row in _rows(database, version)
        )
        yield text.getvalue().encode()


def _inert(cell: object) -> object:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return _FORMULA.sub("'", plain(cell)) if isinstance(cell, str) else cell


def _rows(database: Database, version: Version) -> Iterator[Row]:
    report = version.report
    legend = stored_legend(database, report.legend)
    executor = Executor(legend, report.evidence, stored_peers(database, report.legend))
    text, spans = lay_out(report.passages)
    names = {entity.id: entity.name for entity in report.evidence.entities} | {SUBJECT: report.subject}
    labels = {key: period.label for key, period in report.evidence.periods.items()}
    stated = {claim.proof.form: claim for claim in reversed(report.verdict.claims) if claim.proof}
    for printed, claim in sorted(stated.items(), key=lambda pair: pair[1].start):
        if (form := parse_form(printed)).op in _SETTING:
            continue
        found, args = executor.evaluate(form), [arg for part in parts(form) for arg in part.args]
        number = Decimal(found.numerator) / found.denominator if isinstance(found, Fraction) else None
        yield {
            "kind": form.op,
            "about": _listed(names[arg] for arg in args if arg in names),
            "measure": _listed(str(arg) for arg in args if arg in legend.measures or arg in legend.flags),
            "periods": _listed(labels[arg] for arg in args if arg in labels),
            "value": str(found).lower() if isinstance(found, bool) else number,
            "unit": _unit(form, legend),
            "words": text[claim.start : claim.end],
            "sentence": next(text[span.start : span.stop] for span in spans if claim.start < span.stop),
            "form": printed,
        }
    for start, end, author in report.commentary:
        yield {"kind": "commentary", "edited_by": author, "sentence": text[start:end]}


def _listed(names: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(names))


def _unit(form: Form | str, legend: Legend) -> str:
    """A percentage is given as a fraction of one."""
    match form:
        case Form("value", (_, str(measure), _)) if measure in legend.measures:
            return legend.measures[measure].unit.replace("percent", "fraction")
        case Form("growth" | "div" | "compound" | "elapsed"):
            return "fraction"
        case Form("limit", (str(flag), str(index), _)):
            test = legend.flags[flag].thresholds[int(index)]
            return _unit(
                Form("growth" if test.aspect == "growth" else "value", ("", test.measure, "")), legend
            )
        case Form(op, args) if op in _KEEP_THE_UNIT:
            return _unit(args[-1], legend)
    return ""
