"""Finds what dates a table's figures: its header, a column, or its title."""

import re
from collections import Counter

import pandas as pd

from jobs.profile.study import Question, Study, listed
from jobs.profile.words import heading, says
from jobs.row_grain import row_grain
from jobs.tables.dates import ISO, First, orders, respelt
from schemas.calendar import Calendar, Grain
from schemas.errors import DataError, UsageError, suggest
from schemas.source import Unpivot

_YEAR = r"(?:19|20)\d\d"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_SPELLINGS = [
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?",
    rf"\d\d?[-/.]\d\d?[-/.]{_YEAR}",
    rf"{_MONTH} \d\d?,? {_YEAR}",
    rf"\d\d?[ -]{_MONTH}[ -](?:19|20)?\d\d",
    rf"{_YEAR}[-/.M]\d\d",
    rf"{_YEAR}年\d\d?月(?:\d\d?日)?",
    rf"{_MONTH}[ -](?:19|20)?\d\d",
    rf"{_YEAR} {_MONTH}",
    rf"{_YEAR}[-: ]?Q[1-4]",
    rf"Q[1-4][- ]?(?:FY ?)?{_YEAR}",
    rf"{_YEAR}年第?[一二三四1-4]季度",
    rf"{_YEAR} \[YR\d{{4}}\]",
    _YEAR,
]
_PARTS_OF_A_YEAR = [_MONTH, "Q[1-4]", r"\d\d?月"]
_GAP = " _-"
_SAMPLE = 30
_CALENDAR = Calendar(grain="year", column="")


def find_periods(study: Study) -> None:
    """Leaves a column of ISO dates or periods, and names it in the calendar."""
    if (named := study.answers.date) and named not in study.rows:
        raise UsageError(f"There is no column {named!r}. {suggest(named, study.rows)}")
    if not named and _from_header(study):
        return
    dated = [name for name in study.rows if _holds_dates(study, name)]
    year = next((name for name in dated if says("year", name) and _are_years(study, name)), None)
    part = next((name for name in study.rows if name not in dated and _part_of_year(study, name)), None)
    finer = [name for name in dated if not _are_years(study, name)]
    study.spent |= {*dated, *filter(None, [part])}
    if named or finer:
        column = named or finer[0]
        if len(finer) > 1 and not named:
            study.found.append(f"{column} dates the rows. For {listed(finer[1:], 'or')}, give --date.")
        _date_by(study, [column], part)
        if year and part and _part_of_year(study, part) == "quarter":
            _own_quarters(study, year, part)
    elif year and part:
        _drop_whole_years(study, part)
        if _part_of_year(study, part) == "quarter" and study.values(part)[0].isdigit():
            study.source.setdefault("recode", {})[part] = codes = {str(n): f"Q{n}" for n in range(1, 5)}
            study.rows[part] = study.rows[part].replace(codes)
        _date_by(study, [year, part])
    elif dated:
        _date_by(study, [year or dated[0]])
    else:
        _one_period(study)


def grain_of_rows(study: Study) -> Grain:
    if "label" in study.calendar:
        return "quarter"
    periods = [_CALENDAR.parse(label[:10]) for label in study.values(study.period)]
    return row_grain({p.start for p in periods}, "week") if periods[0].grain == "day" else periods[0].grain


def _from_header(study: Study) -> bool:
    year = next((name for name in study.rows if says("year", name) and _are_years(study, name)), None)
    for spelling in [*_SPELLINGS, *(_PARTS_OF_A_YEAR if year else ())]:
        finder = re.compile(rf"(.*?)(?<![\d.])({spelling})(?!\d)(.*)")
        matches = (finder.fullmatch(name) for name in study.rows if not heading(name).forecast)
        of_a_year = spelling in _PARTS_OF_A_YEAR
        read = [m for m in matches if m and respelt(f"2000 {m[2]}" if of_a_year else m[2], _any_order(m[2]))]
        rests = Counter((m[1].rstrip(_GAP), m[3].lstrip(_GAP)) for m in read)
        if repeated := [rest for rest, count in rests.items() if count > 1]:
            _unpivot(study, spelling, repeated, year if of_a_year else None)
            return True
    return False


