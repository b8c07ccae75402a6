"""word: the model words the shapes that lack wordings, the most frequent first. One process, no Spark."""

from collections import Counter
from dataclasses import asdict

import pyarrow.dataset as ds

from jobs.parquet import dataset
from jobs.run import Outcome, Run, RunPhrasebook
from jobs.settings import Settings
from jobs.stages.compose import compose
from jobs.store import phrasebook
from jobs.store.database import Database
from nlg.check.checker import Checker
from nlg.logic.peers import Peers
from nlg.write.adopt import Adoption, Shape
from nlg.write.budget import WORTH_GOING_ON, WORTH_STARTING, promises, spend, worth
from nlg.write.local import LocalWriter
from nlg.write.vllm import VllmWriter
from nlg.write.writer import DraftWriter, Writer
from schemas.evidence import Evidence
from schemas.report import Plan, Wording

_NOT_COMPOSED = "Nothing was composed: TIEOUT_MODEL_LANGUAGES names none of the definition's languages."
_BROKEN = "Every reply of the model was cut off or ignored its grammar, so new passages keep their drafts."


def writer_for(settings: Settings) -> Writer:
    if settings.writer_name == "vllm":
        key = settings.vllm_api_key.get_secret_value() if settings.vllm_api_key else None
        return VllmWriter(
            str(settings.vllm_url), settings.model, key, settings.vllm_concurrency, settings.vllm_timeout
        )
    return LocalWriter(settings.model) if settings.writer_name == "local" else DraftWriter()


def word(run: Run) -> Outcome:
    writer = writer_for(run.settings)
    if run.manifest.composed:
        return compose(run, writer)

    wanted: dict[str, dict[str, int]] = {}
    for row in dataset(run.path("shapes")).to_table(["language", "shape", "passages"]).to_pylist():
        if row["language"] in run.settings.model_languages:
            wanted.setdefault(row["language"], {})[row["shape"]] = row["passages"]
    model = writer.model() if wanted else None
    if model is None:
        run.save("phrasebook", RunPhrasebook())
        return Outcome(counts=asdict(writer.tokens), notices=[_NOT_COMPOSED] if run.settings.compose else [])

    database = Database.open(run.settings)
    budget = writer.budget if run.settings.word_budget is None else run.settings.word_budget
    # The budget is the whole run's, and what its earlier chunks paid for is this run's too.
    earlier = [part for part in run.parts()[: run.chunk] if part.has_finished("word")]
    budget = max(0, budget - sum(part.outcome("word").counts.get("sampled", 0) for part in earlier))
    fresh = list(dict.fromkeys(name for part in earlier for name in part.phrasebook().fresh))
    outcomes: Counter[str] = Counter()
    notices = []
    run.progress(0, budget)
    for done, (language, counts) in enumerate(sorted(wanted.items())):
        legend, share = run.legends[language], (budget - outcomes["sampled"]) // (len(wanted) - done)
        # A budget that the user has set is there to be spent.
        passages = sum(counts.values()) if run.settings.word_budget is None else 0
        worths = _worths(counts, phrasebook.entries(database, model, counts))
        if not (share and promises(worths.values(), passages * WORTH_STARTING)):
            continue
        adoption = Adoption(writer, Checker(legend, Peers(legend, run.populations.read)))
        with database.turn_at_the_model():
            # Read again, since the run before this one may have worded the same shapes.
            shapes = _lacking(run, counts, phrasebook.entries(database, model, counts), share)
            for results in spend(shapes, adoption, share, passages * WORTH_GOING_ON):
                new = [
                    Wording(shape=s.draft.shape, template=t, model=model) for s, some in results for t in some
                ]
                if _is_broken(adoption.outcomes):
                    # Not recorded, or the shapes would use up their tries and stay drafts for good.
                    notices.append(_BROKEN)
                    break
                phrasebook.record(
                    database, model, {shape.draft.shape: shape.tried for shape, _ in results}, new
                )
                fresh += [wording.id for wording in new]
                run.progress(outcomes["sampled"] + adoption.outcomes["sampled"], budget)
        outcomes.update(adoption.outcomes)
    entries = phrasebook.entries(database, model, [shape for counts in wanted.values() for shape in counts])
    wordings = [wording for entry in entries.values() for wording in entry.wordings]
    run.save("phrasebook", RunPhrasebook(wordings=wordings, fresh=fresh))
    return Outcome(counts={**asdict(writer.tokens), **outcomes}, notices=notices)


def _is_broken(outcomes: Counter[str]) -> bool:
    """No sample so far has both ended and kept to its grammar."""
    failed = outcomes["truncated"] + outcomes["malformed"]
    only_failures = (+outcomes).keys() <= {"sampled", "truncated", "malformed", "repeated"}
    return only_failures and bool(outcomes["malformed"] or failed == outcomes["sampled"])


def _worths(counts: dict[str, int], entries: dict[str, phrasebook.Entry]) -> dict[str, float]:
    return {name: worth(counts[name], len(entry.wordings), entry.tried) for name, entry in entries.items()}


def _lacking(
    run: Run, counts: dict[str, int], entries: dict[str, phrasebook.Entry], most: int
) -> list[Shape]:
    worths = _worths(counts, entries)
    chosen = sorted(filter(worths.get, worths), key=lambda name: (-worths[name], name))[:most]
    shapes = []
    for row in (
        dataset(run.path("shapes")).to_table(filter=ds.field("shape").isin(chosen or [""])).to_pylist()
    ):
        drafts, entry = Plan.model_validate_json(row["plan"]).drafts, entries[row["shape"]]
        at = next(i for i, draft in enumerate(drafts) if draft.shape == row["shape"])
        adopted = [wording.template for wording in entry.wordings]
        shapes.append(
            Shape(
                draft=drafts[at],
                preceding=[draft for draft in drafts[:at] if draft.paragraph == drafts[at].paragraph],
                evidence=Evidence.model_validate_json(row["evidence"]),
                passages=row["passages"],
                tried=entry.tried,
                adopted=adopted,
                seen={*adopted, *entry.retired},
            )
        )
    return shapes
