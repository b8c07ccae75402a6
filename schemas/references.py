"""Checks that the parts of a definition fit each other."""

from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter

from schemas import formula
from schemas.calendar import MONTHS
from schemas.contest import Contest
from schemas.definition import Definition
from schemas.errors import suggest
from schemas.evidence import PARENT, PEER
from schemas.fact import SUBJECT
from schemas.legend import Legend

Location = tuple[str | int, ...]
Problems = Iterator[tuple[Location, str]]


def problems(definition: Definition, legend: Legend) -> Problems:
    yield from _sources(definition)
    yield from _measures(definition, legend)
    yield from _calendar(definition)
    yield from _content(definition, legend)
    yield from _flags(definition, legend)
    yield from _translations(definition, legend)
    if definition.contest:
        yield from _contest(definition.contest, definition, legend)


def _unknown(where: Location, name: str | None, known: Collection[str], kind: str) -> Problems:
    if name is not None and name not in known:
        yield where, f"{name!r} is not a {kind}. {suggest(name, known)}"


def _not_measure_of(level: str, where: Location, name: str | None, legend: Legend) -> Problems:
    known = [key for key, measure in legend.measures.items() if measure.of == level]
    return _unknown(where, name, known, f"measure of the {level}")


def _members_measures(level: str, definition: Definition) -> list[str]:
    members = [name for name, b in definition.breakdowns.items() if (b.parent or SUBJECT) == level]
    return [name for name, measure in definition.measures.items() if measure.of in members]


def _cycle(where: Location, graph: dict[str, list[str]]) -> Problems:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield where, f"These depend on each other: {' -> '.join(error.args[1])}. Remove one link."


def _sources(definition: Definition) -> Problems:
    sources = definition.sources
    for name, source in sources.items():
        for i, join in enumerate(source.join):
            yield from _unknown(("sources", name, "join", i, "source"), join.source, sources, "source")
        for i, check in enumerate(source.adds_up):
            others = sources.keys() - {name}
            yield from _unknown(("sources", name, "adds_up", i, "source"), check.source, others, "source")
        yield from _checks_by_date(name, definition)
    yield from _cycle(("sources",), {name: source.needs for name, source in sources.items()})
    used = {definition.source_of(level) for level in definition.levels}
    used |= {other for source in sources.values() for other in source.needs}
    for name in sources.keys() - used:
        yield ("sources", name), "Nothing reads this source. Join it to another, or remove it."
    yield from _unknown(("subject", "source"), definition.subject.source, sources, "source")
    for name, breakdown in definition.breakdowns.items():
        if name in (SUBJECT, PARENT, PEER):
            yield ("breakdowns", name), "Choose another name."
        yield from _unknown(("breakdowns", name, "source"), breakdown.source, sources, "source")
        others = definition.breakdowns.keys() - {name}
        yield from _unknown(("breakdowns", name, "parent"), breakdown.parent, others, "breakdown")
        if breakdown.total and definition.source_of(name) != definition.source_of(SUBJECT):
            fix = "A total needs the subject's source. To drop these rows instead, use where."
            yield ("breakdowns", name, "total"), fix
    yield from _cycle(
        ("breakdowns",), {name: [b.parent or SUBJECT] for name, b in definition.breakdowns.items()}
    )


def _checks_by_date(name: str, definition: Definition) -> Problems:
    source, calendar = definition.sources[name], definition.calendar
    is_dated = name in map(definition.source_of, definition.levels)
    for field, check in (("freshness", source.freshness), ("volume", source.volume)):
        if check and check.on_failure == "set_aside" and not is_dated:
            fix = "Only the source of the subject or of a breakdown has subjects to set aside. Use stop."
            yield ("sources", name, field, "on_failure"), fix
    if source.freshness and not (source.loaded or is_dated):
        yield ("sources", name, "freshness"), "Its rows have no date. Name their load time, with loaded."
    no_partial_periods = calendar.label or calendar.grain == "day"
    if source.freshness and source.freshness.on_failure == "set_aside" and no_partial_periods:
        fix = "With this calendar, a subject whose rows have not come gets no report anyway. Use stop."
        yield ("sources", name, "freshness", "on_failure"), fix


