"""Span edits, and those that might mend one claim."""

import re
from collections.abc import Container, Iterable, Iterator
from fractions import Fraction

from nlg.check.lexer import lexer_for
from nlg.check.lexicon import HAN
from nlg.languages import reading_of
from nlg.languages.en.numbers import spell_count, spell_ordinal
from nlg.languages.rounding import round_half_up
from nlg.logic.executor import Executor
from schemas.claim import Claim
from schemas.edit import Edit
from schemas.fact import parse_form
from schemas.legend import Legend
from schemas.vocabulary import Term

_DIGITS = re.compile(r"\d[\d,]*(?:\.(\d+))?(?<!,)")
_UNIT_SLIPS = [("%", " percentage points"), (" percentage points", "%")]
_FAMILIES = [("up", "down"), ("win", "lose"), ("lead", "trail"), ("top", "trail"), ("home", "away")]


def language_of(text: str) -> str:
    return "zh" if HAN.search(text) else "en"


def apply(text: str, edits: Iterable[Edit], start: int = 0, stop: int | None = None) -> str:
    parts: list[str] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        parts += text[start : edit.start], edit.replacement
        start = edit.end
    return "".join([*parts, text[start:stop]])


def in_place(text: str, claim: Claim, executor: Executor, liked: Container[str] = ()) -> Iterator[Edit]:
    """Edits of the claim's own words, the least intrusive first."""
    said = text[claim.start : claim.end]
    if claim.expected and claim.reason != "wrong_subject":
        proof = claim.proof if claim.reason == "wrong_value" else None
        truth = executor.evaluate(parse_form(proof.form)) if proof else None
        alike = respelt(said, truth, executor.legend) if isinstance(truth, Fraction) else ()
        options = [*alike, claim.expected]
    elif claim.verdict == "contradicted":
        options = [_cased_like(said, word) for word in other_words(said.lower(), executor.legend, liked)]
    else:
        options = []
    options += [said.replace(*pair) for pair in _UNIT_SLIPS if pair[0] in said]
    for option in dict.fromkeys(options):
        yield Edit(start=claim.start, end=claim.end, reason=claim.reason, replacement=option)


def other_words(word: str, legend: Legend, liked: Container[str] = ()) -> Iterator[str]:
    """Its opposite, then a liked or the plainest word for each way, in the form that this word has."""
    language = language_of(word)
    for pair in reading_of(language).opposites:
        yield from (other for other in pair if word in pair and other != word)
    terms = [term for term in legend.terms if term.written_in(language)]
    for used in (term for term in terms if word in _forms(term)):
        at = _forms(used).index(word)
        for sense in (sense for family in _FAMILIES if used.sense in family for sense in family):
            for gap in (True, False) if used.gap else (False,):
                alike = (_forms(t)[at] for t in terms if t.sense == sense and not t.size and t.gap == gap)
                if (
                    plain := min(filter(None, alike), key=lambda one: one not in liked, default=word)
                ) != word:
                    yield plain


def _forms(term: Term) -> list[str | None]:
    return [*(term.verb or [None] * 4), term.noun, term.phrase]


def _cased_like(old: str, new: str) -> str:
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new


def respelt(said: str, truth: Fraction, legend: Legend) -> Iterator[str]:
    """Only the digits change, so "$5.2m" stays in millions, to one place, and "five" stays a word."""
    digits = list(_DIGITS.finditer(said))
    tokens = [token for token in lexer_for(legend).tokens(said) if token.kind in ("FIGURE", "ORDINAL")]
    if len(tokens) != 1 or len(digits) > 1:
        return
    figure = tokens[0].value
    in_words = said.isalpha() and 0 < abs(truth) < 10
    if truth.denominator == 1 and said.isascii() and (tokens[0].kind == "ORDINAL" or in_words):
        ordinal = reading_of("en").format_ordinal(int(truth)) if digits else spell_ordinal(truth)
        yield _cased_like(said, ordinal if tokens[0].kind == "ORDINAL" else spell_count(abs(truth)))
        return
    if not digits or not figure.step:
        return
    old = digits[0]
    places = len(old[1] or "")
    size = abs(truth) / (figure.step * 10**places)
    # Far from its scale, it is the scale that is wrong.
    written = Fraction(old[0].replace(",", ""))
    if figure.scale == 1 or (1 if written >= 1 else Fraction(1, 10)) <= size < max(1000, 10 * written):
        grouped = "," in old[0] or (len(old[0].partition(".")[0]) < 4 and not HAN.search(said))
        yield said[: old.start()] + round_half_up(size, places, "," * grouped)[1] + said[old.end() :]
