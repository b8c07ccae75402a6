"""Recomputes risk flags, which Spark has also computed."""

from fractions import Fraction
from functools import cached_property
from statistics import median

from nlg.logic.standing import AmongPeers
from schemas.calendar import NOW
from schemas.evidence import OVERVIEW
from schemas.fact import SUBJECT, Form, form, value
from schemas.flag import LOOK_BACK, Threshold

# Scales a median absolute deviation to a standard deviation.
_MAD = Fraction("1.4826")
_FEWEST = 5


def centre_and_spread(values: list[Fraction]) -> tuple[Fraction, Fraction]:
    """The spread is zero if there are too few to tell."""
    centre = median(values)
    return centre, _MAD * median(abs(each - centre) for each in values) * (len(values) >= _FEWEST)


def limit(flag: str, index: int = 0, when: str = NOW) -> Form:
    return form("limit", flag, str(index), when)


def flagged(flag: str, state: str) -> Form:
    return form("flagged", flag, state)


class Flags(AmongPeers):
    def watched(self, threshold: Threshold, when: str = NOW, who: str = SUBJECT) -> Form:
        """What a threshold compares with its limit."""
        now = value(threshold.measure, when, who)
        if threshold.aspect == "value":
            return now
        return form(threshold.aspect, now, value(threshold.measure, self.times.usual_base(when), who))

    def crossed(self, flag: str, index: int, when: str = NOW, who: str = SUBJECT) -> Form:
        threshold = self.legend.flags[flag].thresholds[index]
        return form(threshold.comparison, self.watched(threshold, when, who), limit(flag, index, when))

    def op_limit(self, flag: str, index: str, when: str) -> Fraction | None:
        threshold = self.legend.flags[flag].thresholds[int(index)]
        if not threshold.peers:
            return Fraction(threshold.limit)
        if when == NOW and self.evidence.population:
            centre, spread = self.across_peers(self.watched(threshold), centre_and_spread) or (0, 0)
            return centre + Fraction(threshold.limit) * spread if spread else None
        # Earlier populations are not kept, so their limits are Spark's.
        for state in self.evidence.flags:
            if state.name == flag and when in state.limits:
                return None if (given := state.limits[when][int(index)]) is None else Fraction(given)
        return None

    def op_raised(self, flag: str, when: str = NOW, who: str = SUBJECT) -> bool | None:
        rule = self.legend.flags[flag]
        running = []
        for _ in range(rule.periods):
            running.append(
                form(rule.joined_by, *(self.crossed(flag, i, when, who) for i in range(len(rule.thresholds))))
            )
            when = self.times.earlier(when, "period")
        return self.op_and(*running)

    def op_flag_is(self, flag: str, state: str, who: str = SUBJECT) -> bool | None:
        if who != SUBJECT:
            # An overview holds no history of its subjects.
            return self._members_states.get((who, flag)) == state
        now, before = self.op_raised(flag), self.raised_before(flag)
        if now is None or (before is None and state != "new"):
            return None
        return state == {(True, True): "continuing", (True, False): "new", (False, True): "cleared"}.get(
            (now, bool(before))
        )

    def raised_before(self, flag: str) -> bool | None:
        """In the last earlier period in which it could be evaluated."""
        when = NOW
        for _ in range(LOOK_BACK):
            when = self.times.earlier(when, "period")
            if (raised := self.op_raised(flag, when)) is not None:
                return raised
        return None

    def op_flagged(self, flag: str, state: str) -> Fraction | None:
        """How many of an overview's subjects have a flag in some state."""
        count = sum((found.name, found.state) == (flag, state) for found in self.evidence.flags)
        return Fraction(count) if self.evidence.key == OVERVIEW else None

    @cached_property
    def _members_states(self) -> dict[tuple[str, str], str]:
        return {(flag.who, flag.name): flag.state for flag in self.evidence.flags}
