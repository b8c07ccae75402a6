"""Finds the subject and period that each past report is about, by what the checker bears out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from heapq import heappush, heappushpop
from math import log

import pyarrow.dataset as ds

from jobs.parquet import dataset
from jobs.run import Run
from nlg.check.checker import Checker
from nlg.languages import reading_of
from nlg.learn.examples import Example
from nlg.logic.peers import Peers
from schemas.calendar import NOW
from schemas.evidence import OVERVIEW, Evidence
from schemas.legend import Legend

_TERM = re.compile(r"[\u3400-\u9fff]|[^\W\d_]+|(\d[\d,.]*)")
_YEAR = re.compile(r"(?<![\d.,$])(?:19|20)\d\d(?![\d%]|[.,]\d)")
_CANDIDATES = 12
_FEWEST_CLAIMS = 2
_LEAST_SUPPORTED = 0.6


def years_of(texts: Mapping[str, str]) -> tuple[int, int] | None:
    """The span of those that the reports name, if each names one. A file's name is trusted over its text."""
    found = [_YEAR.findall(name) or _YEAR.findall(text) for name, text in texts.items()]
    years = [int(year) for some in found for year in some]
    return (min(years), max(years)) if all(found) else None


def matched(texts: Mapping[str, str], run: Run, legend: Legend) -> tuple[list[Example], dict[str, str]]:
    """The examples, and why the other reports are none. The run has finished its measure stages."""
    readers = []
    for part in run.parts():
        peers = Peers(legend, part.populations.read)
        readers.append((Checker(legend, peers), peers))
    examples, left_out = [], {}
    for name, shortlist in _shortlists(texts, run, legend).items():
        tried = [
            Example(name, texts[name], Evidence.model_validate_json(body), *readers[chunk])
            for _, chunk, body in sorted(shortlist, reverse=True)
        ]
        best = max(
            tried, key=lambda one: _counts(one)["supported"] - _counts(one)["contradicted"], default=None
        )
        counts = _counts(best) if best else Counter()
        judged = counts["supported"] + counts["contradicted"]
        if not best or not judged:
            left_out[name] = (
                "says nothing that the tables could bear out. Are its measures in the definition?"
            )
        elif counts["supported"] < max(_FEWEST_CLAIMS, _LEAST_SUPPORTED * judged):
            nearest = f"{best.evidence.subject.name or best.evidence.key}, {best.evidence.period.label}"
            left_out[name] = (
                f"matches no table. The nearest, {nearest}, "
                f"bears out {counts['supported']} of its {judged} figures."
            )
        else:
            examples.append(best)
    return examples, left_out


def _counts(example: Example) -> Counter[str]:
    """Of claims with a number in them. Half of all verbs would fit any table."""
    claims = (c for c in example.verdict.claims if c.proof and not c.proof.form.startswith("period "))
    return Counter(c.verdict for c in claims if any(map(str.isdigit, example.text[c.start : c.end])))


def _shortlists(
    texts: Mapping[str, str], run: Run, legend: Legend
) -> dict[str, list[tuple[float, int, str]]]:
    """For each text, the evidence that shares most of its rarer names and numbers."""
    holders = defaultdict(list)
    for name, text in texts.items():
        for term in _terms(f"{name} {text}"):
            holders[term].append(name)
    best: dict[str, list[tuple[float, int, str]]] = {name: [] for name in texts}
    for chunk, body in _bodies(run):
        scores: dict[str, float] = defaultdict(float)
        for term in _terms_of(Evidence.model_validate_json(body), legend) & holders.keys():
            weight = log(1 + len(texts) / len(holders[term]))
            for name in holders[term]:
                scores[name] += weight
        for name, score in scores.items():
            (heappush if len(best[name]) < _CANDIDATES else heappushpop)(best[name], (score, chunk, body))
    return best


def _bodies(run: Run) -> Iterator[tuple[int, str]]:
    wanted = ds.field("problem").is_null() & (ds.field("key") != OVERVIEW)
    for part in run.parts():
        for batch in dataset(part.path("evidence")).to_batches(["evidence"], filter=wanted):
            yield from ((part.chunk, body) for body in batch["evidence"].to_pylist())


def _terms(text: str) -> set[str]:
    """A number goes by its digits alone, whatever its scale."""
    return {
        re.sub(r"\D", "", term[1]).strip("0") if term[1] else term[0] for term in _TERM.finditer(text.lower())
    }


def _terms_of(evidence: Evidence, legend: Legend) -> set[str]:
    names = [entity.name for entity in evidence.entities]
    names += [alias for name in names for alias in legend.contest.aliases(name)] if legend.contest else []
    period = f"{evidence.period.label} {reading_of(legend.language).format_period(evidence.period)}"
    numbers = {cell.value for cell in evidence.cells if cell.when == NOW}
    numbers |= {figure for figure in evidence.figures.values() if isinstance(figure, Decimal)}
    rounded = {f"{abs(number):.{places}e}".partition("e")[0] for number in numbers for places in (1, 2, 3)}
    return _terms(" ".join([*names, period, *rounded]))
