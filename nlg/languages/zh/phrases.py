"""Chinese words and forms for a draft."""

from collections.abc import Iterable
from fractions import Fraction

from nlg.languages.interface import Phrasing
from nlg.languages.phrases import Collector
from nlg.languages.zh import words
from nlg.languages.zh.numbers import format_figure
from nlg.languages.zh.periods import format_period
from nlg.logic.statements import Amount
from schemas.calendar import NOW, Base
from schemas.fact import form


class Phrases(Collector):
    def finish(self, text: str) -> Phrasing:
        return self.phrasing(text + ("" if self.headline else "。"))

    def label(self, label: str) -> str:
        """A definition's words. Digits and signs make them a slot."""
        return self.allow(label) if label.isalpha() else self.slot("label", label)

    def period(self) -> str:
        return self.says(form("period", NOW)).slot(
            "period", format_period(self.evidence.period), movable=True
        )

    def compared(self, base: Base, when: str = NOW) -> str:
        to_date = when != NOW or bool(self.evidence.period.through)
        return self.says(form("compared", base)).allow(*words.compared(base, self.legend, to_date))

    def basis(self, measure: str) -> str:
        basis = self.legend.measures[measure].basis
        return (
            self.says(form("basis", measure, basis)).allow(words.BASES[basis]) if basis in words.BASES else ""
        )

    def verb(self, measure: str, manner: str, direction: int, gap: bool = False) -> str:
        meaning = self.legend.measures[measure]
        kind = "growth" if manner == "growth" else "amount"
        if gap or meaning.unit in ("percent", "ratio"):
            kind = "gap" if gap and meaning.unit not in ("percent", "ratio") else "rate"
        elif meaning.label.endswith(("价", "价格", "指数")):
            kind = "price"
        # The 下降 of a growth rate would read as a fall in the thing itself.
        choices = words.MOVES[kind][direction < 0]
        return self.allow(*(choices[-1:] if meaning.label.endswith(("增速", "增长率", "涨幅")) else choices))

    def count(self, count: Amount) -> str:
        return self.figure("count", count, str(count.value))

    def amount(
        self, name: str, amount: Amount, measure: str, limits: Iterable[Fraction] = (), unsigned: bool = False
    ) -> str:
        text = format_figure(abs(amount.value) if unsigned else amount.value, amount.unit, limits)
        counter = self.legend.measures[measure].counter if amount.unit not in ("percent", "points") else None
        return self.figure(name, amount, text + (counter or ""))
