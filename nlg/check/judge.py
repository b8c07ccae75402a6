"""Evaluates what a clause asserts, and records the claims."""

from dataclasses import dataclass
from fractions import Fraction

from nlg.check.parser import Clause, Part
from nlg.languages.interface import Figure, Language, Number
from nlg.logic.arithmetic import Result
from nlg.logic.executor import Executor
from schemas.claim import Claim, Outcome, Proof, Reason, Span
from schemas.fact import Form


@dataclass
class Context:
    """What a reader carries from one clause to the next."""

    when: str
    base: str
    side: str | None = None
    stage: str | None = None


class Judge:
    def __init__(self, executor: Executor, language: Language) -> None:
        self.executor = executor
        self.legend = executor.legend
        self._language = language
        self.claims: list[Claim] = []
        self.unread: list[Span] = []

    def statement(
        self, part: Part, form: Form, if_false: Reason = "false_statement", fits: Reason | None = None
    ) -> None:
        """A claim without a figure. `fits` names a fault in its wording that stands even if it holds."""
        result, proof = self._evaluate(form)
        if result is None:
            self._record(part, "unsupported", "no_evidence", proof)
        elif not result or fits:
            self._record(part, "contradicted", fits if result and fits else if_false, proof)
        else:
            self._record(part, "supported", "matches", proof)

    def figure(
        self,
        part: Part,
        form: Form,
        unit: str,
        sign: int = 1,
        shown: Figure | None = None,
        exact: bool = False,
    ) -> None:
        """A figure that the text gives as `sign` times the form's value."""
        shown = shown or part.sense.figures[0]
        result, proof = self._evaluate(form)
        if not isinstance(result, Fraction):
            self._record(part, "unsupported", "no_evidence", proof)
            return
        truth = result * sign
        reason: Reason
        if shown.unit != ("" if unit in ("ratio", "count") else unit):
            reason = "wrong_unit"
        elif abs(truth - shown.value) * 2 > (0 if exact or not shown.value else shown.step):
            reason = "wrong_value"
        else:
            self._record(part, "supported", "matches", proof)
            return
        self._record(part, "contradicted", reason, proof, self._language.format_figure(truth, unit))

    def refuse(self, part: Part, reason: Reason) -> None:
        self._record(part, "unsupported", reason, None)

    def leave(self, start: int, end: int, numeric: bool) -> None:
        """Words that no claim accounts for."""
        if numeric:
            self.claims.append(Claim(start=start, end=end, verdict="unsupported", reason="unreadable"))
        else:
            self.unread.append(Span(start=start, end=end))

    def agree(self, clause: Clause, number: Number | None, *roles: str) -> None:
        """A verb that does not agree with its subject is not read."""
        for part in (clause.take("verb"), *map(clause.peek, roles)):
            if part and number and part.sense.number not in (None, number):
                self.leave(part.start, part.end, numeric=False)

    def _evaluate(self, form: Form) -> tuple[Result, Proof]:
        self.executor.used.clear()
        result = self.executor.evaluate(form)
        return result, Proof(form=str(form), cells=list(self.executor.used))

    def _record(
        self, part: Part, verdict: Outcome, reason: Reason, proof: Proof | None, expected: str | None = None
    ) -> None:
        self.claims.append(
            Claim(
                start=part.start, end=part.end, verdict=verdict, reason=reason, proof=proof, expected=expected
            )
        )