def _any_order(text: str) -> First | None:
    return next(iter(orders([text])), None)


def _unpivot(study: Study, spelling: str, rests: list[tuple[str, str]], year: str | None) -> None:
    def around(texts: set[str], name: str) -> str:
        choices = "|".join(re.escape(text).replace("\\ ", " ") for text in sorted(texts))
        return f"(?P<{study.fresh(name)}>{choices})" if len(texts) > 1 else choices

    before, after = (around({rest[i] for rest in rests}, name) for i, name in enumerate(("kind", "detail")))
    unpivot = Unpivot(
        columns="[ _-]*".join(filter(None, (before, f"({spelling})", after))),
        period=study.fresh("period"),
        value=study.fresh("value"),
    )
    copies = unpivot.copies(list(study.rows))
    rest = study.rows.drop(columns=list(copies))
    if other := [name for name in rest if re.search(_YEAR, name)]:
        study.found.append(
            f"These columns are not periods like the others, and are not read: {listed(other)}."
        )
    parts = (rest.assign(**copy.values, **{unpivot.value: study.rows[name]}) for name, copy in copies.items())
    study.rows = (
        pd.concat(parts).rename_axis("line").set_index(pd.RangeIndex(len(rest) * len(copies)), append=True)
    )
    study.source["unpivot"] = unpivot.model_dump(exclude={"empty"})
    study.spent |= {*other, *filter(None, [year])}
    shared = (texts.pop() for i in (0, 1) if len(texts := {rest[i] for rest in rests}) == 1)
    study.header = " ".join(text for text in shared if text not in ("年", "FY")).strip()
    _date_by(study, [*filter(None, [year]), unpivot.period])


def _are_years(study: Study, name: str) -> bool:
    return bool(study.rows[name].str.fullmatch(rf"{_YEAR}年?").mean() > 0.8)


def _holds_dates(study: Study, name: str) -> bool:
    sample = study.values(name)[:_SAMPLE]
    if sample and all(re.fullmatch(r"[345]\d{4}", cell) for cell in sample) and name.lower() == "date":
        raise DataError(
            f"{sample[0]} under {name!r} is a spreadsheet's number for a day. Format it as a date."
        )
    if not says("dated", name) and any(re.fullmatch(r"[\d.]{1,8}", cell) for cell in sample):
        return name == study.rows.columns[0] and _are_years(study, name)
    return 2 * sum(bool(respelt(cell, _any_order(cell))) for cell in sample if len(cell) < 40) > len(sample)


def _part_of_year(study: Study, name: str) -> Grain | None:
    values = [value for value in study.values(name)[:_SAMPLE] if not says("whole_year", value)]
    kinds: dict[Grain, tuple[str, str]] = {
        "month": (rf"{_MONTH}|\d\d?月", r"0?[1-9]|1[0-2]"),
        "quarter": (r"Q[1-4]|第?[一二三四1-4]季度", "[1-4]"),
    }
    for grain, (spelt, numbered) in kinds.items():
        fits = f"{spelt}|{numbered}" if says(grain, name) else spelt
        if values and all(re.fullmatch(fits, value) for value in values):
            return grain
    return None


def _drop_whole_years(study: Study, part: str) -> None:
    study.leave_out(part, [v for v in study.values(part) if says("whole_year", v)], "they hold whole years")


def _own_quarters(study: Study, year: str, quarter: str) -> None:
    """Where one quarter ends on different days, each subject has a fiscal calendar of its own."""
    spread = pd.to_datetime(study.rows[study.period].str[:10], errors="coerce")
    ends = spread.groupby([study.rows[year], study.rows[quarter]])
    if not ((ends.max() - ends.min()).dt.days > 120).any() or study.values(quarter)[0].isdigit():
        return
    odd = (pd.to_numeric(study.rows[year], errors="coerce") - spread.dt.year).abs() <= 1
    never = sorted(set(study.values(year)) - set(study.rows[year][odd]))
    study.leave_out(year, never, f"those years do not fit {study.period}")
    _drop_whole_years(study, quarter)
    study.calendar |= {"label": [year, quarter], "compare": ["year_ago"]}


