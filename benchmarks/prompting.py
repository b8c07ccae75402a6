"""The baseline: a prompt for each report, with its table in and its narrative out."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import httpx

from schemas.calendar import NOW
from schemas.legend import Legend
from schemas.report import Report

# The same for every report, so that the server's prefix cache can serve it.
_INSTRUCTION = (
    "You write short reports on company results. From the table, write a headline, then a few sentences "
    "on what changed from a year earlier. Use only the table's figures. Mention any risk flags."
)


class Prompted(NamedTuple):
    texts: list[str]
    seconds: float
    prompt_tokens: int
    completion_tokens: int


def table_of(report: Report, legend: Legend) -> str:
    """The report's base figures, in millions, and its raised flags."""
    evidence = report.evidence
    values = {(cell.what, cell.when): f"{cell.value / 10**6:.1f}" for cell in evidence.cells}
    rows = [
        ",".join([legend.measures[name].label, *(values.get((name, when), "") for when in (NOW, "year_ago"))])
        for name in dict.fromkeys(cell.what for cell in evidence.cells)
    ]
    heading = [f"{report.subject}, {evidence.period.label}", "$ million,now,year ago"]
    return "\n".join([*heading, *rows, *(f"flag: {name}" for name in report.raised_flags)])


def prompt_each(
    client: httpx.Client, model: str, reports: list[Report], legend: Legend, at_once: int
) -> Prompted:
    """Each reply is held to the length, in tokens, of Tieout's report on the same subject."""

    def post(path: str, **body: Any) -> Any:
        return client.post(path, json={"model": model, **body}).raise_for_status().json()

    def ask(report: Report, length: int) -> Any:
        messages = [
            {"role": "system", "content": _INSTRUCTION},
            {"role": "user", "content": table_of(report, legend)},
        ]
        return post(
            "/v1/chat/completions",
            messages=messages,
            min_tokens=length,
            max_tokens=length,
            temperature=0,
            chat_template_kwargs={"enable_thinking": False},
        )

    lengths = [post("/tokenize", prompt=report.text)["count"] for report in reports]
    started = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        replies = list(pool.map(ask, reports, lengths))
    return Prompted(
        # A last sentence that the limit cut short is not held against it.
        [
            re.sub(r"(?s)(.*(?:[.!?]\s|\n)).*", r"\1", reply["choices"][0]["message"]["content"] + " ")
            for reply in replies
        ],
        time.perf_counter() - started,
        *(sum(reply["usage"][f"{kind}_tokens"] for reply in replies) for kind in ("prompt", "completion")),
    )
