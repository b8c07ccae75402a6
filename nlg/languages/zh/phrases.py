"""Chinese words and forms for a draft."""

from nlg.languages.interface import Phrasing
from nlg.languages.phrases import Collector
from nlg.languages.zh.periods import format_period


class Phrases(Collector):
    def finish(self, text: str) -> Phrasing:
        return self.phrasing(text + ("" if self.headline else "。"))

    def label(self, label: str) -> str:
        """A definition's words. Digits and signs make them a slot."""
        return self.allow(label) if label.isalpha() else self.slot("label", label)

    def period(self) -> str:
        return self.slot("period", format_period(self.evidence.period), movable=True)
