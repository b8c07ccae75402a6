"""All that a report could say, as a table of records for a selector to choose from."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from nlg.languages import language_of
from nlg.logic.contest import Score
from nlg.logic.statements import Amount, Mark, Movement, Paragraph, Rank, Statement, Variance
from nlg.plan.contest_course import Course
from nlg.plan.contest_season import Form
from nlg.plan.figures import Figures
from nlg.plan.flags import flagged
from nlg.plan.stories import Extra, Story, extras_of, ranks_of, stories_of
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.fact import SUBJECT, value

Key = tuple[str, str]
Choice = Mapping[Key, float]
"""The records to be said, each with its place. The lowest comes first."""
MOVEMENT, SEASON = "movement", "season"
HISTORY = 4
_OF_ANY_SENTENCE = ("period", "compared", "basis")


class Record(NamedTuple):
    row: str
    """A side or a member or, for a series, a kind of statement."""
    column: str
    """Its measure."""
    traits: tuple[str, ...]
    """What the row is. The first is its kind."""
    value: float
    history: list[float]
    """The measure's values, from now back."""
    facts: frozenset[str]
    """A text that states any of these forms has said it."""

    @property
    def key(self) -> Key:
        return self.row, self.column


def key_of(statement: Statement, place: str = "") -> Key:
    kind: str
    match statement:
        case Mark():
            kind = statement.kind
        case Rank():
            kind = statement.base or ""
        case Movement():
            kind = "" if statement.when == NOW else "to date"
        case Variance():
            kind = statement.target or ""
        case _:
            kind = ""
    return " ".join(f"{place} {type(statement).__name__} {kind}".split()), getattr(statement, "measure", "")


def candidates(figures: Figures) -> tuple[dict[str, Paragraph], dict[str, Story]]:
    alerts = flagged(figures, [flag for flag in figures.evidence.flags if flag.who == SUBJECT])
    return alerts, stories_of(figures, alerts)


def every_extra(figures: Figures, stories: dict[str, Story]) -> list[Extra]:
    """Any measure may be told as fully as the lead."""
    return [*(e for story in stories.values() for e in extras_of(figures, story, True)), *ranks_of(figures)]


def records_of(figures: Figures) -> list[Record]:
    contest = figures.legend.contest
    found = [*(_of_contest(figures, contest) if contest else ()), *_of_series(figures)]
    return list({record.key: record for record in found}.values())


def _history(figures: Figures, who: str, measure: str) -> list[float]:
    periods, main = figures.evidence.periods, figures.legend.bases[:1]
    earlier = [
        when for when in periods if periods[when].end < figures.evidence.period.end and when not in main
    ]
    whens = [NOW, *main, *sorted(earlier, key=lambda when: periods[when].end, reverse=True)][: HISTORY + 1]
    return [float(n) for when in whens if (n := figures.number(value(measure, when, who))) is not None]


def _facts(figures: Figures, sentences: Paragraph) -> frozenset[str]:
    draft = language_of(figures.legend.language).draft
    forms = (form for s in sentences for form in draft(s, figures.legend, figures.evidence, False).forms)
    return frozenset(str(form) for form in forms if form.op not in _OF_ANY_SENTENCE)


def _size(statement: Statement) -> float:
    if isinstance(statement, Movement) and statement.change:
        return float(statement.change.amount.value if statement.change.amount else statement.change.direction)
    sizes = (field.value if isinstance(field, Amount) else field for field in vars(statement).values())
    return float(next((size for size in sizes if type(size) in (int, Fraction)), 0))


def _of_series(figures: Figures) -> Iterator[Record]:
    _, stories = candidates(figures)
    histories = {name: _history(figures, SUBJECT, name) for name in stories}
    told = {name: _facts(figures, [[story.movement]]) for name, story in stories.items()}
    for name, story in stories.items():
        traits = (MOVEMENT, "flagged") if story.flagged else (MOVEMENT,)
        yield Record(MOVEMENT, name, traits, _size(story.movement), histories[name], told[name])
        for _, mark in story.marks:
            row, facts = key_of(mark)[0], _facts(figures, [[story.movement, mark]]) - told[name]
            yield Record(row, name, (row,), mark.direction, histories[name], facts)
    for extra in every_extra(figures, stories):
        row, name = key_of(first := extra.sentences[0][0], extra.place)
        facts = _facts(figures, extra.sentences) - told.get(name, frozenset())
        yield Record(row, name, (row,), _size(first), histories.get(name, []), facts)


def _of_contest(figures: Figures, contest: Contest) -> Iterator[Record]:
    final = Course(figures, contest, figures.members(contest.sides)).final
    for side in (final.side, final.other):
        traits = (_outcome(final, side.id), "home" if side.home else "away")
        for who in (side, *(e for e in figures.evidence.entities if e.parent == side.id)):
            for name in (name for name, m in figures.legend.measures.items() if m.of == who.level):
                if figures.number(cell := value(name, NOW, who.id)) is not None:
                    history = _history(figures, who.id, name)
                    yield Record(
                        who.id, name, (who.level, *traits), history[0], history, frozenset([str(cell)])
                    )
    for number, sentence in enumerate(Form(figures, contest, final).paragraph(None)):
        kinds = (SEASON, *(type(statement).__name__ for statement in sentence))
        yield Record(SEASON, str(number), kinds, _size(sentence[-1]), [], _facts(figures, [sentence]))


def _outcome(final: Score, side: str) -> str:
    return "drew" if final.own == final.theirs else "won" if side == final.side.id else "lost"
