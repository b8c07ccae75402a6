"""Learns each part of a style, and tries it on the reports that were held out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from jobs.settings import Settings
from jobs.stages.word import writer_for
from jobs.store import phrasebook
from jobs.store.checkers import checker_for, stored_peers
from jobs.store.database import Database
from jobs.store.reading import edited_reports
from nlg.learn.comparing import Comparison, compare, plans_of, shapes_of, texts_of
from nlg.learn.examples import Example
from nlg.learn.pairs import Pair, Pairs, pairs_of
from nlg.learn.parts import PATTERN, WEIGHTS, Learned, seal
from nlg.learn.patterns import pattern_of
from nlg.learn.planning import Planner
from nlg.learn.wording import TunedAdoption, Usage, edited, words_of
from nlg.write.adopt import Adoption
from nlg.write.budget import spend
from nlg.write.local import DEFAULT_MODEL, LocalWriter
from nlg.write.neighbours import STOPS
from nlg.write.writer import Adapter
from schemas.base import Language
from schemas.report import Plan, Wording
from schemas.style import Part

ENCODERS = {"en": "distilbert/distilroberta-base", "zh": "google-bert/bert-base-multilingual-cased"}
_FEWEST_PAIRS, _FEWEST_CHANGES, _MOST_EDITS = 20, 5, 500
# Each model sees about so many examples, over at most `_MOST_PASSES`.
_SEEN, _MOST_PASSES = 1200, 6
_SAMPLES = 192


class Bases(NamedTuple):
    """The pretrained models to start from, if not the defaults."""

    writer: str | None
    editor: str | None


class TooFew(Exception):
    """A part cannot be learned, for the reason given."""


@dataclass
class Learner:
    definition: str
    language: Language
    settings: Settings
    folder: Path
    taught: list[Example]
    held_out: list[Example]
    bases: Bases
    more_pairs: Sequence[Pair] = ()
    planner: Planner = field(default_factory=Planner)
    """The plans that wordings are compared on: the selector's, once it has won."""

    def selector(self) -> tuple[Learned, Comparison | None]:
        from nlg.learn.selecting import train_selector

        selector = train_selector([(example.records, example.facts) for example in self.taught])
        learned = self._stored("selector", WEIGHTS, selector.to_bytes())
        comparison = self._against_the_planner("selection and order", learned)
        if comparison and comparison.wins:
            self.planner = Planner.of({"selector": learned})
        return learned, comparison

    def like(self) -> tuple[Learned, Comparison | None]:
        """The reference is the report of which the checker reads the most whole sentences."""
        reference = max(self.taught, key=lambda one: sum(written.sound for written in one.sentences))
        if not any(written.sound for written in reference.sentences):
            raise TooFew(
                f"no sentence passes the gate. To see why: tieout check {reference.name} --table ..."
            )
        learned = self._stored("like", PATTERN, pattern_of(reference).model_dump_json(indent=1).encode())
        return learned, self._against_the_planner("BLEU", learned)

    def writer(self) -> tuple[Learned, Comparison | None]:
        from nlg.learn.adapter import tune

        pairs = [pair for found in self._pairs for pair in found.wordings]
        _require(len(pairs), _FEWEST_PAIRS, "sentences pass the gate and say just what some draft says")
        base, folder = self.bases.writer or DEFAULT_MODEL, self.folder / "writer"
        tune(pairs, base, folder, _passes(pairs))
        learned = seal(folder, "writer", self.language, base, (wording for _, wording in pairs))
        checker, plans = self.held_out[0].checker, plans_of(self.held_out, self.planner)
        usual = writer_for(self.settings)
        default = (
            self._worded(plans, Adoption(usual, checker))
            if usual.model()
            else texts_of(self.held_out, plans, {})
        )
        # In this process, since a server would have to be restarted to load it.
        tuned = LocalWriter(base, Adapter(learned.card.name, base, folder))
        worded = self._worded(plans, TunedAdoption(tuned, checker, Usage.of(learned.card)))
        return learned, compare("BLEU", self.held_out, default, worded)

    def editor(self) -> tuple[Learned, Comparison | None]:
        from nlg.learn.editor import Editor

        database = Database.open(self.settings)
        by_analysts = (
            Example(
                r.id,
                r.text.replace("\n\n", "\n"),
                r.evidence,
                checker_for(database, r),
                stored_peers(database, r.legend),
            )
            for r in edited_reports(database, self.definition, self.language, _MOST_EDITS)
        )
        found = [*self._pairs, *map(pairs_of, by_analysts)]
        pairs = [*(pair for some in found for pair in some.edits), *self.more_pairs]
        changes = sum(_stops(source) != _stops(target) for source, target in pairs)
        _require(changes, _FEWEST_CHANGES, "sentences are joined or split where a draft is not")
        drafts = {d.shape: d.template for plan in plans_of(self.taught, Planner()) for d in plan.drafts}
        pairs += [(drafts[shape], wording) for shape, wording in phrasebook.templates(database, drafts)]
        pairs += [pair for some in found for pair in some.wordings]
        folder, base = self.folder / "editor", self.bases.editor or ENCODERS[self.language]
        Editor.train([(words_of(a), words_of(b)) for a, b in pairs], base, _passes(pairs)).save(folder)
        house = (wording for some in found for _, wording in (*some.edits, *some.wordings))
        learned = seal(folder, "editor", self.language, base, house)
        plans = plans_of(self.held_out, self.planner)
        shapes = shapes_of(self.held_out, plans, for_editor=True)
        wordings = edited(shapes, folder, self.held_out[0].checker, Usage.of(learned.card))
        book = {
            shape.draft.shape: [Wording(shape=shape.draft.shape, template=wording, model="")]
            for shape, wording in zip(shapes, wordings, strict=True)
            if wording
        }
        return learned, compare(
            "BLEU", self.held_out, *(texts_of(self.held_out, plans, b) for b in ({}, book))
        )

    @cached_property
    def _pairs(self) -> list[Pairs]:
        return list(map(pairs_of, self.taught))

    def _stored(self, part: Part, name: str, content: bytes) -> Learned:
        (self.folder / part).mkdir(parents=True)
        (self.folder / part / name).write_bytes(content)
        return seal(self.folder / part, part, self.language)

    def _against_the_planner(self, measure: str, learned: Learned) -> Comparison | None:
        planners = (Planner(), Planner.of({learned.card.part: learned}))
        texts = (texts_of(self.held_out, plans_of(self.held_out, planner), {}) for planner in planners)
        return compare(measure, self.held_out, *texts) if self.held_out else None

    def _worded(self, plans: list[Plan], adoption: Adoption) -> list[str]:
        book: dict[str, list[Wording]] = {}
        for results in spend(shapes_of(self.held_out, plans), adoption, _SAMPLES):
            for shape, templates in results:
                name = shape.draft.shape
                book.setdefault(name, []).extend(Wording(shape=name, template=t, model="") for t in templates)
        return texts_of(self.held_out, plans, book)


def _require(count: int, fewest: int, what: str) -> None:
    if count < fewest:
        raise TooFew(f"only {count} {what}, and it needs {fewest}.")


def _passes(pairs: Sequence[Pair]) -> int:
    return max(1, min(_MOST_PASSES, round(_SEEN / len(pairs))))


def _stops(text: str) -> int:
    return sum(word in STOPS for word in words_of(text))
