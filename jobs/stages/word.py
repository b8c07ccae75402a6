"""word: the model words the shapes that lack wordings, the most frequent first. One process, no Spark."""

from dataclasses import asdict

import pyarrow.dataset as ds

from jobs.run import Outcome, Run, RunPhrasebook
from jobs.settings import Settings
from jobs.store import phrasebook
from jobs.store.database import Database
from nlg.check.checker import Checker
from nlg.logic.peers import Peers
from nlg.write.adopt import Adoption, Shape
from nlg.write.budget import spend, wants_wordings
from nlg.write.local import LocalWriter
from nlg.write.vllm import VllmWriter
from nlg.write.writer import DraftWriter, Writer
from schemas.evidence import Evidence
from schemas.report import Plan, Wording


def writer_for(settings: Settings) -> Writer:
    if settings.writer_name == "vllm":
        key = settings.vllm_api_key.get_secret_value() if settings.vllm_api_key else None
        return VllmWriter(
            str(settings.vllm_url), settings.model, key, settings.vllm_concurrency, settings.vllm_timeout
        )
    return LocalWriter(settings.model) if settings.writer_name == "local" else DraftWriter()


def word(run: Run) -> Outcome:
    writer = writer_for(run.settings)
    rows = ds.dataset(run.path("shapes")).to_table(["shape", "passages"]).to_pylist()
    counts = {row["shape"]: row["passages"] for row in rows}
    model = writer.model() if counts else None
    if model is None:
        run.save("phrasebook", RunPhrasebook())
        return Outcome(counts=asdict(writer.tokens))

    database = Database.open(run.settings)
    budget = writer.budget if run.settings.word_budget is None else run.settings.word_budget
    adoption = Adoption(writer, Checker(run.legend, Peers(run.legend, run.populations.read)))
    shapes = _lacking(run, counts, phrasebook.entries(database, model, counts), budget)
    fresh: list[str] = []
    run.progress(0, budget)
    for results in spend(shapes, adoption, budget):
        wordings = [Wording(shape=s.draft.shape, template=t, model=model) for s, new in results for t in new]
        phrasebook.record(database, model, {shape.draft.shape: shape.tried for shape, _ in results}, wordings)
        fresh += [wording.id for wording in wordings]
        run.progress(adoption.outcomes["sampled"], budget)
    wordings = [w for entry in phrasebook.entries(database, model, counts).values() for w in entry.wordings]
    run.save("phrasebook", RunPhrasebook(wordings=wordings, fresh=fresh))
    return Outcome(counts={**asdict(writer.tokens), **adoption.outcomes})


def _lacking(
    run: Run, counts: dict[str, int], entries: dict[str, phrasebook.Entry], most: int
) -> list[Shape]:
    wanting = [
        name
        for name, entry in entries.items()
        if wants_wordings(counts[name], len(entry.wordings), entry.tried)
    ]
    chosen = sorted(wanting, key=lambda name: (-counts[name], name))[:most]
    shapes = []
    for row in (
        ds.dataset(run.path("shapes")).to_table(filter=ds.field("shape").isin(chosen or [""])).to_pylist()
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
