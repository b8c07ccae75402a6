"""A logical form as numbered steps in plain words, with the cells that it used."""

from fractions import Fraction
from string import Formatter
from typing import Any, NamedTuple

from nlg.check.judge import Proofs
from nlg.languages.interface import capitalise
from nlg.languages.rounding import round_half_up
from nlg.logic.arithmetic import RELATIONS
from nlg.logic.executor import Executor
from nlg.logic.operations import Arg
from schemas.fact import EACH, SUBJECT, Form
from tieout.page import period_name
from tieout.portal.units import unit_of
from tieout.portal.words import words

_WORKING = {
    "add": "{0} + {1}",
    "diff": "{0} − {1}",
    "mul": "{0} × {1}",
    "div": "{0} ÷ {1}",
    "growth": "({0} − {1}) ÷ {1}",
    "less": "{0} < {1}",
    "greater": "{0} > {1}",
    "less_eq": "{0} ≤ {1}",
    "greater_eq": "{0} ≥ {1}",
    "eq": "{0} = {1}",
    "not_eq": "{0} ≠ {1}",
}


class Step(NamedTuple):
    words: str
    working: str
    result: str
    holds: bool | None
    """Of a statement. None for a figure, or if the evidence cannot say."""


class UsedCell(NamedTuple):
    who: str
    what: str
    when: str
    value: str
    measure: str
    origin: str


class Explanation(NamedTuple):
    steps: list[Step]
    cells: list[UsedCell]


def exactly(number: Fraction, unit: str, language: str, places: int = 18) -> str:
    """In full, unlike the prose's "$1.2 million"."""
    units, digits = round_half_up(abs(number) * (100 if unit in ("percent", "points") else 1), places, ",")
    suffix: str = words(language, "proofs")["units"].get(unit, f" {unit}" if unit.isupper() else "")
    whole, _, fraction = digits.rstrip("0").partition(".")
    fraction = fraction and f".{fraction.ljust(2 if abs(number) >= 1000 else 0, '0')}"
    return "−" * (number < 0 and units > 0) + whole + fraction + suffix


def explain(executor: Executor, form: Form) -> Explanation:
    """In the report's own language, since its labels are."""
    explainer = _Explainer(executor)
    explainer.step(form)
    cells = executor.evidence.cells
    # The history's values come from where the subject's own cells do.
    origins = {(c.who, c.what): c.origin for c in reversed(cells)}
    exact = {(c.who, c.what, c.when): c.origin for c in cells}
    used = [
        UsedCell(
            explainer.who(who),
            explainer.what(what),
            explainer.when(when),
            exactly(
                Fraction(executor.values[who, what, when]),
                executor.unit(who, what) or "",
                executor.legend.language,
            ),
            what,
            exact.get((who, what, when)) or origins.get((who, what), ""),
        )
        for who, what, when in Proofs(executor).of(form)[1].cells
    ]
    return Explanation(explainer.steps, used)


