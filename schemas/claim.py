"""What the checker finds in a text."""

from typing import Literal

from schemas.base import Model

Outcome = Literal["supported", "contradicted", "unsupported"]
Reason = Literal[
    "matches",
    "wrong_value",
    "wrong_unit",
    "wrong_direction",
    "wrong_size",
    "wrong_subject",
    "false_statement",
    "no_evidence",
    "ambiguous",
    "unknown_name",
    "too_precise",
    "unreadable",
]


class Proof(Model):
    form: str
    cells: list[tuple[str, str, str]]
    """The who, what and when of each cell that the form used."""


class Span(Model):
    start: int
    end: int


class Claim(Span):
    verdict: Outcome
    reason: Reason
    proof: Proof | None = None
    expected: str | None = None
    """The right value, for a figure that does not fit."""


class Verdict(Model):
    seal: str
    """Ties the verdict to the very text, evidence and legend that were checked."""
    claims: list[Claim]
    unread: list[Span]
    missing_flags: list[str]

    @property
    def ok(self) -> bool:
        """Every claim is supported, and every raised flag is given."""
        return all(claim.verdict == "supported" for claim in self.claims) and not self.missing_flags

    @property
    def publishable(self) -> bool:
        """A report must also say something, and nothing that went unread."""
        return self.ok and bool(self.claims) and not self.unread

    def faults(self, text: str, edited: bool = False) -> list[str]:
        """Why the text fails, a line for each reason. An analyst's unread words stand as commentary."""
        lines = [
            f"{claim.verdict} ({claim.reason}): {text[claim.start : claim.end]!r}"
            + (f" should be {claim.expected}" if claim.expected else "")
            for claim in self.claims
            if claim.verdict != "supported"
        ]
        lines += [f"unread: {text[span.start : span.end]!r}" for span in self.unread if not edited]
        lines += [f"missing flag: {name}" for name in self.missing_flags]
        return lines if lines or self.claims else ["the text makes no claim"]
