"""Small legends and evidence, built without Spark."""

from datetime import date
from decimal import Decimal
from pathlib import Path

from nlg.check.checker import Checker
from nlg.logic.executor import Executor
from nlg.logic.peers import Peers
from nlg.plan.planner import plan_report
from nlg.write.assemble import assemble
from schemas.calendar import Calendar
from schemas.evidence import Cell, Entity, Evidence, Peer, Population
from schemas.fact import form, value
from schemas.flag import FlagState
from schemas.load import DEMO_DEFINITIONS, load_definition

QUARTERS = Calendar(grain="quarter", column="quarter")
PERIODS = {
    "now": QUARTERS.parse("2026-Q2"),
    "year_ago": QUARTERS.parse("2025-Q2"),
    "prior": QUARTERS.parse("2026-Q1"),
}
COMPANY = load_definition(Path(__file__).with_name("company.yaml")).legend
LEAGUE = load_definition(DEMO_DEFINITIONS / "demo-league.yaml").legend


class Case:
    """One subject's evidence, with the planner and the checker around it."""

    def __init__(self, legend, evidence, populations=None):
        self.legend, self.evidence, self.populations = legend, evidence, populations or {}
        self.peers = Peers(legend, self.populations.__getitem__)
        self.checker = Checker(legend, self.peers)

    def check(self, text):
        return self.checker.check(text, self.evidence)

    def reasons(self, text):
        """Each fault's reason, by the words that it is about."""
        verdict = self.check(text)
        faults = {text[c.start : c.end]: c.reason for c in verdict.claims if c.verdict != "supported"}
        return faults | {text[span.start : span.end]: "unread" for span in verdict.unread}

    def plan(self):
        return plan_report("test", self.legend, self.evidence, self.peers)

    def report(self):
        plan = self.plan()
        return assemble(plan, self.evidence, {}, self.checker).report(
            "test", plan, self.evidence, self.legend
        )


def _cell(legend, who, what, when, number):
    unit = legend.measures[what].unit
    return Cell(who=who, what=what, when=when, value=Decimal(str(number)), unit=unit, origin="test")


def company(name="Acme", rivals=(), key="A", **measures):
    """Each measure is one value, or values for now, a year ago and the prior quarter."""
    cells = [
        _cell(COMPANY, "subject", what, when, number)
        for what, numbers in measures.items()
        for when, number in zip(PERIODS, numbers if isinstance(numbers, tuple) else (numbers,), strict=False)
        if number is not None
    ]
    population = None
    if rivals:
        own = next(cell.value for cell in cells if (cell.what, cell.when) == ("revenue", "now"))
        values = {key: own} | {f"rival{i}": revenue for i, revenue in enumerate(rivals)}
        members = [Peer(key=k, name=k, cells={"now": {"revenue": v}}) for k, v in values.items()]
        population = Population(scope=PERIODS["now"], complete=True, members=members)
    evidence = Evidence(
        key=key,
        periods=PERIODS,
        entities=[Entity(id="subject", level="subject", name=name)],
        cells=cells,
        population="peers" if rivals else None,
    )
    executor = Executor(COMPANY, evidence, None)
    flags = []
    for flag, rule in COMPANY.flags.items():
        raised = executor.evaluate(
            form(
                rule.thresholds[0].comparison,
                value(rule.thresholds[0].measure),
                form("limit", flag, "0", "now"),
            )
        )
        state = {True: "new", False: "clear", None: "not_evaluated"}[raised]
        flags.append(FlagState(name=flag, severity=rule.severity, state=state))
    return Case(COMPANY, evidence.model_copy(update={"flags": flags}), {"peers": population})


def game(home, away):
    """Each side is its name, its scores by period, and its players' points, rebounds and assists."""
    entities, cells = [Entity(id="subject", level="subject", name="game")], []
    for i, (name, periods, players) in enumerate((home, away)):
        side = f"team:{i}"
        entities.append(Entity(id=side, level="team", name=name, parent="subject", home=i == 0))
        scores = dict(zip(("q1", "q2", "q3", "q4", "overtime"), [*periods, 0], strict=False))
        cells += [
            _cell(LEAGUE, side, what, "now", n) for what, n in {**scores, "score": sum(periods)}.items()
        ]
        for j, (player, line) in enumerate(players.items()):
            who = f"player:{i}{j}"
            entities.append(Entity(id=who, level="player", name=player, parent=side))
            stats = zip(("points", "rebounds", "assists"), line, strict=False)
            cells += [_cell(LEAGUE, who, what, "now", n) for what, n in stats]
    day = Calendar(grain="day", column="day").containing(date(2026, 3, 11))
    return Case(LEAGUE, Evidence(key="1", periods={"now": day}, entities=entities, cells=cells))


def nets_at_kings():
    kings = {
        "Gay": (21, 11, 2),
        "Casspi": (13, 3, 1),
        **{f"King {c}": (n,) for c, n in zip("ABCDEFG", (12, 12, 11, 10, 10, 9, 9), strict=True)},
    }
    nets = {"Lopez": (40,), "Booker": (40,), "Harris": (19,)}
    return game(("Kings", (25, 26, 30, 26), kings), ("Nets", (30, 25, 20, 24), nets))
