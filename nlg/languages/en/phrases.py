"""English words and forms for a draft."""

import re
from collections.abc import Iterable, Sequence

from nlg.languages.en import words
from nlg.languages.en.periods import format_period
from nlg.languages.interface import Number, Phrasing, capitalise
from nlg.languages.phrases import Collector
from schemas.vocabulary import Term

_PLAIN = re.compile(r"(?:[^\W\d_]|[ '&/-])+")


class Phrases(Collector):
    def finish(self, text: str) -> Phrasing:
        return self.phrasing(capitalise(text) + ("" if self.headline else "."))

    def label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """A definition's words, without their article. Digits and signs make them a slot."""
        if not _PLAIN.fullmatch(label):
            return self.slot("label", words.bare(label), movable=True)
        return self.allow(*(words.bare(text) for text in (label, *synonyms) if _PLAIN.fullmatch(text)))

    def whole_label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """The same with the article, offered as one phrase so that a rewrite cannot drop it."""
        if not _PLAIN.fullmatch(label):
            return (f"{self.allow('the')} " if label.startswith("the ") else "") + self.label(label)
        return self.allow(*filter(_PLAIN.fullmatch, (label, *synonyms)))

    def period(self) -> str:
        period = self.evidence.period
        word, name = ("on", "date") if period.grain == "day" else ("in", "period")
        return f"{self.allow(word)} {self.slot(name, format_period(period), movable=True)}"

    def be(self, number: Number) -> str:
        forms = ("is", "are") if self.headline else ("was", "were")
        return self.allow(forms[number == "plural"])

    def verb(self, kind: str, number: Number) -> str:
        return self.inflect(words.verb_forms(kind), number)

    def inflect(self, verbs: Sequence[Sequence[str]], number: Number) -> str:
        return self.allow(*(forms[(number == "singular") if self.headline else 2] for forms in verbs))

    def term_verb(self, terms: Sequence[Term], number: Number) -> str:
        return self.inflect([term.verb for term in terms if term.verb], number)
