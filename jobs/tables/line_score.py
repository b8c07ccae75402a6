"""Reads two sides' scores, by quarter or by half, as a contest."""

import re
from pathlib import Path

import yaml

from jobs.tables.book import Book, id_of
from jobs.tables.layout import Layout, Line
from schemas import formula
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.evidence import Cell, Entity
from schemas.legend import Meaning

_SIDE = "side"
_SIDES = re.compile(r"(?i)\b(?:teams?|clubs?|sides?)\b|球队")
_FINAL = re.compile(r"(?i)final(?: score)?|score|pts|points|总分|比分")
_COLUMNS = {
    "score": re.compile(rf"{_FINAL.pattern}|total|t|f|合计"),
    "overtime": re.compile(r"(?i)\d?ot ?\d?|加时\d?"),
    "half": re.compile(r"(?i)h1|1h|(?:1st|first) half|上半场"),
    "second_half": re.compile(r"(?i)h2|2h|(?:2nd|second) half|下半场"),
    **{
        f"q{n}": re.compile(rf"(?i)q?{n}(?:q|st|nd|rd|th)?(?: quarter)?|第{numeral}节")
        for n, numeral in enumerate("一二三四", 1)
    },
}
_SEGMENTS = (["q1", "q2", "q3", "q4"], ["half", "second_half"])


def read_line_score(layout: Layout, book: Book) -> bool:
    """False if the table is not one. Sales by quarter have the same shape, so its words must tell."""
    names = {column: _stage(column) for column in layout.columns}
    segments = [name for name in names.values() if name not in ("score", "overtime")]
    says_so = _SIDES.search(layout.title.text) or any(_FINAL.fullmatch(c.heading.text) for c in names)
    if book.contest or len(layout.rows) != 2 or segments not in _SEGMENTS or "score" not in names.values():
        return False
    if not says_so or layout.gaps or layout.title.unit.name or layout.title.classes & book.kinds.amounts:
        return False
    scores: dict[tuple[str, str], Cell] = {}
    for row, column, amount in layout.cells:
        if not amount or any(amount.unit) or amount.number % 1:
            return False
        who, what, origin = id_of(row.label), names[column], f"{layout.grid.name}, {column.heading.text}"
        value = amount.number + (scores[who, what].value if (who, what) in scores else 0)
        scores[who, what] = Cell(who=who, what=what, when=NOW, value=value, unit="count", origin=origin)
    for row in layout.rows:
        book.entities[id_of(row.label)] = Entity(
            id=id_of(row.label), level=_SIDE, name=row.label, aliases=row.aliases
        )
    book.measures |= (measures := _measures(set(names.values())))
    for cell in scores.values():
        book.add(cell)
    checkpoints = [name for name in ("half", "three_quarters") if name in measures]
    book.contest = Contest(
        sides=_SIDE, score="score", segments=segments, checkpoints=checkpoints, overtime="overtime"
    )
    return True


def _stage(column: Line) -> str:
    return next((name for name, header in _COLUMNS.items() if header.fullmatch(column.heading.text)), "")


def _measures(given: set[str]) -> dict[str, Meaning]:
    stages = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
    measures: dict[str, Meaning] = {}
    for name, fields in stages.items():
        inputs = formula.names(formula.parse(fields["formula"])) if "formula" in fields else [name]
        if name in given or measures.keys() >= set(inputs):
            measures[name] = Meaning(
                unit="count", of=_SIDE, **fields | ({"formula": None} if name in given else {})
            )
    return measures
