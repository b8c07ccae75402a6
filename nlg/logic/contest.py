"""What a passage can say of a contest, and the logical forms that each statement asserts.

The figures of a tally or a performance, and the date, are recorded by the draft as it makes their slots.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Literal

from nlg.logic.arithmetic import relation
from nlg.logic.contest_operations import BEFORE, PLAYED
from nlg.logic.forms import ONE, ZERO
from nlg.logic.rows import ALL
from schemas.calendar import NOW
from schemas.contest import Contest, Outcome
from schemas.evidence import Entity
from schemas.fact import EACH, Form, constant, form, value
from schemas.legend import Legend, Meaning
from schemas.vocabulary import Size, Term

Mention = Literal["name", "pronoun", "both", "none"]
"""How a clause gives its side. With none, it continues the clause before."""
Move = Literal["gain", "slip", "stay"]
_MOVES = {"gain": "less", "slip": "greater", "stay": "eq"}


def is_about(words: str | None, name: str, meaning: Meaning) -> bool:
    return words in (name, meaning.label, *meaning.synonyms)


def last_segment(legend: Legend, contest: Contest, stage: str) -> int:
    """The place of the last segment that a stage covers."""
    segments = contest.segments
    parts = [stage] if stage in segments else legend.inputs(stage)
    return max(segments.index(part) if part in segments else len(segments) for part in parts)


def compared(
    op: str,
    measure: str,
    side: str,
    other: str,
    when: str = NOW,
    figure: Callable[[str, str], Form] | None = None,
) -> Form:
    """A draw is one claim, whichever side is named first."""
    sides = sorted((side, other)) if op == "eq" else (side, other)
    return form(op, *(figure(measure, who) if figure else value(measure, when, who) for who in sides))


def together(measure: str, *whos: str, when: str = NOW) -> Form:
    return reduce(lambda a, b: form("add", a, b), (value(measure, when, who) for who in whos))


def overtime_played(measure: str, a: str, b: str, when: str = NOW) -> Form:
    return form("greater", together(measure, *sorted((a, b)), when=when), ZERO)


def highest(rows: Form, measure: str, who: str, when: str = NOW, places: int = 1) -> Form:
    """Fewer than so many rows have more."""
    better = form("filter_greater", rows, value(measure, when, EACH), value(measure, when, who))
    return form("less", form("count", better), constant(places))


def feat(
    contest: Contest, reaches: tuple[int, int], who: str, when: str = NOW, named: str | None = None
) -> Form:
    (count, level), main = reaches, contest.performance or contest.score
    names = [main, *contest.notable] if count > 1 else [named or main]
    reached = [form("greater_eq", value(name, when, who), constant(level)) for name in names]
    if count == 1:
        return reached[0]
    total = reduce(lambda a, b: form("add", a, b), (form("count_if", test) for test in reached))
    return form("greater_eq", total, constant(count))


def with_feat(rows: Form, test: Form) -> Form:
    return form("filter_greater_eq", rows, *test.args)


def record_order(draws: bool) -> tuple[Outcome, ...]:
    return ("win", "draw", "lose") if draws else ("win", "lose")


def at_end_of_table(side: str, top: bool) -> Form:
    return form("eq", form("table_place", side, NOW), ONE if top else form("table_size", NOW))


def moved(side: str, move: str) -> Form:
    return form(_MOVES[move], form("table_place", side, NOW), form("table_place", side, BEFORE))


@dataclass(frozen=True)
class Score:
    """How one side stood against the other: at the end, at a checkpoint, over a segment or in a figure."""

    stage: Literal["final", "checkpoint", "segment", "figure"]
    measure: str
    side: Entity
    other: Entity
    own: Fraction
    theirs: Fraction
    manner: Literal["score", "margin", "blank"] = "score"
    mention: Mention = "name"
    size: Size | None = None
    comeback: bool = False
    in_defeat: str | None = None
    """The measure of the final score, if the side lost for all that."""
    after: str | None = None
    """For a segment, the checkpoint that the sentence has given."""
    overtime: str | None = None
    says_venue: bool = False
    says_period: bool = False
    records: tuple["Record", ...] = ()
    """They go in brackets after the sides' names."""

    def forms(self) -> Iterator[Form]:
        side, other = self.side.id, self.other.id
        yield from (form for record in self.records for form in record.forms())
        if self.manner == "blank":
            yield form("eq", together(self.measure, *sorted((side, other))), ZERO)
            return
        own, theirs = (value(self.measure, NOW, who) for who in (side, other))
        yield compared(relation(self.own, self.theirs), self.measure, side, other)
        gap = form("diff", own, theirs) if self.own > self.theirs else form("diff", theirs, own)
        yield from [gap] if self.manner == "margin" else [own, theirs]
        if self.comeback:
            yield form("behind", side, other)
        if self.in_defeat:
            yield compared("less", self.in_defeat, side, other)
        if self.overtime:
            yield overtime_played(self.overtime, side, other)
        if self.says_venue:
            yield form("venue", side, "home" if self.side.home else "away")


