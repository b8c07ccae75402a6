"""Chooses the figures to report, and writes each as a measure, with the arithmetic that checks it."""

from jobs.profile.arithmetic import Formula, describe
from jobs.profile.figures import Figure
from jobs.profile.study import Fields, Question, Study, listed
from jobs.profile.words import identifier, known_as, pattern, says
from nlg.check.precision import is_currency

_MOST_MEASURES = 5
_NO_UNIT = {"en": "The source states no unit for {}.", "zh": "数据来源未注明{}的单位。"}
Targets = dict[Figure, Figure]


def standing(figure: Figure, targets: Targets) -> tuple[bool, ...]:
    """What a reader looks for first: a figure with a target, a headline figure, then money."""
    known = known_as(figure.label)
    return (
        figure not in targets,
        figure in targets.values() or says("secondary", figure.label),
        not says("headline", figure.label),
        not figure.unit and not known and not figure.adds_up,
        not any(group.good == "up" and group.flow for group in known),
        figure.kind == "rate" and not says("constant_prices", figure.said),
        not is_currency(figure.unit),
        not known and not figure.adds_up,
    )


def find_targets(figures: list[Figure]) -> Targets:
    """Each actual figure with its budget: the one with the same other words, or the only one that fits."""

    def rest(figure: Figure) -> list[str]:
        return pattern("actual").sub("", pattern("target").sub("", figure.label)).split()

    plans = [figure for figure in figures if says("target", figure.label) and figure.kind != "rate"]
    others = [f for f in figures if not says("target", f.label) and not says("secondary", f.label)]
    pairs = {}
    for plan in plans:
        alike = [
            f for f in others if f.kind != "rate" and (f.unit == plan.unit or not f.unit or not plan.unit)
        ]
        near = [f for f in alike if 0.7 < f.numbers.values.mean() / (plan.numbers.values.mean() or 1) < 1.4]
        fitting = [f for f in alike if rest(f) == rest(plan)] or (near if not rest(plan) else [])
        if len(fitting) == 1:
            pairs[actual := fitting[0]] = plan
            for figure, other in ((plan, actual), (actual, plan)):
                figure.stated = figure.stated if figure.unit else other.stated
                figure.kind = figure.kind or other.kind
    return pairs


def only_summable(
    study: Study, figures: list[Figure], formulas: list[Formula], over_time: bool, has_key: bool
) -> list[Figure]:
    """Where a report's figure takes several rows, those that may be added up, and their ratios."""
    kinds = {"flow", *(["balance"] if has_key else []), *(["parts"] if has_key and not over_time else [])}
    kept = [figure for figure in figures if figure.kind in kinds]
    unknown = [figure.name for figure in figures if figure.kind in (None, "parts") and figure not in kept]
    if not kept and not unknown:
        raise Question(
            f"Which rows of {figures[0].name} should a report use? It does not add up, and a subject has "
            "several for a period. Give a --subject, --where or --grain that leaves one."
        )
    if not kept:
        raise Question(
            f"May the rows of {unknown[0]} be added up? Each report takes several. Give --sum {unknown[0]!r} "
            f"if so{f', or --balance {unknown[0]!r} if they add up only within one date' * has_key}."
        )
    ratios = [f.result for f in formulas if f.over and f.result in figures and {*f.inputs} <= {*kept}]
    kept += [figure for figure in dict.fromkeys(ratios) if _alike(_ratio_of(figure, formulas, kept))]
    if unknown:
        study.found.append(f"Left out, unless --sum or --balance says that they add up: {listed(unknown)}.")
    if rates := [figure.name for figure in figures if figure not in kept and figure.name not in unknown]:
        study.found.append(f"Left out, since they cannot be added up over a report's rows: {listed(rates)}.")
    return kept


def _ratio_of(figure: Figure, formulas: list[Formula], among: list[Figure]) -> Formula:
    return next(f for f in formulas if f.result is figure and f.over and {*f.inputs} <= {*among})


def _alike(formula: Formula) -> bool:
    return len({figure.stated for figure in formula.inputs}) == 1


def find_measures(
    study: Study,
    figures: list[Figure],
    targets: Targets,
    formulas: list[Formula],
    adding: bool,
    combined: bool,
) -> tuple[Fields, list[Figure]]:
    """`adding` says that a report's figure takes several rows, and `combined` that members are added up."""
    figures = list({figure.label.casefold(): figure for figure in figures[::-1]}.values())[::-1]
    # A report sets the actual figure against its target anyway.
    gaps = [
        f.result for f in formulas if any({*f.inputs} == {*pair} for pair in targets.items()) and f.is_sum
    ]
    gaps += [f for f in figures if targets and says("variance", f.label)]
    told = [f for f in figures if f not in (*targets.values(), *gaps)][:_MOST_MEASURES] or figures[:1]
    formulas = [
        f for f in formulas if {f.result, *f.inputs} <= {*figures} and {f.result, *f.inputs} & {*told}
    ]
    plans = [targets[figure] for figure in told if targets.get(figure) in figures]
    ids: dict[Figure, str] = {}
    for figure in dict.fromkeys([*told, *plans, *(i for f in formulas for i in (f.result, *f.inputs))]):
        kinds = [
            *(g.means for g in known_as(figure.label)),
            *(k for k in ("target", "rate") if says(k, figure.label)),
        ]
        known = next((kind for kind in kinds if kind.isidentifier()), "value")
        ids[figure] = identifier(figure.label, set(ids.values()), known)
    measures = {name: _measure(study, figure, adding or combined) for figure, name in ids.items()}
    study.found += [_meaning(figure, measures[ids[figure]]["aggregate"]) for figure in told]
    for figure in (figure for figure in told if targets.get(figure) in ids):
        measures[ids[figure]]["target"] = ids[targets[figure]]
        study.found.append(f"{targets[figure].name} is the target for {figure.name}.")
    require = _apply(study, formulas, ids, measures, adding)
    _empty_cells(study, ids, measures, adding)
    if spare := [figure.name for figure in figures if figure not in ids]:
        study.found.append(f"To keep reports short, these are left out: {listed(spare)}.")
    if unitless := [figure.name for figure in told if figure.lacks_unit]:
        study.found.append(
            f"No unit is stated for {listed(unitless)}, so reports give plain numbers. "
            "To name one, give --unit, such as --unit USD."
        )
    sections = [[ids[figure] for figure in told]] if len(told) < len(ids) else None
    return {"measures": measures, "require": require, "sections": sections}, list(ids)