def _calendar(definition: Definition) -> Problems:
    calendar, parent = definition.calendar, definition.subject.parent
    if calendar.label and calendar.grain not in MONTHS:
        yield ("calendar", "label"), "Subjects' own labels need a grain of month, quarter or year."
    if calendar.trading_days and calendar.grain != "day":
        yield ("calendar", "trading_days"), "This is for daily reports. Set grain: day, or remove it."
    if calendar.trading_days and calendar.sparse:
        yield (
            ("calendar", "trading_days"),
            "A day without rows was closed, or had nothing. Remove this or sparse.",
        )
    if calendar.to_date and (calendar.grain == "day" or calendar.label or definition.contest):
        whole = "A contest" if definition.contest else "A subject's own period" if calendar.label else "A day"
        yield ("calendar", "to_date"), f"{whole} is only reported on whole. Remove to_date."
    if parent and (calendar.label or definition.contest):
        why = (
            "A contest has no parent."
            if definition.contest
            else "Subjects with their own periods share no parent."
        )
        yield ("subject", "parent"), f"{why} Remove it."
    if (
        parent
        and not parent.rows
        and not any(m.aggregate != "given" for m in definition.read_measures(SUBJECT).values())
    ):
        fix = "No measure is a sum or a balance, so nothing adds up to it. Add rows to give its figures."
        yield ("subject", "parent"), fix


def _measures(definition: Definition, legend: Legend) -> Problems:
    uses: dict[str, list[str]] = {}
    spelt: dict[tuple[str, str], str] = {}
    for name, measure in legend.measures.items():
        yield from _unknown(("measures", name, "of"), measure.of, definition.levels, "breakdown")
        uses[name] = list(formula.names(formula.parse(measure.formula))) if measure.formula else []
        for used in uses[name]:
            yield from _not_measure_of(measure.of, ("measures", name, "formula"), used, legend)
        yield from _not_measure_of(measure.of, ("measures", name, "out_of"), measure.out_of, legend)
        yield from _how_it_adds_up(name, definition)
        yield from _hierarchy(name, definition)
        yield from _target(name, legend)
        for label in filter(None, (measure.label, measure.negative, *measure.synonyms)):
            other = spelt.setdefault((measure.of, label.casefold().removeprefix("the ")), name)
            if other != name:
                yield ("measures", name), f"{label!r} also names {other}. Give each measure its own words."
    yield from _cycle(("measures",), uses)


def _how_it_adds_up(name: str, definition: Definition) -> Problems:
    measure, dated_by = definition.measures[name], definition.calendar.column
    if measure.basis is None and len(definition.input_bases(name)) > 1:
        yield ("measures", name), "Its inputs differ in basis. Say which the result has: add basis."
    source = (
        definition.sources.get(definition.source_of(measure.of)) if measure.of in definition.levels else None
    )
    if measure.aggregate == "closing" and source and dated_by not in source.key:
        fix = f"A balance needs one row per account and date. Put {dated_by!r} in its source's key."
        yield ("measures", name, "aggregate"), fix


def _hierarchy(name: str, definition: Definition) -> Problems:
    measure, where = definition.measures[name], ("measures", name, "by")
    if not measure.by:
        return
    if measure.of != SUBJECT:
        yield where, "Only a measure of the subject can be broken down. Remove of or by."
    for given in (key for key, m in definition.inputs(name).items() if m.aggregate == "given"):
        yield (
            where,
            f"{given} is given as it is, so it has no parts. Use aggregate: sum or closing, or remove by.",
        )
    for above, level in zip([None, *measure.by], measure.by, strict=False):
        yield from _unknown(where, level, definition.breakdowns, "breakdown")
        if level not in definition.breakdowns or (parent := definition.breakdowns[level].parent) == above:
            continue
        if above:
            yield (
                where,
                f"{level} must lie within {above}. Set breakdowns.{level}.parent: {above}.",
            )
        else:
            yield where, f"{level} lies within {parent}. List the levels from the top: put {parent} first."


def _target(name: str, legend: Legend) -> Problems:
    measure, where = legend.measures[name], ("measures", name, "target")
    if measure.target and measure.of != SUBJECT:
        yield (
            where,
            "Only a measure of the subject can have a target. Use by to set its parts against theirs.",
        )
    yield from _not_measure_of(SUBJECT, where, measure.target, legend)
    if measure.target == name:
        yield where, "A measure cannot be its own target. Name the measure that holds its budget."
    elif target := legend.measures.get(measure.target or ""):
        for field in ("unit", "basis"):
            if (ours := getattr(measure, field)) != (theirs := getattr(target, field)):
                yield where, f"The {field} of {measure.target} is {theirs}, not {ours}. Give both the same."