@dataclass(frozen=True)
class Tally:
    """One figure of one side: its goals in a segment, or its red cards."""

    measure: str
    counted: str
    """The measure that names what is counted: the score, for a segment."""
    side: Entity
    own: Fraction
    mention: Mention = "name"
    shared_with: Entity | None = None
    """The other side, if it has as many."""

    def forms(self) -> Iterator[Form]:
        if self.shared_with:
            yield value(self.measure, NOW, self.shared_with.id)


@dataclass(frozen=True)
class Performance:
    member: Entity
    side: Entity
    figures: dict[str, Fraction]
    """The main one first."""
    attempts: dict[str, Fraction] = field(default_factory=dict)
    """For those figures that are told out of their attempts."""
    says_side: bool = True
    follows: bool = False
    """It comes after a teammate's."""
    level: bool = False
    """Its main figure is the same as that teammate's."""
    high: Literal["side", "game"] | None = None
    """Nobody there has more of the first figure, and no teammate as much."""
    leads_off: bool = False
    """It is the first in its paragraph."""
    feat: tuple[Term, Form] | None = None
    standout: bool = False
    short: bool = False
    """The member goes by a short name."""
    says_period: bool = False

    def forms(self) -> Iterator[Form]:
        if self.high:
            main = next(iter(self.figures))
            rows = form("members", self.side.id if self.high == "side" else ALL, main)
            yield highest(rows, main, self.member.id)
        if self.feat:
            yield self.feat[1]
        if self.says_side:
            yield form("member_of", self.member.id, self.side.id)


@dataclass(frozen=True)
class Partnership:
    members: tuple[Entity, Entity]
    side: Entity
    measure: str
    total: Fraction

    def forms(self) -> Iterator[Form]:
        yield together(self.measure, *(member.id for member in self.members))
        yield from (form("member_of", member.id, self.side.id) for member in self.members)


@dataclass(frozen=True)
class Depth:
    """How many of a side's members reached a level."""

    side: Entity
    term: Term
    counted: Form
    count: int

    def forms(self) -> Iterator[Form]:
        yield self.counted


@dataclass(frozen=True)
class Run:
    side: Entity
    kind: str
    length: int
    ended: bool = False
    whole_season: bool = False
    mention: Mention = "none"
    of_result: bool = False
    """It follows the result. With a name, it is the run of the side that was beaten."""

    def forms(self) -> Iterator[Form]:
        yield form("ended_run" if self.ended else "run", self.side.id, self.kind)


@dataclass(frozen=True)
class Record:
    side: Entity
    results: dict[Outcome, int]
    outcome: Outcome
    measures: tuple[str, ...] = ()
    """Set if the source gives the record."""

    def forms(self) -> Iterator[Form]:
        if self.measures:
            yield from (value(name, NOW, self.side.id) for name in self.measures)
            return
        yield from (form("games", self.side.id, kind) for kind in self.results)


@dataclass(frozen=True)
class Place:
    """A side's place in the table, its points, or both."""

    side: Entity
    place: int | None = None
    end: Literal["first", "last"] | None = None
    move: Move | None = None
    points: Fraction | None = None
    played: int | None = None
    says_table: bool = True
    mention: Mention = "name"
    shared_with: Entity | None = None
    """The other side, if it has as many points from as many games."""

    def forms(self) -> Iterator[Form]:
        for side in filter(None, (self.side, self.shared_with)):
            yield from self._of(side.id)

    def _of(self, side: str) -> Iterator[Form]:
        if self.place:
            yield at_end_of_table(side, self.end == "first") if self.end else form("table_place", side, NOW)
        if self.move:
            yield moved(side, self.move)
        if self.points is not None:
            yield form("table_points", side)
        if self.played:
            yield form("games", side, PLAYED)


@dataclass(frozen=True)
class Unrivalled:
    """What the clause before gave is the best of its day."""

    who: Entity
    kind: str
    """A margin, a score or a performance."""
    measure: str

    def forms(self) -> Iterator[Form]:
        yield form("best_of_day", self.who.id, self.measure)


ContestStatement = Score | Tally | Performance | Partnership | Depth | Run | Record | Place | Unrivalled
