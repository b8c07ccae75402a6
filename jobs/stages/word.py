"""word: the model words the shapes that lack wordings, the most frequent first. One process, no Spark."""

from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, replace
from heapq import nlargest

import pyarrow.dataset as ds

from jobs.parquet import dataset
from jobs.run import Outcome, Run, RunPhrasebook
from jobs.settings import Settings
from jobs.stages.compose import compose
from jobs.store import phrasebook
from jobs.store.database import Database
from nlg.check.checker import Checker
from nlg.learn.parts import Learned, parts_of
from nlg.learn.wording import TunedAdoption, Usage, edited
from nlg.logic.peers import Peers
from nlg.write.adopt import Adoption, Shape
from nlg.write.budget import WORTH_GOING_ON, WORTH_STARTING, promises, spend, worth
from nlg.write.local import LocalWriter
from nlg.write.neighbours import with_edited
from nlg.write.vllm import VllmWriter
from nlg.write.writer import Adapter, DraftWriter, Writer
from schemas.evidence import Evidence
from schemas.report import Plan, Wording

_MOST_EDITED = 2000
_NOT_COMPOSED = "Nothing was composed: TIEOUT_MODEL_LANGUAGES names none of the definition's languages."
_BROKEN = "Every reply of the model was cut off or ignored its grammar, so new passages keep their drafts."


def writer_for(settings: Settings, tuned: Learned | None = None) -> Writer:
    adapter = Adapter(tuned.card.name, tuned.card.base, tuned.folder) if tuned else None
    if settings.writer_name == "vllm":
        key = settings.vllm_api_key.get_secret_value() if settings.vllm_api_key else None
        served = VllmWriter(
            str(settings.vllm_url), settings.model, key, settings.vllm_concurrency, settings.vllm_timeout
        )
        if adapter:
            served.use(adapter)
        return served
    if settings.writer_name == "local":
        return LocalWriter(adapter.base if adapter else settings.model, adapter)
    return DraftWriter()


def word(run: Run) -> Outcome:
    usual = writer_for(run.settings)
    if run.manifest.composed:
        return compose(run, usual)

    parts = parts_of(run.manifest.loaded)
    writers = dict.fromkeys(run.settings.model_languages, usual)
    if tuned := parts.get("writer"):
        writers[tuned.card.language] = writer_for(run.settings, tuned)
    wanted = {
        language: (counts, model)
        for language, counts in _counts(run, "shapes").items()
        if language in writers and (model := writers[language].model())
    }
    budget = usual.budget if run.settings.word_budget is None else run.settings.word_budget
    # The budget is the whole run's, and what its earlier chunks paid for is this run's too.
    earlier = [part for part in run.parts()[: run.chunk] if part.has_finished("word")]
    budget = max(0, budget - sum(part.outcome("word").counts.get("sampled", 0) for part in earlier))
    work = _Work(
        run, list(dict.fromkeys(name for part in earlier for name in part.phrasebook().fresh)), budget
    )
    for done, (language, (counts, model)) in enumerate(sorted(wanted.items())):
        usage = Usage.of(tuned.card) if tuned and tuned.card.name == model else None
        share = (budget - work.outcomes["sampled"]) // (len(wanted) - done)
        work.sample(writers[language], model, language, counts, share, usage)
        work.gather(model, counts)
    if editor := parts.get("editor"):
        work.edit(editor)
    run.save("phrasebook", RunPhrasebook(wordings=work.wordings, fresh=work.fresh))
    tokens: Counter[str] = Counter()
    for writer in {usual, *writers.values()}:
        tokens.update(asdict(writer.tokens))
    notices = work.notices + [_NOT_COMPOSED] * run.settings.compose
    return Outcome(counts={**tokens, **work.outcomes}, notices=notices)


