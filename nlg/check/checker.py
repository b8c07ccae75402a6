"""The gate: reads a text, and judges every claim in it against the evidence."""

from nlg.check.binding import Binder
from nlg.check.contest import Match
from nlg.check.flags import missing_flags
from nlg.check.game import Game
from nlg.check.glossary import Glossary
from nlg.check.judge import Judge, Proofs
from nlg.check.labels import Index, measure_labels
from nlg.check.lexer import Lexer, lexer_for
from nlg.check.mentions import Mention, mentions_in, sentences_of
from nlg.check.narrative import Narrative
from nlg.check.quantities import Statements
from nlg.logic.executor import Executor
from nlg.logic.peers import Peers
from schemas.claim import Verdict
from schemas.errors import DataError
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.report import evidence_hash, seal

MAX_CHARACTERS = 2_000_000


class Checker:
    def __init__(self, legend: Legend, peers: Peers | None = None) -> None:
        self.legend = legend
        self._peers = peers
        self._lexer = lexer_for(legend)
        self._measures = measure_labels(legend, self._lexer)
        self._last: _Prepared | None = None

    def check(self, text: str, evidence: Evidence) -> Verdict:
        if len(text) > MAX_CHARACTERS:
            raise DataError(
                f"The text has {len(text):,} characters. The limit is {MAX_CHARACTERS:,}: split it."
            )
        prepared = self._prepared(evidence)
        judge = Judge(text, prepared.proofs)
        narrative = Narrative(prepared.binder, prepared.given, judge)
        match = Match(prepared.game, judge) if prepared.game else None
        for paragraph in self._lexer.paragraphs(text, prepared.glossary.names):
            narrative.new_paragraph()
            if match:
                match.new_paragraph()
            for tokens in paragraph:
                prepared.glossary.mark(tokens)
                judged = len(judge.claims)
                if not (match and match.read(tokens)):
                    narrative.read(tokens)
                    judge.account_for(tokens, judged)
        return Verdict(
            seal=seal(text, prepared.hash, self.legend.hash),
            claims=sorted(judge.claims, key=lambda claim: claim.start),
            unread=sorted(judge.unread, key=lambda span: span.start),
            missing_flags=list(missing_flags(prepared.executor, judge.claims)),
        )

    def sentences(self, line: str, evidence: Evidence) -> list[str]:
        return list(sentences_of(line, self._lexer, self._prepared(evidence).glossary.names))

    def mentions(self, text: str, evidence: Evidence) -> list[Mention]:
        prepared, found = self._prepared(evidence), list[Mention]()
        for paragraph in self._lexer.paragraphs(text, prepared.glossary.names):
            for tokens in paragraph:
                prepared.glossary.mark(tokens)
                found += mentions_in(text, tokens, prepared.glossary, prepared.game, prepared.executor.times)
        return found

    def executor(self, evidence: Evidence) -> Executor:
        return self._prepared(evidence).executor

    def _prepared(self, evidence: Evidence) -> "_Prepared":
        if not self._last or self._last.executor.evidence is not evidence:
            self._last = _Prepared(Executor(self.legend, evidence, self._peers), self._lexer, self._measures)
        return self._last


class _Prepared:
    """What depends on the evidence alone, and so serves every text checked against it."""

    def __init__(self, executor: Executor, lexer: Lexer, measures: Index) -> None:
        self.executor = executor
        evidence = executor.evidence
        self.hash = evidence_hash(evidence)
        self.glossary = Glossary(executor, lexer, measures)
        self.binder = Binder(executor, self.glossary)
        self.proofs = Proofs(executor)
        self.given = Statements(self.proofs, executor.times)
        contest = executor.legend.contest
        self.game = Game(contest, self.glossary, self.binder, self.given) if contest else None
