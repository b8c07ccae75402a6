"""Tells the records of a contest that a selector chose, in its order."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from math import inf

from nlg.logic.contest import Performance, Record, Score, Tally, record_order
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.contest_course import Course
from nlg.plan.figures import Figures
from nlg.plan.records import SEASON, Choice, Key
from schemas.calendar import NOW
from schemas.contest import Contest, Outcome
from schemas.evidence import Entity
from schemas.fact import value

_PARAGRAPH = 4


def chosen_result(figures: Figures, contest: Contest, final: Score, choice: Choice) -> tuple[Score, Choice]:
    """The result leads, with the records if they were placed before it. Then the rest of the choice."""
    sides, telling = (final.side, final.other), _Telling(figures, contest, choice, ())
    scored = max(choice.get((side.id, contest.score), -inf) for side in sides)
    early = any(choice.get((side.id, name), inf) < scored for side in sides for name in contest.record)
    records = (telling.record(*pair) for pair in (sides, sides[::-1]) if early)
    result = replace(
        final, says_period=True, says_venue=final.side.home is not None, records=tuple(filter(None, records))
    )
    return result, {
        key: place for key, place in choice.items() if key not in telling.told and key[1] != contest.score
    }


def chosen_paragraphs(
    figures: Figures, contest: Contest, choice: Choice, season: Paragraph, again: Collection[str] = ()
) -> list[Paragraph]:
    """A paragraph is about the sides or one side's members. Those told `again` skip their main figure."""
    telling = _Telling(figures, contest, choice, again)
    paragraphs: list[Paragraph] = []
    for who, name in sorted(choice, key=choice.__getitem__):
        if who == SEASON and season:
            sentence = season[int(name)]
        elif who in figures.entities and (who, name) not in telling.told:
            sentence = telling.sentence(figures.entities[who], name)
        else:
            continue
        if not sentence:
            continue
        last = paragraphs[-1] if paragraphs else []
        turns = bool(last) and _topic(last[-1]) != _topic(sentence)
        if not last or len(last) == _PARAGRAPH or (turns and len(last) > 1):
            paragraphs.append([sentence])
        elif turns:
            last.append(sentence)
        elif isinstance(said := sentence[0], Performance):
            last.append([replace(said, says_side=False, leads_off=False, follows=_follows(said, last))])
        elif len(last[-1]) == 1 and type(before := last[-1][0]) is type(said) in (Tally, Record):
            continues = isinstance(said, Tally) and isinstance(before, Tally) and said.side == before.side
            last[-1].append(replace(said, mention="none") if continues and isinstance(said, Tally) else said)
        else:
            last.append(sentence)
    return paragraphs


def _topic(sentence: Sentence) -> Entity | None:
    return sentence[0].side if isinstance(sentence[0], Performance) else None


def _follows(said: Performance, paragraph: Paragraph) -> bool:
    """ "Added" suits only less than a teammate's."""
    before = paragraph[-1][0]
    return isinstance(before, Performance) and [*said.figures.values()] < [*before.figures.values()]


class _Telling:
    def __init__(self, figures: Figures, contest: Contest, choice: Choice, again: Collection[str]) -> None:
        self.figures, self.choice, self.contest, self.again = figures, choice, contest, again
        self.measures = figures.legend.measures
        self.told: set[Key] = set()

    def sentence(self, who: Entity, name: str) -> Sentence:
        contest = self.contest
        if who.level != contest.sides:
            return self._performance(who)
        other = next((side for side in self.figures.members(contest.sides) if side != who), None)
        if name in contest.record and (record := self.record(who, other)):
            return [record]
        own, theirs = self._number(who, name), self._number(other, name)
        inputs = set(self.figures.legend.inputs(name))
        of_play = name in (contest.score, *contest.checkpoints, *contest.segments) or inputs <= set(
            contest.segments
        )
        if own is None or name == contest.overtime:
            return []
        compared = other and (other.id, name) in self.choice and self.measures[name].unit == "count"
        level = own == theirs and name not in (contest.score, *contest.checkpoints)
        # More turnovers are no advantage.
        if (
            not other
            or theirs is None
            or not (of_play or compared)
            or level
            or self.measures[name].good == "down"
        ):
            return [Tally(name, contest.score if of_play else name, who, own)] if own else []
        self.told.add((other.id, name))
        score = Score("segment" if of_play else "figure", name, who, other, own, theirs)
        score = score if own >= theirs else Course.turned(score)
        if name in contest.checkpoints:
            return [replace(score, stage="checkpoint", mention="both" if own == theirs else "name")]
        return [replace(score, stage="final") if name == contest.score else score]

    def _number(self, who: Entity | None, name: str | None) -> Fraction | None:
        return self.figures.number(value(name, NOW, who.id)) if who and name else None

    def record(self, side: Entity, other: Entity | None) -> Record | None:
        names = self.contest.record
        kinds = record_order(draws=len(names) > 2)
        counts = [int(number) for name in names if (number := self._number(side, name)) is not None]
        if len(counts) != len(kinds):
            return None
        self.told |= {(side.id, name) for name in names}
        own, theirs = (self._number(who, self.contest.score) for who in (side, other))
        level = own is None or theirs is None or own == theirs
        outcome: Outcome = "draw" if level else "win" if (own or 0) > (theirs or 0) else "lose"
        return Record(side, dict(zip(kinds, counts, strict=True)), outcome, tuple(names))

    def _performance(self, member: Entity) -> Sentence:
        keys = sorted((key for key in self.choice if key[0] == member.id), key=self.choice.__getitem__)
        self.told.update(keys)
        made = {m.out_of: name for name, m in self.measures.items() if self._number(member, name) is not None}
        roles = " ".join(role.when for role in self.contest.roles.values()).split()
        main = None if member.id in self.again else self.contest.performance
        figures, attempts = dict[str, Fraction](), dict[str, Fraction]()
        for name in filter(
            None, dict.fromkeys([main, *(made.get(name, name) for _, name in keys if name not in roles)])
        ):
            number, tried = (self._number(member, one) for one in (name, self.measures[name].out_of))
            if number is not None and (number or tried or name == main):
                figures[name] = number
                attempts |= {name: tried} if tried and name != main else {}
        side = self.figures.entities.get(member.parent or "", member)
        return (
            [Performance(member, side, figures, attempts, side != member, leads_off=True)] if figures else []
        )
