"""Times Tieout against a prompt for each report, on the same vLLM server, and against plain Spark.

TIEOUT_DATA=... TIEOUT_VLLM_URL=... python -m benchmarks.speed [--json] [--concurrency N...] [--no-compose]
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import Any

import httpx

from benchmarks.prompting import prompt_each
from benchmarks.running import timed, timed_run
from jobs.run import Run
from jobs.settings import Settings, load_settings
from jobs.stages.word import writer_for
from jobs.store.checkers import checker_for
from jobs.store.database import Database
from jobs.store.reading import Search, published, stored_legend
from schemas.base import digest
from schemas.claim import Verdict
from schemas.report import Report

DEFINITION = Path(__file__).parents[1] / "examples" / "sec-quarterly.yaml"
COLD, WARM = "2016-Q2", "2016-Q3"
_FEWEST = 64
_COMPOSED = 64

Figures = dict[str, Any]


def _truthful(verdicts: list[Verdict]) -> Figures:
    return {
        "no_false_claim": fmean(all(c.verdict != "contradicted" for c in v.claims) for v in verdicts),
        "passes_gate": fmean(verdict.publishable for verdict in verdicts),
    }


def _reports(settings: Settings, period: str) -> list[Report]:
    """In an order that has nothing to do with their content."""
    versions = published(Database.open(settings), Search(period=period))
    return sorted((v.report for v in versions if not v.report.is_overview), key=lambda r: digest(r.id))


def tieout(settings: Settings, period: str, *options: str) -> Figures:
    summary = timed_run(DEFINITION, "--period", period, "--writer", "vllm", *options, home=settings.home)
    passages, made = summary["passages"], summary["published"] + summary["rejected"]
    wordings = Run.open(summary["folder"], settings).phrasebook().wordings
    verdicts = [report.verdict for report in _reports(settings, period)]
    return {
        **{name: summary[name] for name in ("published", "rejected", "skipped", "tokens")},
        "seconds": summary["wall"],
        "stages": summary["seconds"],
        "reports_per_second": summary["published"] / summary["wall"],
        "model_share": 1 - passages["draft"] / sum(passages.values()),
        "facts_per_report": fmean(len(verdict.claims) for verdict in verdicts),
        "shapes_worded": (shapes := len({wording.shape for wording in wordings})),
        "wordings_per_shape": len(wordings) / (shapes or 1),
        **{name: share * summary["published"] / made for name, share in _truthful(verdicts).items()},
    }


def baseline(settings: Settings, concurrencies: list[int]) -> Figures:
    """At its best concurrency. Each is tried on reports of its own, which the server has not cached."""
    database, reports, tries = Database.open(settings), _reports(settings, COLD), []
    legend, model = stored_legend(database, reports[0].legend), writer_for(settings).model() or ""
    key = settings.vllm_api_key
    with httpx.Client(
        base_url=str(settings.vllm_url).rstrip("/").removesuffix("/v1"),
        headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
        timeout=3600,
        limits=httpx.Limits(max_connections=None),
    ) as client:
        for at_once in concurrencies:
            count = max(_FEWEST, at_once)
            some, reports = reports[:count], reports[count:]
            done = prompt_each(client, model, some, legend, at_once)
            checker = checker_for(database, some[0])
            tries.append(
                {
                    "model": model,
                    "concurrency": at_once,
                    "reports_timed": count,
                    "seconds_timed": done.seconds,
                    "reports_per_second": count / done.seconds,
                    "tokens_per_report": {
                        "prompt": done.prompt_tokens / count,
                        "completion": done.completion_tokens / count,
                    },
                    **_truthful(
                        [checker.check(t, r.evidence) for t, r in zip(done.texts, some, strict=True)]
                    ),
                }
            )
    rates = {str(one["concurrency"]): one["reports_per_second"] for one in tries}
    return max(tries, key=lambda one: one["reports_per_second"]) | {"tried": rates}


def composing(settings: Settings, warm: Figures) -> Figures:
    """The model's time is that of a few reports. The other stages' is that of the whole warm run."""
    subjects = [f"--subject={report.evidence.key}" for report in _reports(settings, COLD)[-_COMPOSED:]]
    few = tieout(
        settings.model_copy(update={"home": settings.home / "composed"}), COLD, "--compose", *subjects
    )
    rest = (warm["seconds"] - warm["stages"]["word"]) / warm["published"]
    return few | {"reports_per_second": 1 / (few["stages"]["word"] / few["published"] + rest)}


def measure(settings: Settings, concurrencies: list[int], compose: bool) -> Figures:
    cold, warm = tieout(settings, COLD), tieout(settings, WARM)
    stored = (settings.home / "store.db").stat().st_size / (cold["published"] + warm["published"])
    source = Path(os.environ["TIEOUT_DATA"]) / "tables" / "sec_quarterly"
    floor, _ = timed(
        "benchmarks.floor", source, *WARM.split("-"), settings.home / "floor", home=settings.home
    )
    plain = baseline(settings, concurrencies)
    rate = plain["reports_per_second"]
    figures = {
        "cold_ratio": cold["reports_per_second"] / rate,
        "warm_ratio": warm["reports_per_second"] / rate,
        "floor_ratio": warm["seconds"] / floor,
        "model_share": min(cold["model_share"], warm["model_share"]),
        "floor_seconds": floor,
        "store_bytes_per_report": stored,
        "cold": cold,
        "warm": warm,
        "baseline": plain | {"seconds_extrapolated": cold["published"] / rate},
    }
    if compose:
        composed = composing(settings, warm)
        ratio, passing = composed["reports_per_second"] / rate, plain["passes_gate"]
        figures |= {
            "compose": composed,
            "compose_ratio": ratio,
            # Null if none of the baseline's reports passes.
            "compose_ratio_per_passing_report": ratio / passing if passing else None,
        }
    return figures


def show(figures: Figures, indent: str = "") -> None:
    for name, found in figures.items():
        if isinstance(found, dict):
            print(f"{indent}{name}")
            show(found, f"{indent}  ")
        else:
            print(f"{indent + name:<36}{f'{found:,.2f}' if isinstance(found, float) else found}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--concurrency", type=int, nargs="+", default=[64, 128], help="for the baseline")
    parser.add_argument("--compose", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    if not (os.environ.get("TIEOUT_DATA") and os.environ.get("TIEOUT_VLLM_URL")):
        sys.exit("Set TIEOUT_DATA and TIEOUT_VLLM_URL. docs/performance.md says how.")
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings(home=Path(home), writer="vllm").model_copy(update={"store": None})
        figures = measure(settings, arguments.concurrency, arguments.compose)
    if arguments.json:
        print(json.dumps(figures))
    else:
        show(figures)
        print("The baseline's time, and composing's, are extrapolated from the reports that were timed.")


if __name__ == "__main__":
    main()