class _Work:
    def __init__(self, run: Run, fresh: list[str], budget: int) -> None:
        self._run, self._budget, self.fresh = run, budget, fresh
        self._database = Database.open(run.settings)
        self.wordings: list[Wording] = []
        self.outcomes: Counter[str] = Counter()
        self.notices: list[str] = []

    def sample(
        self,
        writer: Writer,
        model: str,
        language: str,
        counts: dict[str, int],
        share: int,
        usage: Usage | None,
    ) -> None:
        run, database = self._run, self._database
        # A budget that the user has set is there to be spent.
        passages = sum(counts.values()) if run.settings.word_budget is None else 0
        worths = _worths(counts, phrasebook.entries(database, model, counts))
        if not (share and promises(worths.values(), passages * WORTH_STARTING)):
            return
        checker = self._checker(language)
        adoption = TunedAdoption(writer, checker, usage) if usage else Adoption(writer, checker)
        run.progress(self.outcomes["sampled"], self._budget)
        with database.turn_at_the_model():
            # Read again, since the run before this one may have worded the same shapes.
            entries = phrasebook.entries(database, model, counts)
            worths = _worths(counts, entries)
            chosen = sorted(filter(worths.get, worths), key=lambda name: (-worths[name], name))[:share]
            for results in spend(
                _shapes(run, "shapes", chosen, entries), adoption, share, passages * WORTH_GOING_ON
            ):
                if _is_broken(adoption.outcomes):
                    # Not recorded, or the shapes would use up their tries and stay drafts for good.
                    self.notices.append(_BROKEN)
                    break
                self._record(model, results)
                run.progress(self.outcomes["sampled"] + adoption.outcomes["sampled"], self._budget)
        self.outcomes.update(adoption.outcomes)

    def edit(self, editor: Learned) -> None:
        """The editor always gives the same answer, so it sees a shape once."""
        card = editor.card
        counts = _counts(self._run, "editable").get(card.language, {})
        entries = phrasebook.entries(self._database, card.name, counts)
        new = nlargest(
            _MOST_EDITED, (name for name in counts if not entries[name].tried), key=counts.__getitem__
        )
        if shapes := _shapes(self._run, "editable", new, entries):
            wordings = edited(shapes, editor.folder, self._checker(card.language), Usage.of(card))
            for shape in shapes:
                shape.tried = 1
            self._record(
                card.name, [(s, [one] if one else []) for s, one in zip(shapes, wordings, strict=True)]
            )
        self.gather(card.name, counts)

    def gather(self, model: str, shapes: Collection[str]) -> None:
        entries = phrasebook.entries(self._database, model, shapes).values()
        self.wordings += [wording for entry in entries for wording in entry.wordings]

    def _checker(self, language: str) -> Checker:
        legend = self._run.legends[language]
        return Checker(legend, Peers(legend, self._run.populations.read))

    def _record(self, model: str, results: list[tuple[Shape, list[str]]]) -> None:
        new = [Wording(shape=s.draft.shape, template=t, model=model) for s, some in results for t in some]
        phrasebook.record(
            self._database, model, {shape.draft.shape: shape.tried for shape, _ in results}, new
        )
        self.fresh += [wording.id for wording in new]


def _counts(run: Run, table: str) -> dict[str, dict[str, int]]:
    """Of passages, by language and then by shape."""
    counts: dict[str, dict[str, int]] = {}
    for row in dataset(run.path(table)).to_table(["language", "shape", "passages"]).to_pylist():
        counts.setdefault(row["language"], {})[row["shape"]] = row["passages"]
    return counts


def _is_broken(outcomes: Counter[str]) -> bool:
    """No sample so far has both ended and kept to its grammar."""
    failed = outcomes["truncated"] + outcomes["malformed"]
    only_failures = (+outcomes).keys() <= {"sampled", "truncated", "malformed", "repeated"}
    return only_failures and bool(outcomes["malformed"] or failed == outcomes["sampled"])


def _worths(counts: dict[str, int], entries: dict[str, phrasebook.Entry]) -> dict[str, float]:
    return {name: worth(counts[name], len(entry.wordings), entry.tried) for name, entry in entries.items()}


def _shapes(run: Run, table: str, chosen: list[str], entries: dict[str, phrasebook.Entry]) -> list[Shape]:
    shapes = []
    for row in dataset(run.path(table)).to_table(filter=ds.field("shape").isin(chosen or [""])).to_pylist():
        name, entry = row["shape"], entries[row["shape"]]
        drafts = with_edited(Plan.model_validate_json(row["plan"]).drafts, {name})
        shape = Shape.within(drafts, name, Evidence.model_validate_json(row["evidence"]))
        adopted = [wording.template for wording in entry.wordings]
        seen = {*adopted, *entry.retired}
        shapes.append(replace(shape, passages=row["passages"], tried=entry.tried, adopted=adopted, seen=seen))
    return shapes
