"""Edits a composition: each sentence stands, is repaired, or gives way to its passage."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nlg.check.checker import Checker
from nlg.fix.edits import apply
from nlg.languages.interface import SLOT
from nlg.logic.executor import Executor
from nlg.write.adopt import near_copy
from nlg.write.assemble import Assembled, fill, reads_back
from nlg.write.compose.outline import Outline
from nlg.write.compose.repair import Fault, edits
from nlg.write.compose.sentences import Reader, first_fault, split
from nlg.write.prompt import prompt_of
from schemas.claim import Verdict
from schemas.report import DRAFT, HEADLINE, Composition, Passage, Plan, lay_out

_MOST_EDITS = 2


@dataclass
class Sentence:
    """One that the model wrote, and what became of it."""

    written: str
    template: str
    fate: Literal["survived", "repaired", "replaced"] = "survived"
    fault: str | None = None
    """Why it was repaired or replaced."""
    copied: bool = False
    """It passed, but is a near copy of a draft."""


class Edited(NamedTuple):
    assembled: Assembled
    sentences: list[Sentence]
    restored: int
    """How many planned passages came back."""

    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter(sentence.fate for sentence in self.sentences)
        copied = sum(sentence.copied for sentence in self.sentences)
        return Counter(
            {"written": len(self.sentences), **counts, "copied": copied, "restored": self.restored}
        )

    def faults(self) -> Counter[str]:
        return Counter(sentence.fault for sentence in self.sentences if sentence.fault)


@dataclass(eq=False)
class _Piece:
    """A stretch of the text: the model's sentence, or the number of a draft that came back."""

    paragraph: int
    text: str
    source: Sentence | int
    said: list[str] = field(default_factory=list)
    """The forms that the checker last read in it."""


def edit(plan: Plan, composition: Composition, checker: Checker, executor: Executor) -> Edited:
    """The verdict is on the final text, as for any other report."""
    return _Editor(plan, composition, checker, executor).edited()