def _measure(study: Study, figure: Figure, adding: bool) -> Fields:
    said = " ".join([figure.said, *study.title])
    basis = next((basis for basis in ("annual_rate", "year_to_date") if says(basis, said)), None)
    summed = figure.kind == "flow" and not basis
    closing = figure.kind == "balance" or (adding and figure.adds_up)
    # Nights spent are no cost.
    goods = {
        g.good
        for g in known_as(figure.label)
        if g.good and (g.kind != "outgoing" or is_currency(figure.unit) or " " not in figure.label)
    }
    label = f"the {figure.label}" if says("takes_article", figure.label) else figure.label
    if label in ("actual", "total"):
        label = f"the {label} {'amount' if is_currency(figure.unit) else 'figure'}"
    fields = {
        "label": label,
        "column": figure.column,
        "where": figure.where,
        "aggregate": "sum" if summed else "closing" if closing else "given",
        "scale": figure.stated.scale if figure.stated.scale != 1 else None,
        "unit": figure.unit or "count",
        "counter": figure.stated.counter,
        "basis": basis if figure.kind != "balance" and figure.unit != "percent" else None,
        "prices": "constant" if says("constant_prices", figure.said) and is_currency(figure.unit) else None,
        "good": goods.pop() if len(goods) == 1 else None,
        "note": _NO_UNIT[study.language].format(label) if figure.lacks_unit else None,
    }
    return {name: value for name, value in fields.items() if value}


def _meaning(figure: Figure, aggregate: str) -> str:
    unit = " ".join(filter(None, (figure.unit.replace("count", ""), figure.stated.counter))) or "a number"
    scale = f", in units of {figure.stated.scale:,f}" if figure.stated.scale > 1 else ""
    sign = " ($ is taken as US dollars)" * (
        figure.unit == "USD" and "$" in f"{figure.said}{figure.numbers.signs}" and "US" not in figure.said
    )
    how = {"sum": "added up", "closing": "added over members, never over periods", "given": "never added up"}
    return f"{figure.name}: {unit}{scale}{sign}; {how[aggregate]}."


def _apply(
    study: Study, formulas: list[Formula], ids: dict[Figure, str], measures: Fields, adding: bool
) -> list[str]:
    """Checks each formula in every row, and derives the measures that one gives exactly."""
    require, inputs = [], set[Figure]()
    for formula in formulas:
        result, name, text = formula.result, ids[formula.result], formula.spelt(ids)
        is_sum = formula.is_sum and _alike(formula) and result.stated == formula.plus[0].stated
        # In a long table a formula spans several rows, so it is checked among the measures.
        if not result.where:
            study.source.setdefault("identities", []).append(formula.identity())
        elif is_sum:
            limit = f"{formula.within * result.stated.scale * (study.lines if adding else 1):f}"
            near = [f"{name} - ({text}) <= {limit}", f"{text} - {name} <= {limit}"]
            require += near if formula.within else [f"{name} = {text}"]
        is_exact = is_sum and formula.exact and not result.where and says("remainder", result.label)
        is_ratio = adding and bool(formula.over) and _alike(formula)
        if (is_exact or is_ratio) and result not in inputs and "formula" not in measures[name]:
            read = ("column", "where", "aggregate", "scale")
            measures[name] = {k: v for k, v in measures[name].items() if k not in read} | {"formula": text}
            inputs |= set(formula.inputs)
        is_checked = is_sum or not result.where
        study.found.append(
            describe(formula) + " Those rows are set aside." * bool(is_checked and formula.broken)
        )
    return require


def _empty_cells(study: Study, ids: dict[Figure, str], measures: Fields, adding: bool) -> None:
    """In a ledger each row fills one of two columns, and the other's blank is no gap."""
    if not adding or "unpivot" in study.source or study.selectors:
        return
    filled = {f: study.rows[f.column] != "" for f in ids if "column" in measures[ids[f]]}
    for figure, has in filled.items():
        if has.all():
            continue
        if any((has != other).all() for other in filled.values()):
            measures[ids[figure]]["where"] = {figure.column: {"none_of": [""]}}
        else:
            study.found.append(
                f"{figure.name} is empty in {(~has).sum():,} rows. No sum that needs one is given."
            )
