"""Makes a headline, joins related sentences, and names the period compared with."""

from dataclasses import replace

from nlg.logic.statements import (
    Breach,
    Breadth,
    Compound,
    Contribution,
    Effects,
    Leader,
    Mark,
    Movement,
    Paragraph,
    Rank,
    Sentence,
    Statement,
    Variance,
    in_contrast,
)
from schemas.calendar import NOW, Base
from schemas.evidence import Evidence
from schemas.legend import Legend

_WORTH_A_CONTRAST = {"percent": 0.05, "points": 0.005}
_LONGEST_GATHERED = 3
_Refers = Movement | Variance | Compound | Breadth | Leader | Contribution
_Compares = Rank | Breadth | Leader | Contribution | Effects


def headline(legend: Legend, evidence: Evidence, lead: Sentence, second: Movement | None) -> Sentence:
    """The lead's movement, then the first that it has of a crossed limit, a record or other news."""
    moved, *rest = lead
    assert isinstance(moved, Movement)
    breach = next((s for s in rest if isinstance(s, Breach) and s.threshold.aspect == "value"), None)
    record = next((s for s in rest if isinstance(s, Mark) and s.kind == "extreme" and not s.since), None)
    by_amount = (
        bool(moved.change and moved.change.amount) and moved.level.value > 0 and not (breach or record)
    )
    by_amount = by_amount and moved.level.unit != "percent"
    still = bool(moved.change and moved.change.manner in ("eq", "steady"))
    top = replace(
        moved,
        who=evidence.subject,
        says_amount=by_amount,
        says_level=not by_amount and not (still and not breach),
    )
    top = replace(top, says_period=bool(evidence.period.through))
    if breach:
        return [top, replace(breach, state=None, run=None)]
    if record:
        return [top, record]
    if by_amount and second and _adds_to_a_headline(legend, moved, second):
        return [top, replace(second, says_level=False, says_amount=False)]
    return [top]


def _adds_to_a_headline(legend: Legend, moved: Movement, second: Movement) -> bool:
    """More of the same is no second piece of news."""
    change = second.change
    if not change or second.limits or change.base != _base(moved):
        return False
    if not change.amount:
        return change.manner == "swing"
    if in_contrast(legend, moved, second):
        return abs(change.amount.value) >= _WORTH_A_CONTRAST.get(change.amount.unit, 0)
    meaning = legend.measures[second.measure]
    return meaning.gap or (change.size == "large" and bool(moved.change and moved.change.size != "large"))


def joined(legend: Legend, sentences: Paragraph) -> Paragraph:
    """Joins neighbours two at a time, where both are short and compare with the same period."""

    def short(sentence: Sentence) -> Movement | None:
        moved = sentence[0]
        if (
            len(sentence) > 1
            or not isinstance(moved, Movement)
            or moved.leads
            or moved.limits
            or moved.when != NOW
        ):
            return None
        plain = not moved.change or moved.change.manner not in ("from_to", "swing")
        return (
            moved if plain and moved.says_level and legend.measures[moved.measure].basis == "period" else None
        )

    paragraph: Paragraph = []
    for sentence in sentences:
        first, second = short(paragraph[-1]) if paragraph else None, short(sentence)
        if first and second and _base(first) == _base(second):
            paragraph[-1] = [first, second]
        elif paragraph and _continues(paragraph[-1], sentence):
            paragraph[-1] = [*paragraph[-1], *sentence]
        else:
            paragraph.append(sentence)
    return paragraph


def _continues(sentence: Sentence, following: Sentence) -> bool:
    """A plain movement takes its other comparison into its sentence, if that goes the other way."""
    moved, other = sentence[-1], following[0]
    if not isinstance(moved, Movement) or not isinstance(other, Movement) or len(sentence) > 1:
        return False
    same = moved.measure == other.measure and not other.who and not other.says_level
    ways = {found.change.direction for found in (moved, other) if found.change and found.change.amount}
    return same and len(ways) == 2 and moved.when == NOW


def gathered(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A lone sentence on the subject's own measures shares its neighbour's paragraph."""

    def own(paragraph: Paragraph) -> bool:
        first = paragraph[0][0]
        return isinstance(first, Movement) and (first.leads or not first.who)

    found: list[Paragraph] = []
    for paragraph in filter(None, paragraphs):
        sizes = (len(found[-1]), len(paragraph)) if found else (0, 0)
        if 1 in sizes and sum(sizes) <= _LONGEST_GATHERED and own(found[-1]) and own(paragraph):
            found[-1] += paragraph
        else:
            found.append(paragraph)
    return found


def with_pronouns(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Marks each statement whose measure the paragraph has just been about, and about alone."""
    for paragraph in paragraphs:
        earlier: set[str] = set()
        for sentence in paragraph:
            own: set[str] = set()
            for place, statement in enumerate(sentence):
                before = sentence[place - 1] if place else None
                if isinstance(statement, Rank):
                    sentence[place] = replace(
                        statement, again=isinstance(before, Rank) and before.measure == statement.measure
                    )
                elif isinstance(statement, _Refers) and (own or earlier) == {statement.measure}:
                    sentence[place] = replace(statement, again=True)
                if isinstance(statement, _Refers | Effects):
                    own.add(statement.measure)
                # After a target or a member, "it" could be either.
                if isinstance(statement, Effects | Rank) or (
                    isinstance(statement, Variance) and not statement.who
                ):
                    own.add("")
            earlier = own
    return paragraphs


def _base(statement: Statement) -> Base | None:
    if isinstance(statement, Movement):
        return statement.change.base if statement.change else None
    return statement.base if isinstance(statement, _Compares) else None


def with_bases(legend: Legend, paragraphs: list[Paragraph], has_headline: bool) -> list[Paragraph]:
    """Names the period compared with at first, and wherever it could be in doubt."""
    main, used = next(iter(legend.bases), None), set[Base | None]()
    for i, paragraph in enumerate(paragraphs):
        at_top = has_headline and not i
        understood = main if at_top or used == {main} else None
        for sentence in paragraph:
            for place, statement in enumerate(sentence):
                base = _base(statement)
                to_date = isinstance(statement, Movement) and statement.when != NOW
                if isinstance(statement, Movement | _Compares) and base and (base != understood or to_date):
                    sentence[place], understood = replace(statement, says_base=True), base
                    used |= set() if at_top else {base}
                if isinstance(statement, Compound | Variance):
                    understood = None
    return paragraphs
