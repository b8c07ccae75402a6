"""Claims about risk flags, and the flags that a text leaves out."""

from collections.abc import Iterator, Mapping

from nlg.check.judge import Judge
from nlg.check.tokens import Token, kind_set
from nlg.logic.executor import Executor
from nlg.logic.flags import flagged, limit
from schemas.claim import Claim
from schemas.fact import SUBJECT, form

_STATES = {"NEWLY": "new", "STILL": "continuing", "BACK": "cleared"}
_FILLERS = kind_set("FLAG BE AT IN COMMA AND BREAK CLASS PLAIN COLON")


def state_word(cues: Mapping[str, Token]) -> tuple[Token, str] | None:
    return next(((cues[name], state) for name, state in _STATES.items() if name in cues), None)


def read_flag_states(tokens: list[Token], judge: Judge) -> None:
    """ "The flag is new", or "the flag was new at 3 branches and cleared at 1"."""
    flags = [token for token in tokens if token.kind == "FLAG"]
    states = [token for token in tokens if "STATE" in token.senses]
    counts = [token for token in tokens if token.kind == "FIGURE"]
    paired = len(flags) == 1 and states and len(counts) in (0, len(states))
    for token in tokens:
        if not paired or not (token.kind in _FILLERS or token in states or token in counts):
            judge.leave(token)
    for i, word in enumerate(states if paired else ()):
        flag, state = flags[0].value, word.senses["STATE"]
        if counts:
            judge.figure(counts[i], flagged(flag, state), "count", exact=True)
        else:
            judge.statement(word, form("flag_is", flag, state, SUBJECT))


def missing_flags(executor: Executor, claims: list[Claim]) -> Iterator[str]:
    """Those that Spark or the base cells raise, where the text lacks a value or a limit that was crossed."""
    for flag in executor.evidence.flags:
        if flag.who == SUBJECT and (flag.raised or executor.op_raised(flag.name)):
            said = {claim.proof.form for claim in claims if claim.proof and claim.verdict == "supported"}
            thresholds = list(enumerate(executor.legend.flags[flag.name].thresholds))
            crossed = [pair for pair in thresholds if executor.evaluate(executor.crossed(flag.name, pair[0]))]
            needed = (
                part for i, t in crossed or thresholds for part in (executor.watched(t), limit(flag.name, i))
            )
            if not said.issuperset(map(str, needed)):
                yield flag.name
