"""Tells NBA records in the style of a reference sentence: python -m benchmarks.style_transfer [SPLIT] [STEP]

The gate uses the checker too, so figures are also counted without it: a number counts as supported if
a new record has that value.
"""

import re
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from benchmarks.data import lines_of, prose
from benchmarks.rotowire import CHECKER, LOADED
from nlg.learn.examples import Example
from nlg.learn.overlap import bleu
from nlg.learn.patterns import pattern_of
from nlg.learn.relations import facts_of
from nlg.learn.transfer import Transfer
from nlg.plan.figures import Figures
from schemas.calendar import NOW
from schemas.evidence import Cell, Entity, Evidence
from schemas.fact import SUBJECT, value

_MEASURES = {
    f"{m.of.upper()}-{m.column}": (name, m) for name, m in LOADED.definition.measures.items() if m.column
}
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_NUMBER = re.compile(
    rf"\b(?:\d+|{'|'.join(_WORDS)})\b(?! ?- ?point(?:er| range| line| att| shoot))", re.IGNORECASE
)
Records = list[list[str]]


def records_in(line: str) -> Records:
    return [record.split("\uffe8") for record in line.split()]


def evidence_of(records: Records) -> Evidence:
    """The records say neither who plays for whom nor when."""
    entities, cells = {SUBJECT: Entity(id=SUBJECT, level=SUBJECT, name="")}, {}
    for cell, kind, name in records:
        level = "team" if kind.startswith("TEAM") else "player"
        who, parent = f"{level}:{name}", SUBJECT if level == "team" else None
        entities[who] = Entity(id=who, level=level, name=name.replace("_", " "), parent=parent)
        if kind in _MEASURES and cell.isdecimal():
            what, measure = _MEASURES[kind]
            number = Decimal(cell) * measure.scale
            cells[who, what] = Cell(who=who, what=what, when=NOW, value=number, unit=measure.unit, origin="")
    period = LOADED.definition.calendar.parse("2016-01-04")
    return Evidence(
        key="", periods={NOW: period}, entities=list(entities.values()), cells=list(cells.values())
    )


def transferred(example: Example, evidence: Evidence) -> str:
    pattern = pattern_of(example)
    choice = {(cell.who, cell.what): place for place, cell in enumerate(evidence.cells)}
    transfer = Transfer(pattern, CHECKER, Figures(LOADED.legend, evidence), choice)
    for sentence in pattern.sentences:
        # The day is unknown, so no weekday may be claimed.
        blanks = {
            name: b.model_copy(update={"key": ""}) if b.kind == "weekday" else b
            for name, b in sentence.blanks.items()
        }
        transfer.take(sentence.model_copy(update={"paragraph": 1, "blanks": blanks}))
    transfer.tell_the_rest()
    return " ".join(passage.text for passage in transfer.passages)


def blindly(reference: str, old: Records, new: Records) -> str:
    """Each word that is an old record's value becomes that of the next new record of its type."""
    left = list(new)

    def words() -> Iterator[str]:
        for word in reference.split():
            kinds = {kind for cell, kind, _ in old if cell == word}
            fitting = next((record for record in left if record[1] in kinds), None)
            yield left.pop(left.index(fitting))[0] if fitting else word

    return prose(" ".join(words()))


def numbers_in(text: str) -> set[str]:
    return {str(_WORDS.index(n) + 1) if n in _WORDS else n for n in map(str.lower, _NUMBER.findall(text))}


def tally(text: str, reference: str, new: Records, evidence: Evidence) -> Counter[str]:
    verdict, cells = CHECKER.check(text, evidence), {str(value(c.what, NOW, c.who)) for c in evidence.cells}
    said, given = numbers_in(text), {cell for cell, _, _ in new if cell.isdecimal()}
    # A figure that the checker derives from the records, such as a margin, is supported too.
    derived = {
        n for c in verdict.claims if c.verdict == "supported" for n in numbers_in(text[c.start : c.end])
    }
    return Counter(
        claims=len(verdict.claims),
        supported=sum(claim.verdict == "supported" for claim in verdict.claims),
        records=sum(cell.isdecimal() for cell, _, _ in {tuple(record) for record in new}),
        told=len(cells & set(facts_of(verdict))),
        said=len(said),
        given=len(given),
        shared=len(said & given),
        survivors=len(said & numbers_in(prose(reference)) - given - derived),
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("split", nargs="?", default="test")
    parser.add_argument("step", nargs="?", type=int, default=1, help="take one example in so many")
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    files = (
        lines_of("nba_style_transfer", f"{kind}-{given.split}.txt") for kind in ("src", "ref-src", "ref-tgt")
    )
    counts = {"blind": Counter[str](), "tieout": Counter[str]()}
    texts: dict[str, list[str]] = {"blind": [], "tieout": [], "reference": []}
    publishable = []
    # From the end, since the test split lacks the records of its first reference.
    for source, old_source, reference in list(zip(*map(reversed, files), strict=False))[:: given.step]:
        new, old = records_in(source), records_in(old_source)
        evidence = evidence_of(new)
        example = Example("", prose(reference), evidence_of(old), CHECKER)
        texts["reference"].append(example.given)
        publishable.append(example.verdict.publishable)
        for name, text in (
            ("tieout", transferred(example, evidence)),
            ("blind", blindly(reference, old, new)),
        ):
            texts[name].append(text)
            counts[name] += tally(text, reference, new, evidence)
        if given.show:
            print(prose(reference), texts["tieout"][-1], sep="\n  -> ")
    # The gate drops commentary, so the reference's own words limit how much style can survive.
    plain = [i for i, passes in enumerate(publishable) if passes]
    for name, n in counts.items():
        of_plain = bleu(*([texts[whose][i] for i in plain] for whose in (name, "reference")))
        print(
            f"{name}: by the checker, precision {n['supported'] / n['claims']:.1%}",
            f"and recall {n['told'] / n['records']:.1%};",
            f"by numbers alone, {n['shared'] / n['said']:.1%} and {n['shared'] / n['given']:.1%};",
            f"{n['survivors']:,} unsupported figures survive;",
            f"style BLEU {bleu(texts[name], texts['reference']):.1f},",
            f"and {of_plain:.1f} on the {len(plain):,} references that would pass the gate themselves",
        )


if __name__ == "__main__":
    main()