def _content(definition: Definition, legend: Legend) -> Problems:
    for i, section in enumerate(legend.sections):
        for name in section:
            yield from _not_measure_of(SUBJECT, ("sections", i), name, legend)
    if not definition.contest and not any(legend.sections):
        yield ("sections",), "There is nothing to report. List at least one measure of the subject."
    for i, rank in enumerate(legend.ranks):
        yield from _not_measure_of(SUBJECT, ("ranks", i, "measure"), rank.measure, legend)
        if rank.by == "growth" and not legend.bases:
            yield ("ranks", i, "by"), "Growth needs an earlier period. Set calendar.compare."
    for i, text in enumerate(definition.require):
        rule = formula.parse(text)
        first = legend.measures.get(next(formula.names(rule)))
        level = first.of if first else SUBJECT
        for name in formula.names(rule):
            yield from _not_measure_of(level, ("require", i), name, legend)
        theirs = _members_measures(level, definition)
        for name in formula.names(rule, "sum"):
            yield from _unknown(("require", i), name, theirs, f"measure of the {level}'s members")


def _flags(definition: Definition, legend: Legend) -> Problems:
    called: dict[tuple[str, str], str] = {}
    for name, flag in legend.flags.items():
        where = ("flags", name, "when")
        for threshold in flag.thresholds:
            measure = threshold.measure
            yield from _not_measure_of(SUBJECT, where, measure, legend)
            if (other := called.setdefault((measure, flag.label), name)) != name:
                yield (
                    ("flags", name, "label"),
                    f"{other} has the same measure. Give each limit its own label.",
                )
            if threshold.aspect == "value" or measure not in legend.measures:
                continue
            if not legend.bases:
                yield where, "A change needs an earlier period. Set calendar.compare."
            elif not legend.comparable(measure, legend.bases[0]):
                yield (
                    where,
                    f"{measure} is year to date. Put year_ago first in calendar.compare.",
                )


def _translations(definition: Definition, legend: Legend) -> Problems:
    """Words that a report prints must exist in its language. An id will do only in English."""
    language, parent = legend.language, definition.subject.parent
    printed: dict[Location, object] = {
        (field,): getattr(definition, field) for field in ("title", "credit", "note")
    }
    printed["subject", "noun"] = definition.subject.noun
    printed["subject", "parent", "label"] = parent and parent.label
    printed |= {("flags", name, "label"): flag.label for name, flag in definition.flags.items()}
    printed |= {("measures", name, "note"): measure.note for name, measure in definition.measures.items()}
    if language != "en":
        said = {name for section in legend.sections for name in section}
        said |= {threshold.measure for rule in legend.flags.values() for threshold in rule.thresholds}
        said |= {ranking.measure for ranking in legend.ranks}
        measures = {name: measure for name, measure in definition.measures.items() if name in said}
        levels = {level for measure in measures.values() for level in measure.by}
        printed |= {("measures", name, "label"): measure.label or {} for name, measure in measures.items()}
        printed |= {("flags", name, "title"): flag.title or {} for name, flag in definition.flags.items()}
        printed |= {
            ("breakdowns", n, "noun"): b.noun or {} for n, b in definition.breakdowns.items() if n in levels
        }
    for where, words in printed.items():
        if isinstance(words, dict) and language not in words and (words or len(definition.languages) > 1):
            example = ", ".join(f"{code}: ..." for code in definition.languages)
            yield where, f"Reports in {language} need this too. Write it as {{{example}}}."


def _contest(contest: Contest, definition: Definition, legend: Legend) -> Problems:
    yield from _unknown(("contest", "sides"), contest.sides, definition.breakdowns, "breakdown")
    fields: dict[str, Collection[str | None]] = {
        "score": [contest.score],
        "overtime": [contest.overtime],
        "checkpoints": contest.checkpoints,
        "segments": contest.segments,
        "record": contest.record,
        "figures": contest.figures,
    }
    for field, names in fields.items():
        for name in names:
            yield from _not_measure_of(contest.sides, ("contest", field), name, legend)
    theirs = _members_measures(contest.sides, definition)
    yield from _unknown(
        ("contest", "performance"), contest.performance, theirs, "measure of a side's members"
    )
    for name in contest.notable:
        yield from _unknown(("contest", "notable"), name, theirs, "measure of a side's members")
    for role, rule in contest.roles.items():
        for name in formula.names(formula.parse(rule.when)):
            yield from _unknown(("contest", "roles", role), name, theirs, "measure of a side's members")
    if contest.season:
        where = ("contest", "season", "competition")
        yield from _unknown(
            where, contest.season.competition, definition.subject.key, "column of subject.key"
        )
    written = {term.sense for term in legend.terms if term.written_in(legend.language) and not term.size}
    if missing := contest.senses - written:
        yield (
            ("vocabulary",),
            f"A contest needs words for {', '.join(sorted(missing))}. Add the pack 'games'.",
        )
