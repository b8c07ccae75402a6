"""Finds what dates a table's figures: its header, a column, or its title."""

import re
from collections import Counter

import pandas as pd

from jobs.profile.study import Question, Study, listed
from jobs.profile.words import heading, in_english, says
from jobs.tables.dates import FLAG, ISO, First, orders, respelt
from schemas.calendar import Calendar, Grain
from schemas.errors import DataError, UsageError, suggest
from schemas.source import Unpivot

_YEAR = r"(?:19|20)\d\d"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_WORD = r"[^\W\d_]{3,10}\.?"
_SEASON = rf"{_YEAR}[-/](?:19|20)?\d\d"
_SPELLINGS = [
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?",
    r"\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d",
    rf"{_MONTH} \d\d?,? {_YEAR}",
    rf"\d\d?[ -]{_MONTH}[ -](?:19|20)?\d\d",
    rf"{_YEAR}[-/.M]?\d\d",
    rf"\d\d?[-/.]{_YEAR}",
    rf"{_YEAR}-W\d\d",
    rf"{_YEAR}年\d\d?月\d\d?日",
    rf"{_MONTH}[ -](?:19|20)?\d\d",
    rf"{_YEAR}[ -]{_MONTH}",
    rf"{_YEAR}[-:_ ]?Q[1-4]",
    r"Q[1-4][- ]?(?:FY ?|')?(?:19|20)?\d\d",
    r"FY ?\d\d[- ]?Q[1-4]",
    rf"{_YEAR}年 ?第?[一二三四1-4]季度",
    rf"{_YEAR}年 ?\d\d?月",
    rf"{_YEAR} \[YR\d{{4}}\]",
    _YEAR,
    r"FY ?\d\d",
]
_PARTS_OF_A_YEAR = [_MONTH, _WORD, "Q[1-4]", r"\d\d?月", "第?[一二三四1-4]季度"]
_GAP = " _-"
_SAMPLE = 30


def find_periods(study: Study) -> None:
    """Leaves a column of ISO dates or periods, and names it in the calendar."""
    if (named := study.answers.date) and named not in study.rows:
        raise UsageError(f"There is no column {named!r}. {suggest(named, study.rows)}")
    if data := next((name for name in study.rows if _is_data(study, name)), None):
        raise DataError(
            f"{study.name} seems to have no header: its first row holds {data!r}. Add a line of names."
        )
    if not named and _from_header(study):
        return
    dated = [name for name in study.rows if _holds_dates(study, name)]
    dated.sort(key=lambda name: (len(study.values(name)) == 1, says("side_date", name)))
    year = next((name for name in dated if _are_years(study, name)), None)
    part = next((name for name in study.rows if name not in dated and _part_of_year(study, name)), None)
    finer = [name for name in dated if not _are_years(study, name) and _lies_in(study, name, year)]
    study.spent |= {*dated, *filter(None, [part])}
    if named or finer:
        column = named or finer[0]
        if len(finer) > 1 and not named:
            study.found.append(f"{column} dates the rows. For {listed(finer[1:], 'or')}, give --date.")
        _date_by(study, [column], part)
        if year and part and _part_of_year(study, part) == "quarter":
            _own_quarters(study, year, part)
    elif part and (year := year or _year_of_table(study)):
        _drop_whole_years(study, part)
        _number_parts(study, part)
        day = next((name for name in study.free if in_english(name).lower() in ("day", "日")), None)
        study.spent |= {day} if day else set()
        _date_by(study, [year, part, *filter(None, [day])])
    elif year:
        _date_by(study, [year])
    else:
        _one_period(study)


def _is_data(study: Study, name: str) -> bool:
    """Whether a heading is just one more of its column's dates or amounts."""
    if re.fullmatch(r"-?\d+[.,]\d+", name) and not _read(name):
        return True
    is_day = name[0].isdigit() and len(_read(name) or "") == len("2016-06-30")
    return is_day and all(
        len(_read(cell) or "") >= len("2016-06-30") and not cell.isdigit()
        for cell in study.values(name)[:_SAMPLE] or [""]
    )


def _number_parts(study: Study, part: str) -> None:
    """Beside a year, a bare number is read as a month, so quarters and weeks get their letter."""
    grain, numbers = _part_of_year(study, part), [value for value in study.values(part) if value.isdigit()]
    if grain != "month":
        study.respell(part, {n: f"Q{int(n)}" if grain == "quarter" else f"W{n}" for n in numbers})
    elif not says("month", part) and numbers:
        study.found.append(f"{part} 1 is taken as January. If it is not, give the table a column of dates.")


