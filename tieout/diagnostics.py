"""Shows a verdict as a compiler shows errors: each fault underlined in place, with the right value."""

import re
from collections import Counter
from collections.abc import Iterator

from rich.cells import cell_len
from typer import secho

from schemas.claim import Claim, Reason, Verdict
from schemas.edit import Edit
from schemas.errors import printable
from schemas.evidence import Evidence

_CONTEXT = 45
_MOST_CELLS = 4
_MEANINGS: dict[Reason, str] = {
    "wrong_value": "the figure is wrong",
    "wrong_unit": "the unit is wrong",
    "wrong_direction": "it is the other way round",
    "wrong_size": "the word does not fit the size",
    "wrong_subject": "these figures are another's",
    "false_statement": "this is not so",
    "no_evidence": "the data does not hold this",
    "ambiguous": "more than one row, column or period fits",
    "unknown_name": "the data has no such name",
    "too_precise": "the data has fewer digits",
    "unreadable": "cannot tell what this number is of",
}


def show_verdict(name: str, text: str, verdict: Verdict, evidence: Evidence, every: bool) -> None:
    """`every` shows the supported claims, and all the unread words, too."""
    for line, colour in _lines(name, text, verdict, evidence, every):
        secho(line, fg=colour or None, dim=colour is None)


def show_edits(name: str, text: str, edits: list[Edit]) -> None:
    for edit in edits:
        line = text.count("\n", 0, edit.start) + 1
        change = f"{text[edit.start : edit.end]} -> {edit.replacement}"
        secho(printable(f"{name}:{line}: fixed ({edit.reason}): {change}"), fg="green")


def _lines(
    name: str, text: str, verdict: Verdict, evidence: Evidence, every: bool
) -> Iterator[tuple[str, str | None]]:
    shown = [claim for claim in verdict.claims if every or claim.verdict != "supported"]
    cells = {(cell.who, cell.what, cell.when): cell for cell in evidence.cells} if shown else {}
    names = {entity.id: entity.name for entity in evidence.entities}
    line, counted = 1, 0
    for claim in shown:
        line, counted = line + text.count("\n", counted, claim.start), claim.start
        column, style = (
            claim.start - text.rfind("\n", 0, claim.start),
            "green" if claim.verdict == "supported" else "red",
        )
        meaning = f": {_MEANINGS[claim.reason]}" if claim.reason in _MEANINGS else ""
        yield f"{name}:{line}:{column}: {claim.verdict} ({claim.reason}){meaning}", style
        excerpt, marks = _underlined(text, claim)
        yield f"  {excerpt}", ""
        yield f"  {marks}" + (f" should be {claim.expected}" if claim.expected else ""), style
        if claim.proof:
            yield f"  = {printable(claim.proof.form[:300])}", None
            for cell in (cells[address] for address in claim.proof.cells[:_MOST_CELLS]):
                period = evidence.periods[cell.when].label if cell.when in evidence.periods else ""
                where = ", ".join(filter(None, (names.get(cell.who, cell.who), cell.what, period)))
                yield printable(f"    {where} = {cell.value.normalize():,f} {cell.unit}".rstrip()), None
            if (more := len(claim.proof.cells) - _MOST_CELLS) > 0:
                yield f"    and {more:,} more cells", None
        yield "", ""
    for flag in verdict.missing_flags:
        yield f"{name}: the flag {flag} is raised, but the text does not give its value and limit", "red"
    if verdict.unread:
        words = list(dict.fromkeys(text[span.start : span.end] for span in verdict.unread))
        listed = words if every else words[:12]
        yield printable(f"Not checked: {', '.join(listed)}{', ...' * (len(listed) < len(words))}"), "yellow"
    counts = Counter(claim.verdict for claim in verdict.claims)
    tally = ", ".join(
        f"{counts[kind]:,} {kind}" for kind in ("supported", "contradicted", "unsupported") if counts[kind]
    )
    yield (
        f"{'Passed' if verdict.ok else 'Rejected'}: {tally or 'no claims found'}.",
        "green" if verdict.ok else "red",
    )


def _underlined(text: str, claim: Claim) -> tuple[str, str]:
    before = text[max(claim.start - _CONTEXT, 0) : claim.start]
    after = text[claim.end : claim.end + _CONTEXT]
    cut_before, cut_after = (
        len(before) == _CONTEXT and "\n" not in before,
        len(after) == _CONTEXT and "\n" not in after,
    )
    parts = (
        "..." * cut_before + before.rpartition("\n")[2],
        text[claim.start : claim.end],
        after.partition("\n")[0] + "..." * cut_after,
    )
    start, own, end = (printable(re.sub(r"\s", " ", part)) for part in parts)
    return (start + own + end).rstrip(), " " * cell_len(start) + "^" * max(cell_len(own), 1)
