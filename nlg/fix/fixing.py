"""Chooses, for each fault, the one edit that mends the most."""

import re
from bisect import bisect_right
from typing import NamedTuple

from rapidfuzz.distance import OSA

from nlg.check.checker import Checker
from nlg.fix.edits import apply, in_place
from nlg.fix.renaming import renamings
from schemas.claim import Claim, Verdict
from schemas.edit import Edit
from schemas.errors import DataError
from schemas.evidence import Evidence

MAX_FAULTS = 1000
_NEAR = 3
_SENTENCE_END = re.compile(r"(?<![A-Z])[.!?]\s+(?=[^a-z])|[。！？\n]")
# An edit is tried on the sentences around it, so that time grows with the faults and not with the text.
_BEFORE, _AFTER = 600, 400


class Fixed(NamedTuple):
    text: str
    edits: list[Edit]
    """With their places in the original text."""
    verdict: Verdict
    """On the new text, which may still have faults."""


class _Gain(NamedTuple):
    mended: int
    """How many faults an edit turns into supported claims."""
    freshness: int
    """Below zero if it makes the text say a figure twice."""


_NO_GAIN = _Gain(0, 0)


def fix(text: str, checker: Checker, evidence: Evidence) -> Fixed:
    verdict = checker.check(text, evidence)
    if len(faults := _faults(verdict)) > MAX_FAULTS:
        raise DataError(f"The text has {len(faults):,} faults. At most {MAX_FAULTS:,} can be fixed at once.")
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text)), len(text) + 1]

    def sentence_at(place: int) -> range:
        after = bisect_right(starts, min(max(place, 0), len(text)))
        return range(starts[after - 1], starts[after])

    edits: list[Edit] = []
    # Directions first, since one that is wrong makes its figure look wrong too.
    for fault in sorted(faults, key=lambda f: (sentence_at(f.start).start, f.reason != "wrong_direction")):
        sentence = sentence_at(fault.start)
        near = range(sentence_at(fault.start - _BEFORE).start, sentence_at(fault.end + _AFTER).stop)
        made = [edit for edit in edits if edit.start in near]
        if not any(edit.start < fault.end and fault.start < edit.end for edit in made):
            edits += _Trial(text, near, made, checker, evidence).mend(fault, sentence, verdict)
    edits.sort(key=lambda edit: edit.start)
    fixed = apply(text, edits)
    return Fixed(fixed, edits, checker.check(fixed, evidence) if edits else verdict)


def _faults(verdict: Verdict) -> list[Claim]:
    return [claim for claim in verdict.claims if claim.verdict != "supported"]


def _is_far_out(said: str, edit: Edit) -> bool:
    """It is a figure, and more is wrong with it than its scale, one digit or the order of two."""
    old, new = (re.sub(r"\D", "", text) for text in (said, edit.replacement))
    slip = old.strip("0") == new.strip("0") and edit.reason != "wrong_unit"
    # A small count that is nearly right will be someone else's by chance.
    slip = slip or (0 < len(old) < 3 and 0 < len(new) < 3 and abs(int(old) - int(new)) <= _NEAR)
    return bool(old and new) and not slip and (len(old) != len(new) or OSA.distance(old, new) != 1)


class _Trial:
    """A stretch of the text, with the edits made to it so far."""

    def __init__(
        self, text: str, near: range, made: list[Edit], checker: Checker, evidence: Evidence
    ) -> None:
        self._text, self._near, self._made, self._checker, self._evidence = (
            text,
            near,
            made,
            checker,
            evidence,
        )
        self._before = self._check([])

    def mend(self, fault: Claim, sentence: range, verdict: Verdict) -> list[Edit]:
        """A name, a measure or a period changes only if it alone gains more than the claim's own words do.

        It may also gain as much, if the figure is too far out to be a slip of the pen.
        """
        if not (fault_now := self._still(fault)):
            return []
        executor = self._checker.executor(self._evidence)
        own = [(self._gain(edit), edit) for edit in in_place(self._text, fault_now, executor)]
        gain, edit = max(own, key=lambda pair: pair[0].mended, default=(_NO_GAIN, None))
        far_out = edit is not None and _is_far_out(self._text[edit.start : edit.end], edit)
        if far_out or gain < _Gain(len(_faults(self._before)), 0):
            others = {
                apply(self._text, [other], sentence.start, sentence.stop): other
                for other in renamings(self._text, sentence, verdict, executor)
            }
            gains = [(self._gain(other), other) for other in others.values()]
            most = max((found for found, _ in gains), default=_NO_GAIN)
            best = [other for found, other in gains if found == most]
            # What the data lacks may still be true, and one figure may fit something else by chance.
            convincing = most.mended > (fault_now.reason == "no_evidence")
            # A figure that suits another period is more likely stale than misdated.
            as_good = far_out and most == gain and all(other.reason != "wrong_period" for other in best)
            if (most > gain or as_good) and len(best) == 1 and convincing:
                return best
        return [edit] if edit and gain.mended else []

    def _still(self, fault: Claim) -> Claim | None:
        """The fault as it now stands, unless an earlier edit has mended it."""
        moved = sum(len(e.replacement) - (e.end - e.start) for e in self._made if e.start < fault.start)
        place = fault.start + moved - self._near.start
        found = next((claim for claim in _faults(self._before) if claim.start == place), None)
        return found and found.model_copy(update={"start": fault.start, "end": fault.end})

    def _gain(self, edit: Edit) -> _Gain:
        """Hiding a fault from the checker gains nothing."""
        if any(edit.start < made.end and made.start < edit.end for made in self._made):
            return _NO_GAIN
        before, after = self._before, self._check([edit])
        mended = len(_faults(before)) - len(_faults(after))
        supported = len(after.claims) - len(before.claims) + mended
        if min(mended, supported) <= 0 or len(after.unread) > len(before.unread):
            return _NO_GAIN
        return _Gain(mended, min(0, self._repeats(before, []) - self._repeats(after, [edit])))

    def _repeats(self, verdict: Verdict, edits: list[Edit]) -> int:
        """Of figures that are borne out. A headline is meant to say what the body does."""
        text = self._stretch(edits)
        body = 0 if self._near.start else text.find("\n")
        told = (c for c in verdict.claims if c.verdict == "supported" and c.start > body)
        forms = [c.proof.form for c in told if c.proof and any(map(str.isdigit, text[c.start : c.end]))]
        return len(forms) - len(set(forms))

    def _check(self, edits: list[Edit]) -> Verdict:
        return self._checker.check(self._stretch(edits), self._evidence)

    def _stretch(self, edits: list[Edit]) -> str:
        return apply(self._text, [*self._made, *edits], self._near.start, self._near.stop)
