"""Narrows a warehouse's table to the dates that a run needs, where that cannot change a report."""

import re
from datetime import date, timedelta

from jobs.run import Run
from jobs.sources.interface import Dates, Warehouse
from schemas.base import Model
from schemas.definition import Definition
from schemas.source import Source

_DAY = timedelta(1)
_ROW_BY_ROW = re.compile(
    r"expect_(column_values?|column_pair_values|multicolumn_sum)_(?!.*(unique|creasing|z_score))"
)
_FILE = "narrowed"


class Narrowed(Model):
    """The dates that were read of each source that was not read whole."""

    sources: dict[str, Dates] = {}

    def save(self, run: Run) -> None:
        run.save(_FILE, self)

    @classmethod
    def of(cls, run: Run) -> "Narrowed":
        return cls.model_validate_json((run.work / f"{_FILE}.json").read_bytes())


def needed_dates(run: Run, name: str, warehouse: Warehouse) -> Dates | None:
    """A bound is kept only if rows lie near it. Without them a run would take the table to end sooner."""
    span, by = run.manifest.span, run.definition.calendar.column
    if not span or by not in warehouse.dated or not may_narrow(run.definition, name):
        return None

    def has_rows(start: date | None, before: date | None) -> bool:
        return warehouse.has_rows(Dates(column=by, start=start, before=before))

    start = before = None
    if has_rows(None, span.start) and has_rows(span.start, span.start + span.margin + _DAY):
        start = span.start
    # Freshness is about the newest rows, whichever period is asked for.
    end = None if run.definition.sources[name].freshness else span.end
    if end and has_rows(end + _DAY, None) and has_rows(end + _DAY - span.margin, end + _DAY):
        before = end + _DAY
    return Dates(column=by, start=start, before=before) if start or before else None


def may_narrow(definition: Definition, name: str) -> bool:
    """Whether the source's rows of one date are settled, checked and joined without those of any other."""
    calendar, source = definition.calendar, definition.sources[name]
    by = calendar.column
    made = {*source.recode, *source.dates, *source.derive, *source.joined_columns}
    made |= {
        *(source.split[0].made if source.split else ()),
        *(source.unpivot.made if source.unpivot else ()),
    }
    is_dated = name in map(definition.source_of, definition.levels)
    is_dated &= by not in made and not (calendar.format or calendar.label)
    is_joined_to = any(join.source == name for other in definition.sources.values() for join in other.join)
    sums_span_dates = any(
        check.per.get(by) != by
        for owner, other in definition.sources.items()
        for check in other.adds_up
        if name in (owner, check.source)
    )
    return source.pushdown and is_dated and not (is_joined_to or sums_span_dates or _spans_dates(source, by))


def _spans_dates(source: Source, by: str) -> bool:
    compares_copies = source.key and (source.duplicates or source.bad_rows == "set_aside")
    return bool(
        (compares_copies and by not in source.key)
        or any(check and check.on_failure == "set_aside" for check in (source.freshness, source.volume))
        or not all(_ROW_BY_ROW.match(check.type) for check in source.expect)
    )
