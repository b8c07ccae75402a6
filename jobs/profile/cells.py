"""Reads a column's numbers as a run will, and notes the settings that this takes."""

import re
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

import pandas as pd

from jobs.profile.study import Question, Study
from jobs.profile.words import says
from jobs.tables.amounts import decimal_mark, is_blank
from jobs.tables.grid import Grid
from jobs.tables.headings import CURRENCY_CODES
from jobs.tables.numbers import plain_number
from schemas.errors import DataError
from schemas.source import Source

FRACTION = "fraction"
"""The sign of a number that a workbook shows as a percentage."""
SIGN = re.compile(rf"[A-Z]{{0,2}}\$|[€£¥￥₹₩₽₺%％]|[万亿]?元|zł|Kč|\bkr\b\.?|{CURRENCY_CODES}")
_FLAG = re.compile(r"(?<=[\d%)]) ?([*†‡¹²³]+|[(\[][a-zA-Z\d][)\]]|(?<=[\d.,]\d )[bdepru]{1,3}|[pre])$")
_NUMBER = re.compile(r"[-−–+(<> ]*[\d.,'’\s]*\d\.?(?:[eE][-+]?\d+| ?(?:[kKmM]|bn))?[-) ]*| *- *")
_DIGITS = re.compile(r"\d[\d.,]+")
_SAMPLE = 3000
_LARGEST = 1e19


class Numbers(NamedTuple):
    values: "pd.Series[float]"
    step: float
    """The value of the last digit that is written."""
    texts: list[str]
    signs: list[str]
    marks: list[str]
    missing: list[str]
    unread: list[str]


def holds_numbers(study: Study, name: str) -> bool:
    cells = [cell for cell in study.values(name)[:_SAMPLE] if not _is_missing(study, cell)]
    if says("code", name) and not says("count", name) and not says("plain", name):
        return False
    if says("numbered", name) or any(re.fullmatch(r"0\d+", cell) for cell in cells):
        return False
    return 2 * sum(bool(_NUMBER.fullmatch(SIGN.sub("", _FLAG.sub("", c)))) for c in cells) >= len(cells) > 0


def settle_decimal(study: Study, columns: Collection[str]) -> str:
    if "decimal" not in study.source:
        rows = study.rows[list(columns)]
        source = Source(file="", key=[], delimiter=study.source.get("delimiter")) if study.typed else None
        sample = rows.iloc[:: len(rows) // _SAMPLE + 1].to_numpy().tolist()
        try:
            mark = decimal_mark(Grid(study.name, list(columns), sample, source=source))
        except DataError as error:
            doubt = str(error).partition(". Save")[0].partition(". Write")[0]
            raise Question(f"Which is the decimal mark? {doubt}. Give --decimal . or --decimal ,") from None
        if study.typed or any(re.search(r"\d[, '’\u00a0\u202f]\d", "|".join(rows[name])) for name in columns):
            study.source["decimal"] = mark
    return str(study.source.get("decimal", "."))


def read_numbers(study: Study, cells: "pd.Series[str]", decimal: str) -> Numbers:
    texts = [text for text in cells.unique() if text]
    plain = re.compile(r"-?\d+" if decimal == "," else r"-?\d+(?:\.\d*)?", re.ASCII).fullmatch
    others = [text for text in texts if not plain(text)]
    missing = [text for text in others if _is_missing(study, text)]
    dressed = sorted(set(others) - set(missing))
    # Their digits aside, a million numbers are only a few texts.
    shapes = {_DIGITS.sub("00", text) for text in dressed}
    signs = sorted({sign for text in shapes for sign in SIGN.findall(text)})
    marks = signs + sorted({flag for text in shapes for flag in _FLAG.findall(text)})
    read = {text: text for text in texts if plain(text)} | {
        t: plain_number(t, decimal, marks) for t in dressed
    }
    numbers = pd.to_numeric(pd.Series(read, dtype=object), errors="coerce").astype(float)
    numbers = numbers.where(numbers.abs() < _LARGEST)
    written = (
        text if "e" not in text.lower() else f"{Decimal(text):f}"
        for text in (read[t] for t in numbers.dropna().index)
    )
    places = max((len(text.partition(".")[2].rstrip("0")) for text in written), default=0)
    unread = list(numbers.index[numbers.isna()])
    # Beside 5%, a bare 0.05 might be the same or a hundredth of it.
    if "%" in signs and len(bare := [t for t in read if "%" not in t and numbers[t]]) < len(read) / 2:
        unread += bare
    return Numbers(cells.map(numbers).astype(float), 10.0**-places, texts, signs, marks, missing, unread)


def _is_missing(study: Study, cell: str) -> bool:
    if cell[-1].isdigit():
        return cell in study.answers.missing
    nothing = not any(map(str.isalnum, cell)) and not SIGN.search(cell)
    return (
        nothing
        or is_blank(cell)
        or bool(re.fullmatch(r"#[A-Z/0]+[!?]?|: ?[a-z]+|\[\w+\]|\([A-Z]\)", cell))
        or cell in study.answers.missing
    )
