"""Finds the members behind a measure's change."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from nlg.logic.arithmetic import relation
from nlg.logic.forms import only_top, passing
from nlg.logic.statements import (
    Amount,
    Breadth,
    Concentration,
    Contribution,
    Effects,
    Leader,
    Movement,
    Paragraph,
    Sentence,
    Variance,
)
from nlg.plan.figures import Figures
from nlg.plan.movements import against_target, unit_of
from schemas.calendar import NOW, Base
from schemas.evidence import PEER, Entity
from schemas.fact import EACH, SUBJECT, Form, form, value

# Of all the movement up and down, the least share that is worth a name.
_WORTH_A_NAME = Fraction(1, 10)
_DOMINANT = Fraction(1, 2)
_ALL_OF_IT = Fraction(995, 1000)
_TOP = 3
_SMALLEST_EFFECT = Fraction(5, 10_000)


class Members:
    """One level's members under one parent, for one measure."""

    def __init__(self, figures: Figures, name: str, level: str, within: Entity | None = None) -> None:
        self.figures, self.name, self.level, self.within = figures, name, level, within
        self.unit = figures.legend.measures[name].unit
        self.all = [
            m for m in figures.members(level, within.id if within else None) if figures.unit(m.id, name)
        ]
        self.base: Base | None = next(iter(figures.legend.bases), None)

    def rows(self, who: Entity, column: Form | None = None) -> Form:
        rows = form("siblings" if self.within else "rows", who.id, self.name)
        return form("having", rows, column) if column and self.level == PEER else rows

    def of(self, op: str, who: str) -> Form:
        """A member's `value`, `growth` or `diff`."""
        now = value(self.name, NOW, who)
        return now if op == "value" else form(op, now, value(self.name, self.base or "prior", who))

    def ordered(self, op: str) -> list[tuple[Entity, Amount]]:
        """From the lowest up. Empty if a member lacks its figure, unless they are peers."""
        found = [(m, self.figures.figure(self.of(op, m.id), unit_of(op, self.unit))) for m in self.all]
        known = [(member, amount) for member, amount in found if amount]
        whole = len(known) == len(found) or self.level == PEER
        return (
            sorted(known, key=lambda pair: (pair[1].value, pair[0].name)) if whole and len(known) > 1 else []
        )

    def leader(self, op: str, ordered: list[tuple[Entity, Amount]], highest: bool) -> Leader | None:
        (who, amount), (_, runner_up) = ordered[::-1][:2] if highest else ordered[:2]
        if amount.value == runner_up.value or (op != "value" and not amount.value):
            return None
        column = self.of(op, EACH)
        top = only_top(self.rows(who, column), column, amount.form, highest)
        largest = highest if op == "value" else highest == (amount.value > 0)
        return Leader(
            self.name, who, amount, largest, (top,), None if op == "value" else self.base, within=self.within
        )

    def breadth(self, direction: int) -> Breadth | None:
        if not self.base or len(self.all) < 2:
            return None
        moved = form("greater" if direction > 0 else "less", *self.of("diff", EACH).args)
        rows = self.rows(self.all[0], moved)
        count, size = (
            self.figures.figure(form("count", found), "count") for found in (passing(rows, moved), rows)
        )
        return count and size and Breadth(self.name, self.level, self.base, direction, count, size)


def drivers(figures: Figures, moved: Movement) -> Paragraph:
    """The largest parts of a change, then the rest, so that they add up to it."""
    meaning, change = figures.legend.measures[moved.measure], moved.change
    if not meaning.by or not change or not change.direction or change.base != figures.legend.bases[0]:
        return []
    members = Members(figures, moved.measure, meaning.by[0])
    if meaning.unit in ("percent", "ratio"):
        return [[effects]] if (effects := _effects(members)) else []
    if min(moved.level.value, change.before.value) < 0 and meaning.negative:
        return []
    ordered = members.ordered("diff")[:: -change.direction]
    leader = members.leader("diff", ordered[:: -change.direction], change.direction > 0) if ordered else None
    if not leader or leader.amount.sign != change.direction:
        return []
    named = list(_named(ordered, change.direction))
    parts = [_contribution(members, *pair) for pair in named]
    paragraph: Paragraph = [[replace(leader, share=_share(members, leader, ordered))]]
    if (own := _contribution(members, leader.who, leader.amount)).absent:
        paragraph = [[own]]
    paragraph += [[part] for part in parts if part.absent]
    plain: Sentence = [part for part in parts if not part.absent]
    paragraph += [plain[i : i + 2] for i in range(0, len(plain), 2)]
    told = [
        leader.who,
        *(
            part.who
            for sentence in paragraph[1:]
            for part in sentence
            if isinstance(part, Contribution) and part.who
        ),
    ]
    paragraph += [[part] for part in _remainder(members, told)]
    if meaning.by[1:]:
        inside = Members(figures, moved.measure, meaning.by[1], leader.who)
        deeper = (found := inside.ordered("diff")) and inside.leader("diff", found, change.direction > 0)
        paragraph += [[deeper]] if deeper else []
    return paragraph


