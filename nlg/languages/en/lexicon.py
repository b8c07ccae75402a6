"""Every phrase that the checker knows, with its kinds and senses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nlg.languages.en import words
from nlg.languages.interface import Sense
from schemas.calendar import Base
from schemas.evidence import Evidence
from schemas.fact import SUBJECT
from schemas.legend import Legend
from schemas.vocabulary import Term

Entry = tuple[str, str, Sense]
Lexicon = dict[str, dict[str, Sense]]

_FUNCTION_WORDS = {
    **{word.upper(): [word] for word in ("the", "to", "from", "by", "at", "in", "on", "of", "for", "with")},
    **{word.upper(): [word] for word in ("and", "but", "then", "while", "its", "which", "before", "after")},
    "A": ["a", "an"],
    "COMMA": [","],
    "OVER": ["over", "against"],
    "AMONG": ["among", "out of"],
    "IN_TERMS_OF": ["in terms of"],
    "COMPARED": words.COMPARED,
    "GROWTH": ["growth"],
    "JOINT": ["joint"],
}
_TERM_KINDS = {"up": "MOVE", "down": "MOVE", "trail": "LEAD", "home": "VENUE", "away": "VENUE"}


def collect(entries: Iterable[Entry]) -> Lexicon:
    lexicon: Lexicon = defaultdict(dict)
    for text, kind, sense in entries:
        lexicon[text].setdefault(kind, sense)
    return dict(lexicon)


def phrases(legend: Legend) -> Iterator[Entry]:
    for kind, texts in _FUNCTION_WORDS.items():
        yield from ((text, kind, Sense()) for text in texts)
    for kind, table in (("BASIS", words.BASES), ("RELATION", words.RELATIONS), ("STEADY", words.STEADY)):
        yield from ((text, kind, Sense(ref)) for ref, texts in table.items() for text in texts)
    for text in ("is", "was"):
        yield text, "BE", Sense(number="singular")
    for text in ("are", "were"):
        yield text, "BE", Sense(number="plural")
    for kind in words.VERBS:
        for forms in words.verb_forms(kind):
            yield from _verb(kind, forms)
    for term in legend.terms:
        yield from _term(term)
    bases: list[Base] = ["year_ago"] if legend.grain == "year" else ["year_ago", "prior"]
    for base in bases:
        for kind, spell in (
            ("AGO", words.ago),
            ("PREVIOUS", words.previous),
            ("ON_ON", words.period_on_period),
        ):
            yield from ((text, kind, Sense(base)) for text in spell(base, legend.grain))
    yield legend.noun, "NOUN", Sense(number="singular")
    yield legend.plural, "NOUNS", Sense()
    yield from ((flag.label, "LIMIT", Sense(flag.label)) for flag in legend.flags.values())
    yield from _measures(legend)


def names(legend: Legend, evidence: Evidence) -> Lexicon:
    """A name that fits two entities refers to neither."""
    sides = legend.contest.sides if legend.contest else None
    lexicon: Lexicon = defaultdict(dict)
    for entity in evidence.entities:
        kind = "NAME" if entity.level == SUBJECT else "SIDE" if entity.level == sides else "MEMBER"
        sense = Sense(entity.id, number="plural" if kind == "SIDE" else "singular")
        prose = words.name_in_prose(entity, legend)
        for text in {entity.name, prose, f"T{prose[1:]}" if prose.startswith("the ") else prose}:
            lexicon[text][kind] = sense._replace(ref="") if kind in lexicon[text] else sense
            if kind == "NAME":
                lexicon[words.possessive(text)]["OWNER"] = sense
    return lexicon


def _verb(kind: str, forms: Sequence[str], term: Term | None = None) -> Iterator[Entry]:
    plain, third, past, ing = forms
    yield past, kind, Sense(term=term)
    yield third, kind, Sense(term=term, number="singular")
    yield plain, kind, Sense(term=term, number="plural")
    yield plain, f"{kind}_PLAIN", Sense(term=term)
    yield ing, f"{kind}_ING", Sense(term=term)


def _term(term: Term) -> Iterator[Entry]:
    kind = _TERM_KINDS.get(term.sense, term.sense.upper())
    if term.verb:
        yield from _verb(kind, term.verb, term)
    if term.noun:
        yield term.noun, f"{kind}_NOUN", Sense(term=term)
    if term.phrase:
        yield term.phrase, f"{kind}_PHRASE", Sense(term=term)


def _measures(legend: Legend) -> Iterator[Entry]:
    stages: dict[str | None, str] = {}
    if contest := legend.contest:
        stages.update(dict.fromkeys(contest.notable, "STAT"))
        stages.update(dict.fromkeys(contest.checkpoints, "CHECKPOINT"))
        stages.update(dict.fromkeys(contest.segments, "SEGMENT"))
        stages[contest.performance] = "STAT"
        stages[contest.overtime] = "OVERTIME"
    for name, meaning in legend.measures.items():
        for label in filter(None, (meaning.label, meaning.negative, *meaning.synonyms)):
            sense = Sense(name, negative=label == meaning.negative, number=words.number_of(label))
            if meaning.of == SUBJECT:
                yield words.bare(label), "THING" if label.startswith("the ") else "MEASURE", sense
            elif name in stages:
                yield label, stages[name], sense
                if stages[name] == "STAT":
                    yield words.singular(label), "STAT", sense
