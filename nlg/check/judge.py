"""Evaluates what a text asserts, and records the claims."""

from fractions import Fraction
from typing import Any

from nlg.check.lexicon import HAN
from nlg.check.precision import fits, fits_within, in_unit
from nlg.check.tokens import NUMERIC, Figure, Token
from nlg.languages import reading_of
from nlg.logic.executor import Executor
from schemas.claim import Claim, Outcome, Proof, Reason, Span
from schemas.fact import Form

_CACHED = 50_000


class Proofs:
    """Each form's value and proof, worked out once for all the texts checked against some evidence."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self._known: dict[Form, tuple[Any, Proof]] = {}

    def of(self, form: Form) -> tuple[Any, Proof]:
        if (known := self._known.get(form)) is None:
            if len(self._known) == _CACHED:
                self._known.clear()
            self.executor.forget()
            result = self.executor.evaluate(form)
            known = self._known[form] = result, Proof(form=str(form), cells=list(self.executor.used))
        return known


class Judge:
    def __init__(self, text: str, proofs: Proofs) -> None:
        self._text = text
        self._proofs = proofs
        self.executor = proofs.executor
        self.claims: list[Claim] = []
        self.unread: list[Span] = []

    def value(self, form: Form) -> Any:
        return self._proofs.of(form)[0]

    def statement(
        self, token: Token, form: Form, if_false: Reason = "false_statement", flaw: Reason | None = None
    ) -> None:
        """A claim without a figure. `flaw` is a fault in its wording that stands even if it holds."""
        result, proof = self._proofs.of(form)
        if result is None:
            self._record(token, "unsupported", "no_evidence", proof)
        elif not result or flaw:
            self._record(token, "contradicted", flaw if result and flaw else if_false, proof)
        else:
            self._record(token, "supported", "matches", proof)

    def figure(
        self,
        token: Token,
        form: Form,
        unit: str,
        sign: int = 1,
        said: Figure | None = None,
        exact: bool = False,
    ) -> None:
        """A figure that the text gives as `sign` times the form's value."""
        result, proof = self._proofs.of(form)
        if not isinstance(result, Fraction):
            self._record(token, "unsupported", "no_evidence", proof)
            return
        truth = result if sign > 0 else -result
        shown = in_unit(said or token.value, unit)
        if shown is None:
            self._record(token, "contradicted", "wrong_unit", proof, self._print(token, truth, unit))
            return
        if exact and not shown.hedge:
            shown = shown._replace(step=Fraction())
        if fits(shown, truth):
            self._record(token, "supported", "matches", proof)
        elif not self._within_rounding(shown, form, sign):
            self._record(token, "contradicted", "wrong_value", proof, self._print(token, truth, unit, shown))
        elif form.op == "value" and len(proof.cells) == 1:
            self._record(token, "unsupported", "too_precise", proof, self._print(token, truth, unit, shown))
        else:
            self._record(token, "supported", "matches", proof)

    def refuse(self, token: Token, reason: Reason) -> None:
        self._record(token, "unsupported", reason, None)

    def blame(self, first: int, name: Token, right: str, proof: Form) -> None:
        """Puts one claim, on the subject, in place of those from `first` on, which hold for another."""
        stretch = Token(name.start, max(claim.end for claim in self.claims[first:]), name.kind)
        del self.claims[first:]
        self._record(stretch, "contradicted", "wrong_subject", self._proofs.of(proof)[1], right)

    def trial(self) -> "Judge":
        """A judge whose verdicts are not kept."""
        return Judge(self._text, self._proofs)

    def like_last(self, token: Token) -> None:
        """A figure that is only a condition in the last claim, as 70 is in "three teams passed 70"."""
        last = self.claims[-1]
        self._record(
            token,
            "supported" if last.verdict != "unsupported" else last.verdict,
            "matches" if last.verdict != "unsupported" else last.reason,
            last.proof,
        )

    def on_the_strength_of(self, token: Token, claims: list[Claim]) -> None:
        """A word that holds if some claims do. It goes unread if they cannot be told."""
        worst = next((claim for claim in claims if claim.verdict == "contradicted"), None)
        if worst:
            self._record(token, "contradicted", "false_statement", worst.proof)
        elif claims and all(claim.verdict == "supported" for claim in claims):
            self._record(token, "supported", "matches", claims[0].proof)
        else:
            self.leave(token)

    def leave(self, token: Token) -> None:
        """Words that no claim accounts for."""
        self.unread.append(Span(start=token.start, end=token.end))

    def account_for(self, tokens: list[Token], judged: int) -> None:
        """Refuses each number that is in no name, and in no claim after the first `judged`."""
        claims = self.claims[judged:]
        starts = {claim.start for claim in claims}
        for token in tokens:
            unseen = token.kind in NUMERIC and not token.named and token.start not in starts
            if unseen and not any(claim.start <= token.start < claim.end for claim in claims):
                self.refuse(token, "unreadable")

    def _within_rounding(self, shown: Figure, form: Form, sign: int) -> bool:
        bounds = self.executor.bounds(form) if self.executor.steps else None
        return bounds is not None and fits_within(shown, *sorted(sign * end for end in bounds))

    def _print(self, token: Token, truth: Fraction, unit: str, shown: Figure | None = None) -> str:
        chinese = HAN.search(self._text, max(token.start - 2, 0), token.end + 2)
        reading = reading_of("zh" if chinese else "en")
        if token.kind == "ORDINAL":
            return reading.format_ordinal(int(truth))
        return reading.format_figure(truth, unit, [shown.value] if shown else [])

    def _record(
        self, token: Token, verdict: Outcome, reason: Reason, proof: Proof | None, expected: str | None = None
    ) -> None:
        self.claims.append(
            Claim(
                start=token.start,
                end=token.end,
                verdict=verdict,
                reason=reason,
                proof=proof,
                expected=expected,
            )
        )