class _Editor:
    def __init__(self, plan: Plan, composition: Composition, checker: Checker, executor: Executor) -> None:
        self._model, self._checker, self._evidence = composition.model, checker, executor.evidence
        self._outline = Outline(plan, checker.legend)
        self._reader = Reader(self._outline, executor)
        self._drafts = plan.drafts
        body = [fact for draft in plan.drafts if draft.paragraph != HEADLINE for fact in draft.facts]
        self._planned = Counter(fact.form for fact in body)
        self._figures = {fact.form for fact in body if fact.value != str(True)}
        self._sentences: list[Sentence] = []
        self._pieces: list[_Piece] = []
        for paragraph, template in split(composition.reply, checker.legend.language):
            self._sentences.append(Sentence(template, template))
            self._pieces.append(_Piece(paragraph, self._reader.fill(template), self._sentences[-1]))

    def edited(self) -> Edited:
        # A change can alter how later sentences are read, so the whole is read again after each.
        while True:
            text, spans, verdict = self._read(self._pieces)
            for piece, span in zip(self._pieces, spans, strict=True):
                piece.said = [c.proof.form for c in verdict.claims if c.start in span and c.proof]
            if not (self._mend(text, spans, verdict) or self._restore() or self._drop_repeat()):
                break
        self._settle_copies()
        verdict = self._read(self._pieces)[2]
        if not verdict.publishable:
            for piece in [piece for piece in self._pieces if isinstance(piece.source, Sentence)]:
                self._replace(piece, "report_failed")
            self._pieces = [self._passage(i, draft.paragraph) for i, draft in enumerate(self._drafts)]
            verdict = self._read(self._pieces)[2]
        restored = sum(isinstance(piece.source, int) for piece in self._pieces)
        return Edited(Assembled(self._passages(), verdict, []), self._sentences, restored)

    def _read(self, pieces: list[_Piece]) -> tuple[str, list[range], Verdict]:
        text, spans = lay_out(Passage(paragraph=piece.paragraph, text=piece.text) for piece in pieces)
        return text, spans, self._checker.check(text, self._evidence)

    def _mend(self, text: str, spans: list[range], verdict: Verdict) -> bool:
        """Deals with the first piece that fails, if there is one."""
        last_written = None
        for piece, span in zip(self._pieces, spans, strict=True):
            if isinstance(source := piece.source, int):
                if last_written and not reads_back(self._drafts[source], span, verdict):
                    self._replace(last_written, "misleads_next")
                    return True
            elif fault := self._flaw(piece, source.template) or first_fault(text, span, verdict):
                # One repair for each, or two sentences could go on mending each other.
                mended = source.fate == "survived" and self._repair(
                    piece, source.template, fault, _MOST_EDITS
                )
                if mended:
                    source.template, source.fate, source.fault = mended, "repaired", fault.reason
                    piece.text = self._reader.fill(mended)
                else:
                    self._replace(piece, fault.reason)
                return True
            else:
                last_written = piece
        return False

    def _flaw(self, piece: _Piece, template: str) -> Fault | None:
        headline = piece.paragraph == HEADLINE
        if flaw := self._reader.flaw(template, headline):
            return flaw
        # A headline is read alone, in a list, so it must say whom it is about.
        names = set(SLOT.findall(self._outline.templates[0])) - self._outline.figures.keys()
        return Fault("incomplete") if headline and not names <= set(SLOT.findall(template)) else None

    def _repair(self, piece: _Piece, template: str, fault: Fault, most: int) -> str | None:
        before, failed = self._pieces[: self._pieces.index(piece)], []
        for edited in (apply(template, [edit]) for edit in edits(template, fault, self._outline)):
            left = self._flaw(piece, edited)
            if left is None:
                trial = _Piece(piece.paragraph, self._reader.fill(edited), piece.source)
                text, spans, verdict = self._read([*before, trial])
                left = first_fault(text, spans[-1], verdict)
            if left is None:
                return edited
            failed.append((edited, left))
        further = (self._repair(piece, edited, left, most - 1) for edited, left in failed if most > 1)
        return next(filter(None, further), None)

    def _replace(self, piece: _Piece, reason: str) -> None:
        """Takes a sentence out. Its facts are then missing, which brings their passages back."""
        assert isinstance(piece.source, Sentence)
        piece.source.fate, piece.source.fault = "replaced", piece.source.fault or reason
        piece.source.copied = False
        self._pieces.remove(piece)

    def _restore(self) -> bool:
        """Brings back the first passage that has a fact which the text leaves out."""
        back = {piece.source for piece in self._pieces if isinstance(piece.source, int)}
        for i, draft in enumerate(self._drafts):
            headline = draft.paragraph == HEADLINE
            alike = [piece for piece in self._pieces if (piece.paragraph == HEADLINE) == headline]
            said = {form for piece in alike for form in piece.said}
            if i in back or (alike and said >= {fact.form for fact in draft.facts}):
                continue
            if headline:
                for piece in alike:
                    self._replace(piece, "incomplete")
                self._pieces.insert(0, self._passage(i, HEADLINE))
            else:
                self._insert(i)
            return True
        return False

    def _insert(self, draft: int) -> None:
        """After whatever tells the nearest earlier passage, since a draft is worded to follow that."""
        told = [self._tells(piece) for piece in self._pieces]
        earlier = [
            (max(t for t in some if t < draft), at)
            for at, some in enumerate(told)
            if min(some, default=draft) < draft
        ]
        follows, at = max(earlier, default=(0, 0))
        planned, paragraph = self._drafts[draft].paragraph, self._pieces[at].paragraph
        if self._drafts[follows].paragraph != planned:
            after = self._pieces[at + 1 : at + 2]
            shared = after and (
                after[0].paragraph == paragraph
                or any(self._drafts[t].paragraph == planned for t in told[at + 1])
            )
            # Negative, so that a paragraph of its own is none of the model's.
            paragraph = after[0].paragraph if shared else -planned
        self._pieces.insert(at + 1, self._passage(draft, paragraph))

    def _tells(self, piece: _Piece) -> list[int]:
        """The passages whose own facts a piece states."""
        if isinstance(piece.source, int) or piece.paragraph == HEADLINE:
            return [piece.source if isinstance(piece.source, int) else 0]
        own = {form for form in piece.said if self._planned[form] == 1}
        return [
            i
            for i, draft in enumerate(self._drafts)
            if draft.paragraph != HEADLINE and any(fact.form in own for fact in draft.facts)
        ]

    def _drop_repeat(self) -> bool:
        """Takes out the first sentence that says a figure again, or nothing new."""
        body = [piece for piece in self._pieces if piece.paragraph != HEADLINE]
        restored = Counter(form for piece in body if isinstance(piece.source, int) for form in piece.said)
        said = restored.copy()
        for piece in (piece for piece in body if isinstance(piece.source, Sentence)):
            stale = set(piece.said) <= said.keys()
            said.update(piece.said)
            again = {
                form for form in piece.said if form in self._figures and said[form] > self._planned[form]
            }
            if stale or again:
                self._replace(piece, "incomplete" if again & restored.keys() else "repeats")
                return True
        return False

    def _passage(self, draft: int, paragraph: int) -> _Piece:
        return _Piece(paragraph, fill(self._drafts[draft], self._checker.legend).text, draft)

    def _settle_copies(self) -> None:
        """A near copy counts as its draft. Words that it adds are kept, and any other change is undone."""
        script = prompt_of(self._checker.legend.language).script
        for piece in self._pieces:
            if not isinstance(own := piece.source, Sentence):
                continue
            for i in self._tells(piece):
                template, known = self._outline.templates[i], self._drafts[i].words
                if near_copy(own.template, template, script, known):
                    words = iter(script.words(own.template, known))
                    only_adds = all(word in words for word in script.words(template, known))
                    own.copied = only_adds or self._revert(piece, i)
                    break

    def _revert(self, piece: _Piece, draft: int) -> bool:
        """Puts the draft in a sentence's place, if the report then reads just the same."""

        def reading() -> Counter[tuple[str, str]]:
            claims = self._read(self._pieces)[2].claims
            return Counter((claim.verdict, claim.proof.form if claim.proof else "") for claim in claims)

        before, written = reading(), piece.text
        piece.text = self._passage(draft, piece.paragraph).text
        if reading() != before:
            piece.text = written
        return piece.text != written

    def _passages(self) -> list[Passage]:
        passages, paragraph = [], HEADLINE
        for before, piece in zip([self._pieces[0], *self._pieces], self._pieces, strict=False):
            paragraph += piece.paragraph != before.paragraph
            own = isinstance(piece.source, Sentence) and not piece.source.copied
            passages.append(
                Passage(paragraph=paragraph, text=piece.text, worded_by=self._model if own else DRAFT)
            )
        return passages
