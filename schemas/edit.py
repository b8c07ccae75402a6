"""A change to one span of a text."""

from typing import Literal

from schemas.claim import Reason, Span

EditReason = Reason | Literal["wrong_measure", "wrong_period", "excess"]
"""Excess words are cut, since nothing else would mend them."""


class Edit(Span):
    reason: EditReason
    replacement: str
