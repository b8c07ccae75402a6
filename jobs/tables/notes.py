"""What the notes under a table say of its figures: their unit, and which are forecasts."""

import re
from collections.abc import Iterable, Iterator

from jobs.tables.amounts import Unit
from jobs.tables.headings import Heading, read_heading
from nlg.check.lexer import Lexer
from nlg.check.precision import RELATIVE

_SENTENCE = re.compile(r"(?<=[a-z]{2})\. |[;。；]")
_INTRO = re.compile(r"(?i)\bin (?!the )|(?:单位|\bunits?|\bcurrency|币种)[:：为] ?|^\W*?(?=[\w$€£¥])")
_MARK = re.compile(r"[*†‡]+")


class Notes:
    def __init__(self, notes: Iterable[str], lexer: Lexer) -> None:
        self._lexer = lexer
        self._sentences = [sentence for note in notes for sentence in _SENTENCE.split(note)]
        self._forecast_marks = {
            mark[0]
            for sentence in self._sentences
            if (mark := _MARK.match(sentence)) and read_heading(sentence, lexer).forecast
        }

    def resolved(self, text: str) -> str:
        """A heading with its mark spelt out, if a note says that the mark means a forecast."""
        return _MARK.sub(lambda mark: " forecast" if mark[0] in self._forecast_marks else mark[0], text)

    def lend_units(self, title: Heading, lines: list[Heading]) -> None:
        """A unit is that of the lines which its note names or, if it names none, of the table."""
        for about, unit in self._units():
            for heading in [line for line in lines if line.keys & about.keys] or [title]:
                own = heading.unit
                if own.name not in RELATIVE:
                    heading.unit = Unit(own.name or unit.name, own.worth or unit.worth)

    def _units(self) -> Iterator[tuple[Heading, Unit]]:
        """Each with the words before it."""
        for sentence in self._sentences:
            for intro in _INTRO.finditer(sentence):
                words = sentence[intro.end() :].partition(",")[0].split()
                opening, said = (read_heading(f"({' '.join(words[:n])})", self._lexer) for n in (2, 4))
                # With no word to introduce it, only a note that says nothing else gives a unit.
                introduced = intro.start() or intro[0].strip("(（ *") or not said.keys
                if introduced and opening.unit != Unit() and said.unit.name not in RELATIVE:
                    yield read_heading(sentence[: intro.start()], self._lexer), said.unit
                    break