def _date_by(study: Study, columns: list[str], month: str | None = None) -> None:
    def spelt() -> "pd.Series[str]":
        text = study.rows[columns[0]]
        return (text + " " + study.rows[columns[1]]).str.strip() if columns[1:] else text

    first = _order(study, spelt(), month)
    read = {text: respelt(text, first) for text in spelt().unique()}
    for name in study.rows:
        undated = study.rows[name][spelt().map(read).isna()]
        totals = [value for value in undated.unique() if says("total", value) or says("has_total", value)]
        study.leave_out(name, totals, "they add up several periods")
    if unread := [text for text in spelt().unique() if not read[text]]:
        raise DataError(
            f"{unread[0]!r} under {' and '.join(columns)} is not a date or a period. "
            "Mend it, or name another column with --date."
        )
    name = columns[0]
    if columns[1:] or not all(map(ISO.fullmatch, spelt().unique())):
        name = study.fresh("period" if "unpivot" not in study.source else "date")
        study.source["dates"] = {name: {"columns": columns, **({"first": first} if first else {})}}
        study.rows[name] = spelt().map(read)
    study.calendar["column"] = name
    study.spent |= {name, *columns}
    grains = {label: _CALENDAR.parse(label[:10]).grain for label in study.values(name)}
    usual = Counter(grains.values()).most_common(1)[0][0]
    study.leave_out(name, [label for label in grains if grains[label] != usual], f"the rest are {usual}s")


def _order(study: Study, dates: "pd.Series[str]", month: str | None) -> First | None:
    possible, given = orders(dates.unique()), study.answers.first
    if possible == [None]:
        return None
    if given:
        return given
    why = "some have a day above 12"
    if len(possible) > 1 and month and _part_of_year(study, month) == "month":
        pairs = set(zip(dates, study.rows[month], strict=True))
        possible, why = [f for f in possible if all(_in_month(d, f, m) for d, m in pairs)], f"{month} agrees"
    example = next((text for text in dates if respelt(text, "day") != respelt(text, "month")), None)
    if not example:
        return "day"
    if len(possible) != 1:
        raise Question(f"Does {example} give the day or the month first? Give --first day or --first month.")
    study.found.append(f"Dates such as {example} give the {possible[0]} first, since {why}.")
    return possible[0]


def _in_month(text: str, first: First | None, month: str) -> bool:
    return (respelt(text, first) or "")[5:7] == (respelt(f"2000 {month}") or "")[5:7]


def _one_period(study: Study) -> None:
    """A column whose heading names another year is not of that period."""
    years = {name: set(re.findall(rf"(?<!\d){_YEAR}(?!\d)", name)) for name in study.rows}
    named = set(re.findall(rf"(?<!\d){_YEAR}(?!\d)", " ".join(study.title))).union(*years.values())
    label = study.answers.period
    if not label and len(named) == 1:
        texts = (text for text in (*study.title, *study.rows) if min(named) in text)
        spelt = {next(m[0] for s in _SPELLINGS if (m := re.search(s, text))) for text in texts}
        label = spelt.pop() if len(spelt) == 1 else None
    if not label or not (period := respelt(label, study.answers.first)):
        seen = f"its headings name {listed(sorted(named))}" if named else "its headings name no period"
        raise Question(
            f"Which period is this table for? No column dates its rows, and {seen}. "
            f"Give --period, such as --period {max(named, default='2026-03')}."
        )
    other = [name for name, found in years.items() if found and period[:4] not in found]
    study.spent |= {*other, name := study.constant("period", period)}
    study.calendar |= {"column": name, "compare": []}
    study.found.append(f"Every row is for {period}. Change split when the file holds another period.")
    if other:
        study.found.append(f"These columns are for other years, and are not read: {listed(other)}.")
