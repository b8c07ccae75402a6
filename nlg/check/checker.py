"""The gate: reads a text, and judges every claim in it against the evidence."""

import re
from collections.abc import Iterator

from nlg.check import contest, series
from nlg.check.judge import Context, Judge
from nlg.check.parser import Clause, parser_for
from nlg.languages import language_of
from nlg.languages.interface import Token
from nlg.logic.executor import Executor
from nlg.logic.peers import Peers
from schemas.calendar import NOW
from schemas.claim import Claim, Verdict
from schemas.evidence import Evidence
from schemas.fact import form, value
from schemas.legend import Legend
from schemas.report import seal

_CLAUSES = {
    "movement": series.movement,
    "ranking": series.ranking,
    "result": contest.result,
    "standing": contest.standing,
    "segment": contest.segment,
    "performance": contest.performance,
}
_PARAGRAPH = re.compile(r"[^\n]+")


class Checker:
    def __init__(self, legend: Legend, peers: Peers) -> None:
        self.legend = legend
        self._peers = peers
        self._language = language_of(legend.language)
        self._lexer = self._language.lexer(legend)
        self._parser = parser_for(self._language.grammar)

    def check(self, text: str, evidence: Evidence) -> Verdict:
        judge = Judge(Executor(self.legend, evidence, self._peers), self._language)
        for paragraph in _PARAGRAPH.finditer(text):
            context = Context(when=NOW, base=next(iter(self.legend.bases), "unknown"))
            for tokens in self._lexer.sentences(text, *paragraph.span(), evidence):
                self._read(tokens, context, judge)
        return Verdict(
            seal=seal(text, evidence, self.legend.hash),
            claims=sorted(judge.claims, key=lambda claim: claim.start),
            unread=sorted(judge.unread, key=lambda span: span.start),
            missing_flags=list(self._missing_flags(judge.executor, judge.claims)),
        )

    def _read(self, tokens: list[Token], context: Context, judge: Judge) -> None:
        clauses = self._parser.parse([token for token in tokens if token.senses])
        for token in tokens:
            if clauses is None or not token.senses:
                judge.leave(token.start, token.end, token.numeric)
        if clauses is None:
            return
        context.side = context.stage = None
        # A period named late in a sentence also governs the clauses before it.
        for clause in reversed(clauses):
            _follow_time(clause, context)
        for clause in clauses:
            _follow_time(clause, context)
            for role, op in (("period", "period"), ("base", "compared")):
                if part := clause.take(role):
                    judge.statement(part, form(op, part.sense.ref or "unknown"))
            _CLAUSES[clause.kind](clause, context, judge)
            for _, part in clause.parts:
                judge.leave(part.start, part.end, part.numeric)

    def _missing_flags(self, executor: Executor, claims: list[Claim]) -> Iterator[str]:
        """Flags that Spark or the base cells raise, whose value and limit the text does not both give."""
        said = {claim.proof.form for claim in claims if claim.proof and claim.verdict == "supported"}
        for flag in executor.evidence.flags:
            rule = self.legend.flags[flag.name]
            level, limit = value(rule.measure), form("limit", flag.name)
            raised = flag.state == "raised" or executor.evaluate(form(rule.comparison, level, limit))
            if raised and not {str(level), str(limit)} <= said:
                yield flag.name


def _follow_time(clause: Clause, context: Context) -> None:
    if period := clause.peek("period"):
        context.when = period.sense.ref or "unknown"
    if base := clause.peek("base"):
        context.base = base.sense.ref