def _named(ordered: list[tuple[Entity, Amount]], direction: int) -> Iterator[tuple[Entity, Amount]]:
    """After the leader: the next, and the largest offset. The last one left is named too."""
    least = _WORTH_A_NAME * sum(abs(amount.value) for _, amount in ordered)
    others = [pair for pair in ordered[1:] if pair[1].value]
    chosen = [pair for pair in others[:1] if pair[1].value * direction >= least]
    chosen += [pair for pair in others[-1:] if -pair[1].value * direction >= least / 2]
    yield from others if len(ordered) - len(chosen) <= 2 else chosen


def _contribution(members: Members, who: Entity, amount: Amount) -> Contribution:
    absences = (form("absent", who.id, members.name, when) for when in (members.base or "", NOW))
    absent = next(filter(members.figures.evaluate, absences), None)
    holds = form(relation(amount.value, Fraction()), *amount.form.args)
    return Contribution(members.name, amount, holds, who, absent=absent, base=members.base)


def _share(members: Members, leader: Leader, ordered: list[tuple[Entity, Amount]]) -> Amount | None:
    own, whole = (members.of("diff", who).args[:: leader.amount.sign] for who in (leader.who.id, SUBJECT))
    share = members.figures.figure(form("div", form("diff", *own), form("diff", *whole)), "percent")
    # Beside large offsets, a share of the net change would overstate it.
    offsets = sum(abs(amount.value) for _, amount in ordered if amount.sign != leader.amount.sign)
    return share if share and share.value < _ALL_OF_IT and offsets * 2 < abs(leader.amount.value) else None


def _remainder(members: Members, told: list[Entity]) -> Iterator[Contribution]:
    figures, name, base = members.figures, members.name, members.base or ""
    left = [member for member in members.all if member not in told]
    if len(left) > 1:
        rows = form("except", members.rows(members.all[0]), *(member.id for member in told))
        sums = [form("sum", rows, value(name, when, EACH)) for when in (NOW, base)]
        if (amount := figures.figure(form("diff", *sums), members.unit)) and amount.value:
            count = figures.figure(form("count", rows), "count")
            yield Contribution(
                name,
                amount,
                form(relation(amount.value, Fraction()), *sums),
                others=count,
                level=members.level,
            )
    over = [
        form("diff", value(name, when), form("sum", form("members", SUBJECT, name), value(name, when, EACH)))
        for when in (NOW, base)
    ]
    if (amount := figures.figure(form("diff", *over), members.unit)) and amount.value:
        yield Contribution(name, amount, form(relation(amount.value, Fraction()), *over))


def _effects(members: Members) -> Effects | None:
    rows, unit = form("members", SUBJECT, members.name), unit_of("diff", members.unit)
    rate, mix = (
        members.figures.figure(form(op, rows, members.name, NOW, members.base or ""), unit)
        for op in ("rate_effect", "mix_effect")
    )
    worth = rate and mix and min(abs(rate.value), abs(mix.value)) >= _SMALLEST_EFFECT
    return (
        Effects(members.name, members.level, members.base, rate, mix)
        if members.base and rate and mix and worth
        else None
    )


def concentration(figures: Figures, name: str, level: str) -> Concentration | None:
    """If a few of many members hold most of it."""
    members = Members(figures, name, level)
    ordered = members.ordered("value") if members.unit not in ("percent", "ratio") else []
    if len(ordered) < 2 * _TOP or ordered[0][1].value < 0 or len(ordered) < len(members.all):
        return None
    rows, column = members.rows(members.all[0]), members.of("value", EACH)
    top = form("filter_greater_eq", rows, column, form("nth_max", rows, column, str(_TOP)))
    count = figures.figure(form("count", top), "count")
    share = figures.figure(form("div", form("sum", top, column), value(name)), "percent")
    dominant = count and share and count.value == _TOP and _DOMINANT <= share.value < _ALL_OF_IT
    return Concentration(name, level, count, share) if count and share and dominant else None


def furthest_from_target(figures: Figures, name: str) -> list[Variance]:
    """The member most above its target, and the one most below."""
    meaning = figures.legend.measures[name]
    members = Members(figures, name, meaning.by[0]).all if meaning.by and meaning.target else []
    found = (against_target(figures, name, member) for member in members if len(members) > 1)
    gaps = sorted((v for v in found if isinstance(v, Variance)), key=lambda v: v.gap.value)
    least = _WORTH_A_NAME * sum(abs(v.gap.value) for v in gaps)
    ends = [v for v, way in zip(gaps[:1] + gaps[-1:], (-1, 1), strict=False) if v.gap.value * way > least]
    return sorted(ends, key=lambda v: -abs(v.gap.value))
