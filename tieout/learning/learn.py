"""Matches past reports with their tables, learns each part of a style, and says which to use."""

import json
import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from itertools import compress
from pathlib import Path
from typing import get_args

from jobs.matching import matched, years_of
from jobs.pipeline import run_stages, start_run
from jobs.run import ONCE, Run, Selection, remove
from jobs.settings import Settings
from nlg.learn.comparing import Comparison
from nlg.learn.examples import Example
from nlg.learn.pairs import Pair
from nlg.learn.parts import Learned
from nlg.write.writer import Adapter
from schemas.base import Language, digest
from schemas.definition import LoadedDefinition
from schemas.errors import DataError, UsageError, printable
from schemas.style import Part, Style
from tieout.checking import language_in, read_text
from tieout.learning.parts import Bases, Learner, TooFew
from tieout.learning.past import past_reports
from tieout.terminal import say, warn

FEWEST_REPORTS = 20
_ONE_IN = 5
_LISTED = 20
_FIRST_YEAR = 1900


def learn(
    loaded: LoadedDefinition,
    reports: Path,
    folder: Path,
    settings: Settings,
    only: Sequence[Part],
    selection: Selection | None,
    bases: Bases,
    pairs: Path | None,
) -> None:
    # A definition may be using what is there.
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already exists. Name a new folder with -o.")
    more_pairs = _pairs_in(pairs) if pairs else []
    texts, left_out = past_reports(reports)
    language = _language(loaded, texts, left_out)
    wanted: Sequence[Part] = only or (["like"] if reports.is_file() else get_args(Part))
    fewest = 1 if set(wanted) == {"like"} else FEWEST_REPORTS
    if len(texts) < fewest:
        raise _too_few(len(texts), fewest, left_out)
    first, last = years_of(texts) or (_FIRST_YEAR, date.today().year)
    # A season or a fiscal year goes by one of its two years.
    selection = selection or Selection(first=str(first - 1), last=str(last))
    with _measured(loaded, selection, settings) as run:
        examples, unmatched = matched(texts, run, run.legends[language])
        left_out |= unmatched
        if len(examples) < fewest:
            raise _too_few(len(examples), fewest, left_out)
        taught, held_out = _divided(examples)
        say(
            f"{len(examples)} reports match their tables: "
            f"{len(taught)} to learn from, and {len(held_out)} held out."
        )
        if left_out:
            say(_listed(left_out))
        learner = Learner(
            loaded.definition.name, language, settings, folder, taught, held_out, bases, more_pairs
        )
        results = dict(_each(learner, [part for part in get_args(Part) if part in wanted]))
    if not results:
        raise DataError("Nothing could be learned.")
    _recommend(results, loaded.folder)


def _language(loaded: LoadedDefinition, texts: dict[str, str], left_out: dict[str, str]) -> Language:
    """That of most reports. The others are left out."""
    written = {name: language_in(text) for name, text in texts.items()}
    counts = Counter(written.values())
    language = max(loaded.definition.languages, key=counts.__getitem__)
    for name in (name for name, own in written.items() if own != language):
        left_out[name] = (
            f"is in {written[name]}, and the style is for the definition's reports in {language}."
        )
        del texts[name]
    return language


def _pairs_in(path: Path) -> list[Pair]:
    lines = [
        (number, line.split("\t"))
        for number, line in enumerate(read_text(path).splitlines(), 1)
        if line.strip()
    ]
    if bad := next(
        (number for number, cells in lines if len(cells) != 2 or not all(map(str.strip, cells))), None
    ):
        raise DataError(f"{path}:{bad}: write a sentence, a tab, and its edited form.")
    return [(source, target) for _, (source, target) in lines]


@contextmanager
def _measured(loaded: LoadedDefinition, selection: Selection, settings: Settings) -> Iterator[Run]:
    # The style that it names may be the one about to be learned.
    plain = loaded.model_copy(update={"definition": loaded.definition.model_copy(update={"style": Style()})})
    run = start_run(plain, selection, settings, backfill=True, dry_run=True)
    warn(f"Measuring {selection.first} to {selection.last}, to find each report's table.")
    try:
        run_stages(run, [*ONCE, "measure"])
        yield run
    finally:
        remove(run.folder)


def _divided(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    """Reports on the same table stay on one side."""
    tables = sorted({digest(one.evidence.key, one.evidence.period.label) for one in examples})
    held = set(tables[: len(tables) // _ONE_IN])
    out = [digest(one.evidence.key, one.evidence.period.label) in held for one in examples]
    return [e for e, o in zip(examples, out, strict=True) if not o], list(compress(examples, out))


def _listed(left_out: Mapping[str, str]) -> str:
    lines = [f"  {name} {why}" for name, why in sorted(left_out.items())]
    more = [f"  ... and {len(lines) - _LISTED:,} more."] if lines[_LISTED:] else []
    return printable("\n".join([f"Left out, {len(lines):,}:", *lines[:_LISTED], *more]))


def _too_few(count: int, fewest: int, left_out: Mapping[str, str]) -> DataError:
    advice = " To write like one of them, add --only like." if count and fewest > 1 else ""
    why = f"\n{_listed(left_out)}" if left_out else ""
    return DataError(f"Usable reports: {count}. Learning needs at least {fewest}.{advice}{why}")


def _each(learner: Learner, parts: list[Part]) -> Iterator[tuple[Part, tuple[Learned, Comparison | None]]]:
    for part in parts:
        warn(f"Learning: {part}")
        started = time.perf_counter()
        try:
            learned, found = getattr(learner, part)()
        except TooFew as reason:
            say(printable(f"{part}: not learned, since {reason}"))
            continue
        scores = "no report was held out to compare it on"
        if found:
            scores = f"{found.measure} {found.learned:.2f}, against the default's {found.default:.2f}; "
            scores += f"better on {found.better} reports and worse on {found.worse}"
        say(f"{part}: {scores} ({time.perf_counter() - started:.0f} s).")
        yield part, (learned, found)


def _recommend(results: Mapping[Part, tuple[Learned, Comparison | None]], beside: Path) -> None:
    scores = {
        part: found.learned if found else 0 for part, (_, found) in results.items() if not found or found.wins
    }
    # A pattern leaves the writer and the editor nothing to word, so it is one or the others.
    if "like" in scores:
        worded = (found for part, (_, found) in results.items() if found and part in ("writer", "editor"))
        wins = all(scores["like"] > max(found.default, found.learned) for found in worded)
        scores = {part: score for part, score in scores.items() if (part == "like") == wins}
    if not scores:
        say("\nNo part beat the default clearly, so keep the definition as it is.")
        return
    say("\nAdd to the definition:\n\nstyle:")
    for part in scores:
        say(f"  {part}: {json.dumps(os.path.relpath(results[part][0].folder, beside), ensure_ascii=False)}")
    if "writer" in scores:
        folder, card = results["writer"][0]
        say(f"\nFor vLLM, serve {card.base} with {Adapter(card.name, card.base, folder.resolve()).serving}")
