"""What executors run for each report. They reach neither the store nor the model."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from jobs.run import PopulationFiles
from nlg.check.checker import Checker
from nlg.logic.peers import Peers
from nlg.plan.figures import Skip
from nlg.plan.planner import plan_report, report_id
from nlg.write.assemble import Phrasebook, assemble
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.report import Plan

_TEXT = pa.string()
PLANS = pa.schema(
    [
        ("id", _TEXT),
        ("skipped", _TEXT),
        ("fingerprint", _TEXT),
        ("shapes", pa.list_(_TEXT)),
        ("plan", _TEXT),
        ("evidence", _TEXT),
    ]
)
REPORTS = pa.schema([("report", _TEXT), ("mismatched", pa.list_(_TEXT))])


def plan_batches(
    definition: str, legend: Legend, populations: PopulationFiles, batches: Iterable[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    peers = Peers(legend, populations.read)

    def planned(row: dict[str, Any]) -> dict[str, Any]:
        try:
            if row["problem"]:
                raise Skip(row["problem"])
            plan = plan_report(definition, legend, Evidence.model_validate_json(row["evidence"]), peers)
        except Skip as reason:
            return {"id": report_id(definition, legend, row["key"], row["label"]), "skipped": str(reason)}
        return {
            "id": plan.id,
            "fingerprint": plan.fingerprint,
            "shapes": [draft.shape for draft in plan.drafts],
            "plan": plan.model_dump_json(),
            "evidence": row["evidence"],
        }

    for batch in batches:
        yield pa.RecordBatch.from_pylist([planned(row) for row in batch.to_pylist()], PLANS)


def validate_batches(
    definition: str,
    legend: Legend,
    populations: PopulationFiles,
    phrasebook: Phrasebook,
    batches: Iterable[pa.RecordBatch],
) -> Iterator[pa.RecordBatch]:
    checker = Checker(legend, Peers(legend, populations.read))

    def validated(row: dict[str, Any]) -> dict[str, Any]:
        plan, evidence = Plan.model_validate_json(row["plan"]), Evidence.model_validate_json(row["evidence"])
        assembled = assemble(plan, evidence, phrasebook, checker)
        report = assembled.report(definition, plan, evidence, legend)
        return {"report": report.model_dump_json(), "mismatched": assembled.mismatched}

    for batch in batches:
        yield pa.RecordBatch.from_pylist([validated(row) for row in batch.to_pylist()], REPORTS)
