"""Drafts a Logic2Text form as a plain sentence with slots, and finds those slots in its reference."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from nlg.languages.en.numbers import format_ordinal
from nlg.languages.en.syntax_contest import ORDINALS
from nlg.languages.interface import SLOT
from schemas.fact import Form, parse_form

_TESTS = {
    "eq": "",
    "str_eq": "",
    "not_eq": "other than ",
    "greater": "over ",
    "less": "under ",
    "greater_eq": "at least ",
    "less_eq": "at most ",
}
_SUMMARIES = {"avg": "average", "sum": "total", "max": "highest", "min": "lowest"}
_SLOTS = {
    "name": ("name", "other", "third", "fourth"),
    "figure": ("figure", "amount", "level", "size", "mark"),
    "date": ("date", "day", "time"),
    "count": ("count", "tally"),
    "rank": ("rank", "order"),
    "year": ("year", "era", "code", "tag"),
}
_CARDINALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERED = re.compile(r"\S*\d\S*(?: [-/] \S*\d\S*)*")
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b")
_ALIKE = 0.7
Part = Form | str


def _numeric(text: str) -> bool:
    return any(map(str.isdigit, text))


class FormDraft:
    """Names and anything with a digit are slots. The topic, the columns and categories stay words."""

    def __init__(self, example: dict[str, Any]) -> None:
        self.slots: dict[str, str] = {}
        self.categories: list[str] = []
        self.columns: list[str] = []
        """Those that it tests or measures."""
        header, rows = example["table_header"], example["table_cont"] or [[]]
        named = (column for column, cell in zip(header, rows[0], strict=False) if not _numeric(cell))
        self._noun = self._words(next(named, "entry"))
        topic, parts = self._words(example["topic"]), list(self._conjuncts(parse_form(example["logic_str"])))
        self.claim = " ".join(self._sentence(parts).split())
        self.template = f"in {topic} , {self.claim} ."
        self.slots = {name: text for name, text in self.slots.items() if f"{{{name}}}" in self.template}

    @property
    def required(self) -> set[str]:
        """A sentence may leave out the topic's year."""
        return self.slots.keys() - set(_SLOTS["year"])

    def fill(self, wording: str) -> str:
        return SLOT.sub(lambda slot: self.slots[slot[1]], wording)

    def pair(self, reference: str) -> tuple[str, str]:
        """To learn from. A value that the reference puts in other words is shown to the model."""
        draft, words = self.template, reference.split()
        for name, text in sorted(self.slots.items(), key=lambda slot: -len(slot[1])):
            slot = f"{{{name}}}"
            for _ in range(draft.count(slot)):
                if span := _found(text, words):
                    words[span] = [slot]
            if slot not in words and name in self.required:
                draft = draft.replace(slot, text)
        return draft, " ".join(words)

    def _slot(self, kind: str, text: str) -> str:
        name = next((n for n in _SLOTS[kind] if self.slots.get(n, text) == text), None)
        if name is None:
            return text
        self.slots[name] = text
        return f"{{{name}}}"

    def _words(self, part: Part) -> str:
        return _NUMBERED.sub(lambda found: self._slot("year", found[0]), re.sub("[{}]", "", str(part)))

    def _column(self, part: Part) -> str:
        self.columns.append(self._words(part))
        return self.columns[-1]

    def _value(self, part: Part, named: bool = False) -> str:
        if isinstance(part, Form):
            return self._quantity(part)
        if _numeric(part):
            return self._slot("date" if _MONTH.search(part) else "figure", part)
        self.categories += [] if named else [part]
        return self._slot("name", part) if named else part

    def _conjuncts(self, form: Part) -> Iterator[Form]:
        if isinstance(form, Form):
            yield from (
                (c for part in form.args for c in self._conjuncts(part)) if form.op == "and" else [form]
            )

    def _where(self, rows: Part) -> str:
        if not isinstance(rows, Form):
            return ""
        if rows.op.startswith(("arg", "nth_arg")):
            return f"with {self._quantity(rows)}"
        before = self._where(rows.args[0])
        if rows.op == "filter_all":
            return before
        test = _TESTS[rows.op.removeprefix("filter_")]
        condition = f"{self._column(rows.args[1])} {test}{self._value(rows.args[2])}"
        return f"{before} {'and' if before else 'with'} {condition}"

    def _among(self, rows: Part) -> str:
        return f"among those {where}" if (where := self._where(rows)) else ""

    def _noun_of(self, rows: Part) -> str:
        return self._words(rows.args[1]) if isinstance(rows, Form) and rows.op == "filter_all" else self._noun

    def _row(self, rows: Part) -> str:
        """One that a comparison is about."""
        if isinstance(rows, Form) and rows.op == "filter_eq" and not isinstance(rows.args[0], Form):
            return f"{self._words(rows.args[1])} {self._value(rows.args[2], named=True)}"
        return f"the one {self._where(rows)}"

    def _quantity(self, form: Form) -> str:
        rows, *rest = form.args
        if form.op == "count":
            return f"the number {self._where(rows)}"
        if form.op == "hop":
            return f"the {self._column(rest[0])} of {self._row(rows)}"
        if form.op == "diff":
            return f"{self._value(rows)} less {self._value(rest[0])}"
        place = ""
        if form.op.startswith("nth_") and (nth := str(rest[1])).isdigit() and int(nth) > 1:
            place = self._slot("rank", ORDINALS[int(nth) - 1] if int(nth) <= 9 else format_ordinal(int(nth)))
        summary = _SUMMARIES[form.op.removeprefix("nth_").removeprefix("arg")]
        return f"the {place} {summary} {self._column(rest[0])} {self._among(rows)}"

    def _sentence(self, parts: list[Form]) -> str:
        """Rows that several parts pick are described once."""
        cells: dict[Part, list[tuple[Part, Part]]] = {}
        others = []
        for part in parts:
            first = part.args[0]
            if (
                part.op == "eq"
                and isinstance(first, Form)
                and first.op == "hop"
                and isinstance(part.args[1], str)
            ):
                cells.setdefault(first.args[0], []).append((first.args[1], part.args[1]))
            else:
                others.append(part)

        def of(rows: Part) -> str:
            told = cells.pop(rows, [])
            return " with ".join(f"{self._words(column)} {self._value(cell, True)}" for column, cell in told)

        clauses = []
        for part in others:
            first = part.args[0]
            if part.op == "only" and first in cells:
                clauses.append(f"{of(first)} is the only one {self._where(first)}")
            elif (
                isinstance(first, Form)
                and (top := Form(re.sub("m(?=ax|in)", "argm", first.op), first.args)) in cells
            ):
                clauses.append(f"{of(top)} has {self._quantity(first)} , at {self._value(part.args[1])}")
            else:
                clauses.append(self._clause(part))
        for rows in list(cells):
            if isinstance(rows, Form) and "arg" in rows.op:
                clauses.append(f"{of(rows)} has {self._quantity(rows)}")
            else:
                clauses.append(f"{self._row(rows)} has {of(rows)}")
        return " and ".join(clauses)

    def _clause(self, form: Form) -> str:
        first, *rest = form.args
        if form.op == "only":
            return f"there is only one {self._noun} {self._where(first)}"
        if form.op.startswith(("most_", "all_")):
            share, _, test = form.op.partition("_")
            have = f"{self._column(rest[0])} {_TESTS[test]}{self._value(rest[1])}"
            return f"{share} {self._noun} entries {self._where(first)} have {have}"
        second = rest[0]
        if isinstance(first, Form) and first.op == "count" and isinstance(second, str) and form.op == "eq":
            spelt = _CARDINALS[int(second)] if second.isdigit() and int(second) < 10 else second
            rows = first.args[0]
            return f"there are {self._slot('count', spelt)} {self._noun_of(rows)} entries {self._where(rows)}"
        gap = ""
        if isinstance(first, Form) and first.op == "diff" and isinstance(second, str):
            gap, op = second.removeprefix("-"), "less" if second.startswith("-") else "greater"
            form, (first, second) = form._replace(op=op), first.args
        if isinstance(first, Form) and isinstance(second, Form) and first.op == second.op == "hop":
            one, column = self._row(first.args[0]), self._column(first.args[1])
            how = {"greater": "a higher {} than", "less": "a lower {} than", "not_eq": "another {} than"}
            compared = (
                f"{one} has {how.get(form.op, 'the same {} as').format(column)} {self._row(second.args[0])}"
            )
            return f"{compared} by {self._value(gap)}" if gap else compared
        return f"{self._value(first)} is {_TESTS.get(form.op, '')}{self._value(second, True)}"


def _spellings(text: str) -> set[str]:
    if text in _CARDINALS:
        return {text, str(_CARDINALS.index(text))}
    if text in ORDINALS:
        return {text, format_ordinal(ORDINALS.index(text) + 1)}
    return {text, _CARDINALS[int(text)]} if text.isdecimal() and int(text) <= 10 else {text}


def _found(text: str, words: list[str]) -> slice | None:
    """The run of words that spells a value, or nearly does."""
    spellings, most = {re.sub("[ ,]", "", s) for s in _spellings(text)}, len(text.split()) + 1
    runs = [
        (slice(i, i + n), "".join(words[i : i + n]).replace(",", ""))
        for n in range(1, most + 1)
        for i in range(len(words) - n + 1)
        if not any(map(SLOT.fullmatch, words[i : i + n]))
    ]
    if exact := next((span for span, run in runs if run in spellings), None):
        return exact
    whole = text.replace(" ", "")
    runs = [(span, run) for span, run in runs if _numeric(run) == _numeric(whole)]
    likeness = [(SequenceMatcher(None, whole, run).ratio(), span) for span, run in runs]
    best, span = max(likeness, key=lambda found: found[0], default=(0, None))
    return span if best >= _ALIKE else None
