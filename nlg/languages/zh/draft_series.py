"""Drafts clauses about a measure's level and change, as a statistical bulletin puts them."""

from fractions import Fraction

from nlg.languages.zh import words
from nlg.languages.zh.phrases import Phrases
from nlg.logic.statements import Change, Movement
from schemas.calendar import NOW
from schemas.fact import SUBJECT, form

# Reports take these in turn, so that they do not all open alike. Each says if the change comes first.
_LEADS = (
    ("{period}，{name}{label}", False),
    ("{name}{period}{label}", False),
    ("{period}，{name}的{label}", False),
    ("{period}，{name}{label}", True),
    ("{name}{period}{label}", True),
    ("{name}{period}的{label}", False),
    ("{period}{name}{label}", False),
    ("{period}{name}的{label}", True),
)
_HEADLINES = (
    "{name}{period}{label}",
    "{period}{name}{label}",
    "{name}：{period}{label}",
    "{period}，{name}{label}",
    "{name}{label}{period}",
    "{name}{period}：{label}",
    "{name}：{label}{period}",
    "{name}{label}",
)


def movement(p: Phrases, m: Movement) -> str:
    return _Movement(p, m).clause()


class _Movement:
    def __init__(self, p: Phrases, m: Movement) -> None:
        self.p, self.m = p, m
        self.meaning = p.legend.measures[m.measure]
        self.negative = bool(self.meaning.negative) and m.level.value < 0 and not m.limits
        self.pattern, self.change_first = "{name}{label}" if m.who else "{label}", False
        if m.again and (m.who or not p.opens):
            self.pattern = "{name}" if m.who else ""
        elif m.leads:
            self.pattern, self.change_first = _LEADS[p.variant("lead", len(_LEADS))]
        elif p.headline and m.who:
            self.pattern = _HEADLINES[p.variant("headline", len(_HEADLINES) - m.says_period)]

    def clause(self) -> str:
        p, m, change = self.p, self.m, self.m.change
        text = self._topic()
        if not change:
            return text + self._level()
        p.says(change.holds)
        if change.manner == "swing":
            return self._swing(text, change)
        if change.manner == "from_to" and not p.headline:
            before, earlier = (
                p.amount("before", change.before, m.measure, self._limits(change)),
                self._earlier(change),
            )
            verb = p.allow("升" if change.direction > 0 else "降") + p.allow("至", "到")
            earlier += p.allow("的") if earlier else ""
            return f"{text}{self._basis()}{p.allow('由', '从')}{earlier}{before}{verb}{self._value()}"
        moved = self._moved(change)
        if not m.says_level:
            return text + moved
        if not change.amount or not m.says_amount:
            still = change.manner in ("eq", "steady")
            return (
                f"{text}{self._level()}，{moved}"
                if still
                else f"{text}{self._basis()}{moved}{p.allow('至')}{self._value()}"
            )
        # The level that a limit applies to must come right before it.
        if m.limits or (self.change_first and not m.ends_with):
            return f"{text}{moved}，{self._level()}"
        return f"{text}{self._level()}，{moved}"

    def _topic(self) -> str:
        p, m = self.p, self.m
        label = self.meaning.negative or "" if self.negative else self.meaning.label
        parts = {"label": p.label(label)} if "{label}" in self.pattern else {}
        if m.who:
            parts["name"] = p.name(full=m.leads) if m.who.id == SUBJECT else p.member(m.who)
        if "{period}" in self.pattern:
            parts["period"] = p.period()
        p.offer(["的"] * ("的" in self.pattern))
        if m.when == NOW:
            return self.pattern.format(**parts)
        p.fix().says(form("period", m.when))
        return f"{words.BASES['year_to_date']}，{parts['label']}累计"

    def _basis(self) -> str:
        return self.p.basis(self.m.measure)

    def _limits(self, change: Change) -> list[Fraction]:
        return [(self.m.level.value + change.before.value) / 2] if change.manner == "from_to" else []

    def _value(self) -> str:
        m = self.m
        limits = [*m.limits, *(self._limits(m.change) if m.change else [])]
        return self.p.amount("value", m.level, m.measure, limits, unsigned=self.negative)

    def _level(self) -> str:
        return f"{self._basis()}{self.p.allow('为')}{self._value()}"

    def _earlier(self, change: Change, always: bool = False) -> str:
        if not (always or self.m.says_base):
            return ""
        return self.p.says(form("compared", change.base)).allow(words.earlier(change.base, self.p.legend))

    def _swing(self, topic: str, change: Change) -> str:
        p, m = self.p, self.m
        base = p.compared(change.base) if m.says_base else ""
        level = f"{self._level()}，" if m.says_level else ""
        return f"{topic}{level}{base}{p.allow('由盈转亏' if change.direction < 0 else '扭亏为盈')}"

    def _moved(self, change: Change) -> str:
        p, m, prices = self.p, self.m, self.meaning.prices
        if change.manner in ("eq", "steady"):
            # 持平 cannot stand alone in a sentence.
            base = f"{p.allow('与')}{self._earlier(change, True)}" if m.says_base or not p.headline else ""
            return base + p.allow("持平" if change.manner == "eq" else "基本持平")
        text = p.compared(change.base, m.when) if m.says_base else ""
        if prices and change.manner == "growth" and m.leads:
            text = p.allow(words.PRICES[prices]) + text
        elif prices == "current" and change.manner == "growth" and (m.says_amount or not m.says_level):
            text += p.allow("名义")
        gap = self.negative or (self.meaning.gap and min(m.level.value, change.before.value) >= 0)
        text += p.verb(m.measure, change.manner, change.direction * (-1 if self.negative else 1), gap)
        if change.amount and (m.says_amount or not m.says_level):
            text += p.amount("change", change.amount, m.measure, m.change_limits, unsigned=True)
        return text
