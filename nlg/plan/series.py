"""Plans what to say of a subject's measures over time and among its peers."""

from dataclasses import replace
from fractions import Fraction

from nlg.logic.arithmetic import size_of_change
from nlg.logic.statements import Breach, Manner, Movement, Paragraph, Rank, Sentence
from nlg.plan.figures import Figures
from schemas.calendar import Base
from schemas.fact import against, form, value
from schemas.legend import Meaning

_PRINTS_AS_ZERO = Fraction(5, 10_000)
_TOO_LARGE_FOR_PERCENT = 2
_SEVERITIES = ("critical", "warning", "info")


def plan_series(figures: Figures, with_lead: bool) -> list[Paragraph]:
    """The headline and lead if asked for, then raised flags, the other sections and ranks."""
    legend = figures.legend
    flagged = _flagged(figures)
    listed = dict.fromkeys(name for section in legend.sections for name in section)
    movements = {name: found for name in listed if (found := _movement(figures, name))}
    headline: list[Paragraph] = []
    opening: Paragraph = []
    if with_lead:
        candidates = [*movements.values(), *flagged]
        if not candidates:
            return []
        lead = next((m for m in candidates if m.now), candidates[0])
        lead = next((m for m in flagged if m.measure == lead.measure), lead)
        flagged = [m for m in flagged if m is not lead]
        movements.pop(lead.measure, None)
        size = size_of_change(lead.now, lead.before) if lead.manner == "growth" else None
        headline = [[[_headline(replace(lead, size=size))]]]
        opening = [[replace(lead, says_name=True, says_period=True)], *_other_comparison(figures, lead)]
    for movement in flagged:
        movements.pop(movement.measure, None)
    sections = [_pairs([movements.pop(n) for n in section if n in movements]) for section in legend.sections]
    paragraphs: list[Paragraph] = [
        *headline,
        [*opening, *(sections[0] if sections else [])],
        [[movement] for movement in flagged],
        *sections[1:],
        _ranks(figures),
    ]
    main = legend.bases[0] if legend.bases else None
    return [_with_bases(p, main if i < len(headline) else None) for i, p in enumerate(paragraphs) if p]


def _movement(figures: Figures, name: str, flagged: bool = False) -> Movement | None:
    meaning = figures.legend.measures[name]
    now = figures.number(value(name))
    if now is None or not (flagged or _worth_saying(meaning, now)):
        return None
    level = Movement(name, meaning.basis, now)
    changes = (_change(figures, level, base) for base in figures.legend.bases)
    return next(filter(None, changes), level)


def _worth_saying(meaning: Meaning, number: Fraction) -> bool:
    return not meaning.say_between or meaning.say_between[0] <= number <= meaning.say_between[1]


def _change(figures: Figures, level: Movement, base: Base) -> Movement | None:
    name, now = level.measure, level.now
    meaning = figures.legend.measures[name]
    before = figures.number(value(name, base))
    if before is None or not _worth_saying(meaning, before):
        return None
    if not figures.legend.comparable(name, base):
        return None
    growth = figures.number(against("growth", name, base))
    manner: Manner
    if now == before:
        manner = "eq"
    elif meaning.negative and min(now, before) < 0:
        if now * before == 0:
            return None
        manner = "swing" if now * before < 0 else "diff"
    elif figures.evaluate(against("steady", name, base)) and (
        abs(now - before) < _PRINTS_AS_ZERO * (1 if meaning.unit == "percent" else abs(before))
    ):
        manner = "steady"
    elif meaning.unit == "percent":
        manner = "diff"
    elif meaning.unit == "ratio" or growth is None or growth > _TOO_LARGE_FOR_PERCENT or now == 0:
        manner = "from_to"
    else:
        manner = "growth"
    says_amount = manner in ("growth", "diff")
    return replace(
        level,
        manner=manner,
        base=base,
        before=before,
        amount=(figures.number(against(manner, name, base)) if says_amount else None) or Fraction(),
        says_amount=says_amount,
        says_before=manner in ("from_to", "swing"),
    )


def _flagged(figures: Figures) -> list[Movement]:
    raised = [flag for flag in figures.evidence.flags if flag.raised]
    found: list[Movement] = []
    for flag in sorted(raised, key=lambda flag: _SEVERITIES.index(flag.severity)):
        if movement := _movement(
            figures, figures.legend.flags[flag.name].thresholds[0].measure, flagged=True
        ):
            # A limit is compared with the signed value, so no swing or loss wording fits.
            repeated = any(other.measure == movement.measure for other in found)
            negative = figures.legend.measures[movement.measure].negative
            if repeated or (negative and min(movement.now, movement.before) < 0):
                movement = Movement(movement.measure, movement.basis, movement.now)
            found.append(
                replace(
                    movement, breach=Breach(flag.name, figures.evaluate(form("limit", flag.name, "0", "now")))
                )
            )
    return found


def _headline(lead: Movement) -> Movement:
    says_amount = lead.says_amount and lead.now > 0
    return replace(
        lead,
        says_name=True,
        says_amount=says_amount,
        says_level=not says_amount,
        says_before=False,
        breach=None,
    )


def _other_comparison(figures: Figures, lead: Movement) -> Paragraph:
    level = Movement(lead.measure, lead.basis, lead.now, says_level=False)
    others = (_change(figures, level, base) for base in figures.legend.bases if base != lead.base)
    return [[other] for other in others if other and other.says_amount]


def _pairs(movements: list[Movement]) -> Paragraph:
    """Joins neighbours two at a time, where both are short and compare with the same period."""

    def short(movement: Movement) -> bool:
        return not movement.says_before and movement.basis == "period"

    paragraph: Paragraph = []
    waiting: Movement | None = None
    for movement in movements:
        if waiting and short(movement) and waiting.base == movement.base:
            paragraph[-1].append(movement)
            waiting = None
        else:
            paragraph.append([movement])
            waiting = movement if short(movement) else None
    return paragraph


def _ranks(figures: Figures) -> Paragraph:
    legend = figures.legend
    paragraph: Paragraph = []
    for ranking in legend.ranks:
        rank, peers, tied = (
            figures.evaluate(form(op, ranking.ranked(legend.bases))) for op in ("rank", "peers", "tied")
        )
        base = legend.bases[0] if ranking.by == "growth" else None
        if rank and peers and peers > 1 and (not base or legend.comparable(ranking.measure, base)):
            paragraph.append(
                [Rank(ranking.measure, base, int(rank), int(peers), bool(tied), says_name=not paragraph)]
            )
    return paragraph


def _with_bases(paragraph: Paragraph, understood: Base | None) -> Paragraph:
    """Names the period compared with wherever it differs from the one last named."""
    result: Paragraph = []
    for sentence in paragraph:
        said: Sentence = []
        for statement in sentence:
            if isinstance(statement, Movement | Rank) and statement.base not in (None, understood):
                understood = statement.base
                statement = replace(statement, says_base=True)
            said.append(statement)
        result.append(said)
    return result
