"""English words and forms for a draft."""

import re
from collections.abc import Iterable, Sequence

from nlg.languages.en import words
from nlg.languages.en.numbers import spell_count
from nlg.languages.en.periods import format_period
from nlg.languages.en.words import Number
from nlg.languages.interface import Phrasing, capitalise
from nlg.languages.phrases import Collector
from nlg.logic.statements import Amount
from schemas.calendar import NOW, Base
from schemas.evidence import OVERVIEW, PARENT, PEER, Entity
from schemas.fact import SUBJECT, form
from schemas.vocabulary import Term

_PLAIN = re.compile(r"(?:[^\W\d_]|[ '&/-])+")


class Phrases(Collector):
    has_actor = False
    """The sentence's grammatical subject is a name, and not the measure."""

    def finish(self, text: str) -> Phrasing:
        return self.phrasing(capitalise(text) + ("" if self.headline else "."))

    def label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """A definition's words, without their article. Digits and signs make them a slot."""
        if not _PLAIN.fullmatch(label):
            return self.slot("label", words.bare(label))
        return self.allow(*(words.bare(text) for text in (label, *synonyms) if _PLAIN.fullmatch(text)))

    def whole_label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """The same with the article, offered as one phrase so that a rewrite cannot drop it."""
        if not _PLAIN.fullmatch(label):
            return (f"{self.allow('the')} " if label.startswith("the ") else "") + self.label(label)
        return self.allow(*filter(_PLAIN.fullmatch, (label, *synonyms)))

    def period(self) -> str:
        period = self.evidence.period
        word, name = ("on", "date") if period.grain == "day" else ("in", "period")
        self.says(form("period", NOW))
        return f"{self.allow(word)} {self.slot(name, format_period(period))}"

    def compared(self, base: Base, when: str = NOW) -> str:
        legend = self.legend
        self.says(form("compared", base))
        if when != NOW:
            span = "months" if legend.grain == "month" else "quarters"
            return f"from the same {span} a year earlier"
        if not self.evidence.period.through:
            self.allow(
                *words.period_on_period(base, legend), *words.ago(base, legend), *words.previous(base, legend)
            )
        self.allow(*words.COMPARED)
        return f"{self.allow('from')} {self.allow(*words.earlier(base, legend, self.evidence))}"

    def ago(self, base: Base) -> str:
        self.says(form("compared", base))
        if self.evidence.period.through or self.legend.trading_days:
            self.fix()
            earlier = words.earlier(base, self.legend, self.evidence)[0]
            return f"{'in' if self.evidence.period.through else 'on'} {earlier}"
        return self.allow(*words.ago(base, self.legend))

    def basis(self, measure: str) -> str:
        basis = self.legend.measures[measure].basis
        if basis not in words.BASES:
            return ""
        return f" {self.says(form('basis', measure, basis)).allow(*words.BASES[basis])}"

    def preposition(self, who: Entity | None) -> str:
        """Figures are in a place, at an organisation, and for anything else."""
        if who and (who.level == PARENT or (who.id == SUBJECT and self.evidence.key == OVERVIEW)):
            return "for" if self.legend.whole else "in"
        return words.preposition(self.legend.noun_of(who.level if who else SUBJECT).one)

    def reported(self) -> str:
        """Only an organisation reports or posts."""
        return self.verb(
            "REPORT" if self.preposition(self.evidence.subject) == "at" else "RECORD", "singular"
        )

    def name_of(self, entity: Entity) -> str:
        name = super().name_of(entity)
        level = SUBJECT if entity.level == PEER else entity.level
        whole = entity.id == SUBJECT and self.evidence.key == OVERVIEW
        return (
            f"the {name}" if level in self.legend.with_article and not whole and not self.headline else name
        )

    def count(self, count: Amount) -> str:
        return self.figure("count", count, spell_count(count.value))

    def many(self, level: str) -> str:
        return self.label(self.legend.noun_of(level).many)

    def subject(self, measure: str, again: bool) -> str:
        label = self.legend.measures[measure].label
        return self.pronoun(label) if again else self.whole_label(label)

    def pronoun(self, label: str) -> str:
        return self.allow("it" if words.number_of(label) == "singular" else "they")

    def the_subject(self) -> str:
        return f"{self.allow('the')} {self.label(self.legend.noun)}"

    def be(self, number: Number) -> str:
        forms = ("is", "are") if self.headline else ("was", "were")
        return self.allow(forms[number == "plural"])

    def verb(self, kind: str, number: Number) -> str:
        return self.inflect(words.verb_forms(kind), number)

    def inflect(self, verbs: Sequence[Sequence[str]], number: Number) -> str:
        return self.allow(*(forms[(number == "singular") if self.headline else 2] for forms in verbs))

    def term_verb(self, terms: Sequence[Term], number: Number) -> str:
        return self.inflect([term.verb for term in terms if term.verb], number)
