"""What executors run for each report. They reach neither the store nor the model."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import pyarrow as pa

from jobs.collecting import collect_seldom
from jobs.run import PopulationFiles
from nlg.check.checker import Checker
from nlg.learn.planning import Planner
from nlg.logic.executor import Executor
from nlg.logic.peers import Peers
from nlg.plan.figures import Skip
from nlg.plan.planner import plan_report, report_id
from nlg.write.assemble import Phrasebook, assemble
from nlg.write.compose.edit import edit
from nlg.write.neighbours import editable_shapes
from schemas.base import digest
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.report import Composition, Plan

_TEXT = pa.string()
PLANS = pa.schema(
    [
        ("id", _TEXT),
        ("language", _TEXT),
        ("skipped", _TEXT),
        ("fingerprint", _TEXT),
        ("shapes", pa.list_(_TEXT)),
        ("editable", pa.list_(_TEXT)),
        ("styled", pa.bool_()),
        ("plan", _TEXT),
        ("evidence", _TEXT),
    ]
)
_COUNTS = pa.map_(_TEXT, pa.int64())
REPORTS = pa.schema(
    [("report", _TEXT), ("mismatched", pa.list_(_TEXT)), ("sentences", _COUNTS), ("faults", _COUNTS)]
)


def plan_batches(
    definition: str,
    legends: Mapping[str, Legend],
    composed: Collection[str],
    planner: Planner,
    edited: Collection[str],
    populations: PopulationFiles,
    batches: Iterable[pa.RecordBatch],
) -> Iterator[pa.RecordBatch]:
    collect_seldom()
    peers = {language: Peers(legend, populations.read) for language, legend in legends.items()}
    checker_of = cache(lambda language: Checker(legends[language], peers[language]))

    def planned(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
        evidence = None if row["problem"] else Evidence.model_validate_json(row["evidence"])
        for language, legend in legends.items():
            try:
                if evidence is None:
                    raise Skip(row["problem"])
                applies = planner.applies(language, evidence)
                styled = (
                    planner.plan(definition, checker_of(language), evidence, peers[language])
                    if applies
                    else None
                )
                plan = styled or plan_report(definition, legend, evidence, peers[language])
            except Skip as reason:
                yield {"id": report_id(definition, legend, row["key"], row["label"]), "skipped": str(reason)}
                continue
            if language in composed:
                # Composing shapes the content, so turning it on or off makes a new version.
                # A composed sentence may also rest on a figure that the plan leaves out.
                figures = sorted(f"{key}={value}" for key, value in evidence.base_figures.items())
                plan = plan.model_copy(update={"fingerprint": digest(plan.fingerprint, "composed", *figures)})
            yield {
                "id": plan.id,
                "language": language,
                "fingerprint": plan.fingerprint,
                # A draft that offers no words is one that no model may rewrite.
                "shapes": [draft.shape for draft in plan.drafts if draft.words],
                "editable": editable_shapes(plan.drafts) if language in edited else [],
                "styled": bool(styled) if applies else None,
                "plan": plan.model_dump_json(),
                "evidence": row["evidence"],
            }

    for batch in batches:
        yield pa.RecordBatch.from_pylist([plan for row in batch.to_pylist() for plan in planned(row)], PLANS)


def validate_batches(
    definition: str,
    legends: Mapping[str, Legend],
    populations: PopulationFiles,
    phrasebook: Phrasebook,
    batches: Iterable[pa.RecordBatch],
) -> Iterator[pa.RecordBatch]:
    collect_seldom()
    peers = {language: Peers(legend, populations.read) for language, legend in legends.items()}
    checkers = {language: Checker(legend, peers[language]) for language, legend in legends.items()}

    def validated(row: dict[str, Any]) -> dict[str, Any]:
        plan, evidence = Plan.model_validate_json(row["plan"]), Evidence.model_validate_json(row["evidence"])
        checker, counts = checkers[row["language"]], {}
        if row.get("reply") is None:
            assembled = assemble(plan, evidence, phrasebook, checker)
        else:
            executor = Executor(checker.legend, evidence, peers[row["language"]])
            edited = edit(plan, Composition(model=row["model"], reply=row["reply"]), checker, executor)
            assembled, counts = edited.assembled, {"sentences": edited.counts(), "faults": edited.faults()}
        report = assembled.report(definition, plan, evidence, checker.legend)
        return {"report": report.model_dump_json(), "mismatched": assembled.mismatched, **counts}

    for batch in batches:
        yield pa.RecordBatch.from_pylist([validated(row) for row in batch.to_pylist()], REPORTS)