class _Explainer:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._legend = executor.legend
        self._words = words(executor.legend.language, "proofs")
        self._numbered: dict[Form, int] = {}
        self.steps: list[Step] = []

    def step(self, form: Form) -> int:
        """Works out a form after the forms that it rests on, and gives its number."""
        if form not in self._numbered:
            formula = self._formula(form)
            said = self._say(formula or form, worked=True)
            if formula:
                said = self._words["formula"].format(measure=self._say(form, worked=False), formula=said)
            result, unit = self._executor.evaluate(form), unit_of(self._executor, form)
            shown = self.shown(result, unit) if isinstance(result, Fraction) else ""
            holds = result if isinstance(result, bool) else None
            self.steps.append(Step(capitalise(said), self._working(formula or form), shown, holds))
            self._numbered[form] = len(self.steps)
        return self._numbered[form]

    def shown(self, number: Fraction, unit: str) -> str:
        return exactly(number, unit, self._legend.language, 2 if abs(number) >= 1000 else 4)

    def who(self, who: str) -> str:
        entity, contest = self._executor.entities.get(who), self._legend.contest
        if entity is None:
            return self.word(who)
        if contest:
            return contest.called(entity.name, self._legend.language)[0]
        return self._legend.whole if self._legend.whole and not entity.name else entity.name

    def what(self, what: str) -> str:
        return self._legend.measures[what].label if what in self._legend.measures else self.word(what)

    def when(self, when: str) -> str:
        periods, language = self._executor.evidence.periods, self._legend.language
        ends = (period_name(periods[e], language) if e in periods else self.word(e) for e in when.split(".."))
        return " – ".join(ends)

    def word(self, word: str) -> str:
        return str(self._words["words"].get(word, word.replace("_", " ")))

    def _flag(self, flag: str) -> str:
        return self._legend.flags[flag].title or self.word(flag)

    def _formula(self, form: Form) -> Form | None:
        if form.op != "value" or form.args in self._executor.values:
            return None
        who, what, when = map(str, form.args)
        return self._legend.formula_of(what, who, when)

    def _working(self, form: Form) -> str:
        numbers = [self._executor.number(arg) for arg in form.args] if form.op in _WORKING else [None]
        units = [unit_of(self._executor, arg) for arg in form.args] if None not in numbers else []
        if form.op in RELATIONS:
            units = [next(filter(None, units), "")] * len(units)
        shown = (
            self.shown(number, unit if unit in ("percent", "points") else "")
            for number, unit in zip(numbers, units, strict=False)
            if number is not None
        )
        signed = [f"({each})" if each[0] == "−" and form.op not in RELATIONS else each for each in shown]
        return _WORKING[form.op].format(*signed) if signed else ""

    def _say(self, form: Form, worked: bool) -> str:
        """With `worked`, a part that needs working out becomes a step. Otherwise it is only described."""
        key, args = self._template(form)
        template = self._words["operations"].get(key, f"{form.op} ({{all}})")
        parts = []
        for literal, field, kind, _ in Formatter().parse(template):
            parts.append(literal)
            if field == "all":
                parts.append(self._all(args, worked))
            elif field == "rows":
                parts.append(self._plural(form))
            elif field:
                parts.append(self._part(args[int(field)], kind or "", worked))
        return "".join(parts)

    def _template(self, form: Form) -> tuple[str, tuple[Arg, ...]]:
        """The key of a form's words, and what fills them."""
        operations = self._words["operations"]
        match form:
            case Form("value", (who, _, when)):
                dated = when == EACH or len(self._executor.evidence.periods) > 1
                return "value" + "_of" * (who not in (SUBJECT, EACH)) + "_in" * dated, form.args
            case Form("filter_eq", (rows, Form("count_if", (condition,)), Form("number", ("1",)))):
                return "passing", (rows, condition)
            case Form("only", (Form("filter_greater_eq" | "filter_less_eq" as op, (rows, _, own)),)):
                return "highest" if op == "filter_greater_eq" else "lowest", (rows, own)
            case Form("peers", (Form("count_if", _),)):
                return "peers_told", ()
            case Form("except", (rows, *named)):
                return form.op, (rows, self._words["list"].join(self.who(str(who)) for who in named))
            case Form("by_period", (*_, last)):
                return form.op, (last,)
            case Form("flag_is", (_, _, who)) if who != SUBJECT:
                return "flag_is_of", form.args
            case Form("limit", (str(flag), str(index), _)) if (
                self._legend.flags[flag].thresholds[int(index)].peers
            ):
                return "peer_limit", (flag, str(self._legend.flags[flag].thresholds[int(index)].limit))
        family, _, relation = form.op.partition("_")
        if family in ("filter", "all", "most") and relation in RELATIONS and form.op not in operations:
            return family, (*form.args, relation)
        return form.op, form.args

    def _part(self, arg: Arg, kind: str, worked: bool) -> str:
        if isinstance(arg, str):
            named: dict[str, Any] = {
                "who": self.who,
                "what": self.what,
                "when": self.when,
                "flag": self._flag,
                "text": str,
            }
            return str(named.get(kind, self.word)(arg))
        if arg.op == "number":
            return self.shown(Fraction(str(arg.args[0])), "")
        if kind == "column" or not worked:
            return self._say(arg, worked=False)
        if isinstance(self._executor.evaluate(arg), list):
            return self._say(arg, worked=True)
        if arg.op == "value" and not self._formula(arg) and kind != "ranked":
            return self._say(arg, worked=False)
        number = self.step(arg)
        if arg.op in ("value", "limit") or kind == "ranked":
            return self._say(arg, worked=False)
        return str(self._words["step"].format(number))

    def _all(self, args: tuple[Arg, ...], worked: bool) -> str:
        comma: str = self._words["list"]
        forms = [arg for arg in args if isinstance(arg, Form)]
        if worked and len(forms) == len(args):
            return str(self._words["steps"].format(comma.join(str(self.step(form)) for form in forms)))
        return comma.join(self._part(arg, "", worked) for arg in args)

    def _plural(self, rows: Form) -> str:
        first = next(iter(self._executor.evaluate(rows) or ()), "")
        entity = self._executor.entities.get(first)
        return self._legend.noun_of(entity.level if entity else SUBJECT).many