def _lies_in(study: Study, name: str, year: str | None) -> bool:
    """Beside a column of years, a date that is not in them is that of an opening or the like."""
    if not year:
        return True
    sample = study.rows.iloc[:: len(study.rows) // _SAMPLE + 1]
    pairs = [(_read(cell), _read(of)) for cell, of in zip(sample[name], sample[year], strict=True)]
    near = sum(abs(int(day[:4]) - int(of[:4])) <= 1 for day, of in pairs if day and of)
    return near > 0.8 * len(pairs) and len(study.values(name)) >= len(study.values(year))


def _year_of_table(study: Study) -> str:
    """For months or quarters that are named without their year, a new column that holds it."""
    named = set(re.findall(rf"(?<!\d){_YEAR}(?!\d)", study.answers.period or " ".join(study.title)))
    if len(named) != 1:
        raise Question("Which year are the months or quarters in? Give --period, such as --period 2026.")
    study.found.append(f"Every row is in {min(named)}. Change split when the file holds another year.")
    return study.constant("year", min(named))


def _from_header(study: Study) -> bool:
    def found(spelling: str, of_a_year: bool) -> list[re.Match[str]]:
        finder = re.compile(rf"(.*?)(?<![\d.])({spelling})(?!\d)({FLAG})?(.*)")
        matches = (finder.fullmatch(name) for name in study.rows if not heading(name).forecast)
        alone = (m for m in matches if m and not (of_a_year and (m[1][-1:].isalpha() or m[4][:1].isalpha())))
        return [m for m in alone if spelling == _SEASON or (_within_year if of_a_year else _read)(m[2])]

    for spelling in [_SEASON, *_SPELLINGS, *_PARTS_OF_A_YEAR]:
        of_a_year = spelling in _PARTS_OF_A_YEAR
        read = found(spelling, of_a_year)
        counts = Counter((m[1].rstrip(_GAP), m[4].lstrip(_GAP)) for m in read)
        if max(counts.values(), default=0) < 2 or (
            spelling == _SEASON and not _are_seasons([m[2] for m in read])
        ):
            continue
        rests = [rest for rest, count in counts.items() if count > 1 or says("target", " ".join(rest))]
        _unpivot(study, spelling, rests, flagged=any(m[3] for m in read))
        period = study.source["unpivot"]["period"]
        if not of_a_year:
            _date_by(study, [period])
            return True
        year = next((name for name in study.free if _are_years(study, name)), None) or _year_of_table(study)
        _date_by(study, [year, period])
        labels = study.values(study.period)
        if len(study.values(year)) == 1 and labels not in (sorted(labels), sorted(labels)[::-1]):
            raise DataError(
                f"The columns run from one year into the next. Add the year to each, as in {labels[0]}."
            )
        return True
    return False


def _are_seasons(texts: list[str]) -> bool:
    """Such as 2023/24. Alone, 2011-12 is a month."""
    spans = all(re.fullmatch(_SEASON, t) and int(t[-2:]) == (int(t[:4]) + 1) % 100 for t in texts)
    return spans and (len(set(texts)) > 1 or not _read(texts[0]))


def _read(text: str) -> str | None:
    return respelt(text, next(iter(orders([text])), None))


def _unpivot(study: Study, spelling: str, rests: list[tuple[str, str]], flagged: bool) -> None:
    def around(texts: set[str], name: str) -> str:
        choices = "|".join(re.escape(text).replace("\\ ", " ") for text in sorted(texts))
        return f"(?P<{study.fresh(name)}>{choices})" if len(texts) > 1 else choices

    before, after = (around({rest[i] for rest in rests}, name) for i, name in enumerate(("kind", "detail")))
    period = f"({spelling})" + f"(?:{FLAG})?" * flagged
    columns = "[ _-]*".join(filter(None, (before, period, after)))
    study.unpivot(Unpivot(columns=columns, period=study.fresh("period"), value=study.fresh("value")))
    if other := [name for name in study.rows if re.search(_YEAR, name) or heading(name).forecast]:
        study.found.append(
            f"These columns are not periods like the others, and are not read: {listed(other)}."
        )
    study.spent |= set(other)
    shared = (texts.pop() for i in (0, 1) if len(texts := {rest[i] for rest in rests}) == 1)
    study.header = " ".join(
        text for text in shared if not re.fullmatch("(?i)年度?|fy|cy|year|yr?|x|a", text)
    ).strip()


def _are_years(study: Study, name: str) -> bool:
    sample = list(study.rows[name].iloc[:: len(study.rows) // _SAMPLE + 1])
    years = sum(
        bool(re.fullmatch(rf"(?:FY ?)?{_YEAR}(?:年|\.0)?(?:{FLAG})?|FY ?\d\d", cell)) for cell in sample
    )
    return years > 0.7 * len(sample) and (
        says("dated", name) or name == study.rows.columns[0] or "年" in sample[0]
    )


def _holds_dates(study: Study, name: str) -> bool:
    sample = study.values(name)[:_SAMPLE]
    if (
        sample
        and all(re.fullmatch(r"4\d{4}(\.\d+)?", cell) for cell in sample)
        and re.search(r"(?i)\bdate$", name)
    ):
        raise DataError(
            f"{sample[0]} under {name!r} is a spreadsheet's number for a day. Format it as a date."
        )
    if not says("dated", name) and any(re.fullmatch(r"[\d.,]{1,8}", cell) for cell in sample):
        return _are_years(study, name)
    is_period = 2 * sum(bool(_read(cell)) for cell in sample if len(cell) < 40) > len(sample)
    return is_period or (bool(sample) and _are_seasons(sample))


def _part_of_year(study: Study, name: str) -> Grain | None:
    values = [value for value in study.values(name)[:_SAMPLE] if not says("whole_year", value)]
    numbered: dict[Grain, str] = {"month": r"0{0,2}[1-9]|0?1[0-2]", "quarter": "[1-4]", "week": r"[0-5]?\d"}
    for grain, digits in numbered.items():
        is_named = says(grain, name) or (grain == "month" and says("period", name))
        if values and is_named and all(re.fullmatch(digits, value) for value in values):
            return grain
    grains = set(map(_within_year, values))
    return grains.pop() if len(grains) == 1 else None


def _within_year(text: str) -> Grain | None:
    """Whether it names a month or a quarter, without the year."""
    label = _read(f"2000 {text}") if len(text) < 12 and not re.search(r"\d\d(?!月)|^\d$", text) else None
    return None if len(label or "") != len("2000-01") else "quarter" if "Q" in str(label) else "month"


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
        text, *rest = (study.rows[name] for name in columns)
        return text.str.cat(rest, sep=" ").str.strip() if rest else text

    study.spent |= set(columns)
    study.calendar["column"] = name = columns[0]
    if not columns[1:] and _are_seasons(study.values(name)):
        study.calendar["season_starts"] = 7
        study.found.append("Years such as 2023/24 are taken to start in July. If not, change season_starts.")
        return
    first = _order(study, spelt(), month)
    read = {text: respelt(text, first) for text in spelt().unique()}
    if not all(read.values()):
        _leave_out_undated(study, study.rows[spelt().map(read).isna()], columns[-1])
    texts = list(spelt().unique())
    if unread := [text for text in texts if not read[text]]:
        raise DataError(
            f"{unread[0]!r} under {' and '.join(columns)} is not a date or a period. "
            "Mend it, or name another column with --date."
        )
    if any(says("fiscal", text) for text in (texts[0], *columns, *study.header_names[-1:])):
        study.found.append("Fiscal years are taken to end in December. If not, set calendar.year_ends.")
    if re.search(r":\d\d(\.\d+)? ?(Z|UTC|[-+][\d:]+)$", texts[0]):
        study.found.append("Days are those of UTC. For another clock, set calendar.timezone.")
    labels = spelt().map({text: label and label[:10] for text, label in read.items()})
    if columns[1:] or not all(map(ISO.fullmatch, texts)):
        study.calendar["column"] = name = study.fresh("period" if "unpivot" not in study.source else "date")
        study.source["dates"] = {name: {"columns": columns, **({"first": first} if first else {})}}
    study.rows[name] = labels
    study.spent.add(name)
    calendar = Calendar(grain="year", column=name)
    try:
        grains = {label: calendar.parse(label).grain for label in study.values(name)}
    except ValueError as error:
        raise DataError(f"Under {columns[0]}: {error}") from None
    usual = Counter(grains.values()).most_common(1)[0][0]
    study.leave_out(name, [label for label in grains if grains[label] != usual], f"the rest are {usual}s")


def _leave_out_undated(study: Study, undated: pd.DataFrame, dates: str) -> None:
    """Only those that are plainly no period's figures: totals, forecasts, and a last row of bare sums."""
    for name in study.rows:
        totals = [
            value for value in undated[name].unique() if says("total", value) or says("has_total", value)
        ]
        dated = set(study.rows[name].drop(undated.index, errors="ignore")) if totals else set()
        study.leave_out(
            name, [total for total in totals if total not in dated], "they add up several periods"
        )
    undated = undated[undated.index.isin(study.rows.index)]
    forecasts = [value for value in undated[dates].unique()[:_SAMPLE] if heading(value).forecast]
    study.leave_out(dates, forecasts, "they are forecasts")
    is_last = list(undated.index) == list(study.rows.index[-1:])
    if is_last and not re.search(r"[^\W\d]{4}", " ".join(undated.iloc[0])) and not undated[dates].iloc[0]:
        study.leave_out(dates, [""], "the last row has neither a date nor a name, as a row of sums has")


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
    if not possible:
        raise DataError(
            f"Dates such as {example} fit neither day first nor month first throughout. Mend them."
        )
    if len(possible) > 1 and all(re.match(r"\d\d?\.", text) for text in dates.unique() if text[:1].isdigit()):
        possible, why = ["day"], "they are written with points"
    if len(possible) > 1:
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
        spelt = {
            next(m[0] for s in _SPELLINGS if (m := re.search(s, text)) and _read(m[0])) for text in texts
        }
        label = spelt.pop() if len(spelt) == 1 else None
    if not label or not (period := respelt(label, _order(study, pd.Series([label]), None))):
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
