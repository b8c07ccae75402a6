"""Saves one table in the ways that people do, and reads back the figures that a definition finds in it."""

import csv
import json
import re
from collections import Counter
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import xlwt

from jobs.tables.amounts import decimal_mark
from jobs.tables.declared import shaped_rows
from jobs.tables.grid import read_grid
from jobs.tables.numbers import plain_number
from schemas.load import load_definition

NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Sheet(NamedTuple):
    header: list
    rows: list
    numbers: list
    """The places of the columns of figures."""
    names: int
    """The place of a column of names."""
    above: tuple = ()
    below: tuple = ()

    def changed(self, change, places=None):
        """`change` takes a cell that is not empty, and its row's number."""
        places = set(self.numbers if places is None else places)
        rows = [
            [change(c, n) if c and i in places else c for i, c in enumerate(r)]
            for n, r in enumerate(self.rows)
        ]
        return self._replace(rows=rows)

    @property
    def lines(self):
        return [*self.above, self.header, *self.rows, *self.below]

    def typed(self, row):
        return [
            float(c) if i in self.numbers and NUMBER.fullmatch(c) else c or None for i, c in enumerate(row)
        ]


def as_text(sheet, path, encoding="utf-8", delimiter=","):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(sheet.lines)


def as_xlsx(sheet, path):
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet()
    for row in (*sheet.above, sheet.header, *map(sheet.typed, sheet.rows), *sheet.below):
        page.append(row)
    book.save(path)


def as_xls(sheet, path):
    book = xlwt.Workbook()
    page = book.add_sheet("Sheet1")
    for n, row in enumerate([sheet.header, *map(sheet.typed, sheet.rows)]):
        for i, cell in enumerate(row):
            page.write(n, i, cell)
    book.save(path)


def objects(sheet):
    return [dict(zip(sheet.header, sheet.typed(row), strict=True)) for row in sheet.rows]


def grouped(sheet):
    return sheet.changed(lambda cell, _: f"{Decimal(cell):,f}")


def european(sheet):
    return grouped(sheet).changed(lambda cell, _: cell.translate(str.maketrans(",.", ".,")))


def accounting(sheet):
    return grouped(sheet).changed(lambda cell, _: f" ({cell[1:]})" if cell[0] == "-" else f" {cell} ")


def titled(sheet):
    above = (["Prepared for the board"], [], ["Printed on:", "3 May"], [])
    return sheet._replace(above=above, below=([], ["† Provisional."], ["Source: our books"]))


def marked(sheet):
    sheet = sheet.changed(lambda cell, n: cell + ("*" if n % 7 == 3 else " (p)" if n % 11 == 5 else ""))
    rows = [[c or ("n/a" if i in sheet.numbers else "") for i, c in enumerate(row)] for row in sheet.rows]
    return sheet._replace(rows=rows)


def untidy(sheet):
    """Only a name that recurs has another spelling to be mended by."""
    left = Counter(row[sheet.names] for row in sheet.rows)

    def shouted(name, n):
        if left[name] < 3 or n % 5:
            return name
        left[name] = 0
        return name.upper().replace(" ", "  ")

    sheet = sheet.changed(shouted, [sheet.names]).changed(lambda c, _: f" {c}  ", range(len(sheet.header)))
    rows = [each for n, row in enumerate(sheet.rows) for each in [row, [""] * len(row)][: 1 + (n % 9 == 4)]]
    return sheet._replace(header=[f"{name} " for name in sheet.header], rows=rows)


def redated(sheet, day, quarter, year):
    def respell(text, _=None):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).strftime(day)
        found = re.fullmatch(r"(\d{4})[-:]Q(\d)", text)
        return quarter.format(*found.groups()) if found else text

    header = [
        year.format(name[:4]) if re.fullmatch(r"\d{4}年?", name) else respell(name) for name in sheet.header
    ]
    return sheet.changed(respell, set(range(len(header))) - set(sheet.numbers))._replace(header=header)


def in_windows_encoding(sheet, path):
    is_chinese = re.search("[一-鿿]", str(sheet.lines[:50]))
    as_text(sheet, path, "gbk" if is_chinese else "cp1252")


WAYS = {
    "tabs.tsv": lambda sheet, path: as_text(sheet, path, delimiter="\t"),
    "book.xlsx": lambda sheet, path: as_xlsx(titled(sheet), path),
    "old.xls": as_xls,
    "list.json": lambda sheet, path: path.write_text(json.dumps(objects(sheet), indent=1)),
    "lines.jsonl": lambda sheet, path: path.write_text("\n".join(map(json.dumps, objects(sheet)))),
    "typed.parquet": lambda sheet, path: pq.write_table(pa.Table.from_pylist(objects(sheet)), path),
    "unicode.txt": lambda sheet, path: as_text(sheet, path, "utf-16", "\t"),
    "windows.csv": in_windows_encoding,
    "european.csv": lambda sheet, path: as_text(european(sheet), path, "utf-8-sig", ";"),
    "titled.csv": lambda sheet, path: as_text(titled(sheet), path),
    "accounting.csv": lambda sheet, path: as_text(accounting(sheet), path),
    "marked.csv": lambda sheet, path: as_text(marked(sheet), path),
    "untidy.csv": lambda sheet, path: as_text(untidy(sheet), path),
    "worded.csv": lambda sheet, path: as_text(redated(sheet, "%b. %d, %Y", "Q{1} {0}", "FY{}"), path),
    "chinese.csv": lambda sheet, path: as_text(redated(sheet, "%Y年%m月%d日", "{}年第{}季度", "{}年"), path),
}


def figures(path):
    """By subject, date and measure, the sum of the cells that the definition reads."""
    definition = load_definition(path).definition
    source = definition.sources["table"]
    grid = read_grid(path.parent / source.file, source)
    level, mark = definition.contest.sides if definition.contest else "subject", decimal_mark(grid)
    measures, key, found = definition.read_measures(level), definition.levels[level].key, Counter()
    for row in shaped_rows(grid, source):
        for name, measure in measures.items():
            if row[measure.column] and all(
                row[c] in (m.one_of or [row[c]]) for c, m in measure.where.items()
            ):
                when = row[definition.calendar.column].replace(":", "-")
                value = Decimal(plain_number(row[measure.column], mark, source.marks)) * measure.scale
                found[" ".join(row[column] for column in key), when, name] += value
    # A workbook keeps 15 digits.
    return {address: float(f"{value:.12g}") for address, value in found.items()}
