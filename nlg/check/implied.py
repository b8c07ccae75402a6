"""What a clause says without spelling it out: by its shape, or by repeating the clause before."""

from nlg.check.clause import Clause, Role
from nlg.check.lexicon import Move
from nlg.check.precision import BOUNDS
from nlg.check.tokens import Token

RATIOS = ("times", "multiples")


def gapped(clause: Clause, previous: Clause | None, figure: Token) -> Role:
    """A clause without a verb repeats the pattern of the one before."""
    if not previous or clause.has_verb or clause.figures or clause.opening.kind in ("BREAK", "CAUSE", ""):
        return "level"
    if not previous.figures:
        change = previous.move and not previous.move.value.verb and not previous.move.value.past
        return "amount" if change else "level"
    last = previous.figures[-1][0]
    if not clause.own and (clause.opening.kind in ("OR", "OPEN") or last == "other"):
        return last
    if not (clause.own or clause.when) and previous.move and previous.move.han:
        # 减少9亿元，余额14亿元 does not give the same change twice.
        return "level"
    alike = (role for role, said in previous.figures if said.value.unit == figure.value.unit)
    return next((role for role in alike if role != "other"), "level")


def settle(clause: Clause, previous: Clause | None) -> None:
    """Once all its words have been seen."""
    if previous and (ditto := clause.cues.get("DITTO") or _names_cases(clause, previous)):
        _repeat(clause, previous, ditto)
    _changes(clause)
    _occasions(clause)
    _never(clause)
    compares = clause.against or clause.move or clause.says("STEADY", "SWING", "GROWTH", "CHANGE", "ORDINAL")
    if clause.base and clause.base.kind == "AGO" and not compares:
        if clause.when:
            clause.cues["AGAIN"], clause.base = clause.base, None
        else:
            clause.figures = [("other", said) for _, said in clause.figures]


def _names_cases(clause: Clause, previous: Clause) -> Token | None:
    """As in "sales rose in two regions: North and East", and "but not in South"."""
    bare = clause.named and not (clause.has_verb or clause.figures or clause.move or clause.against)
    if not bare or not clause.cues.keys() <= {"CLASS", "NOT"} or previous.against:
        return None
    counted = "COUNT" in previous.cues and clause.opening.kind in ("COLON", "COMMA", "WITH", "OPEN")
    denied = "NOT" in clause.cues and "NOT" not in previous.cues and previous.move
    return clause.own[0] if counted or denied else None


def _repeat(clause: Clause, previous: Clause, word: Token) -> None:
    clause.has_verb, moved = True, previous.move
    clause.move = moved and Token(word.start, word.end, "MOVE", value=moved.value._replace(size=None))
    clause.figures = [
        (role, Token(word.start, word.end, "FIGURE", value=said.value))
        for role, said in (() if moved else previous.figures)
    ]


def _changes(clause: Clause) -> None:
    """Whether a word of change makes a claim, or names what the figures are of."""
    cues = clause.cues
    if compound := cues.get("COMPOUND"):
        clause.move = clause.move or Token(
            compound.start, compound.end, "MOVE", value=Move(compound.value or 1)
        )
        clause.figures = [
            ("amount" if said.value.unit == "percent" else role, said) for role, said in clause.figures
        ]
    if "LIMIT" in cues and clause.move and not clause.move.value.verb and not clause.named:
        # "A fall beyond the limit" compares the fall.
        cues["CHANGE"], clause.move = clause.move, None
    growth = cues.get("GROWTH")
    ranked = clause.superlative or ("ORDINAL" in cues and "STREAK" not in cues)
    if growth and not (clause.move or clause.figures or ranked or "STEADY" in cues):
        # "Posted growth" says that it grew.
        clause.move = Token(growth.start, growth.end, "MOVE", value=Move(growth.value or 1))
        del cues["GROWTH"]
    as_many = clause.against and clause.against.kind == "AS"
    ratio = as_many and any(said.value.unit in RATIOS for _, said in clause.figures)
    if clause.move and not clause.move.value.past and ratio:
        # "Lost twice as many jobs as Texas" compares the losses.
        cues["CHANGE"], clause.move = clause.move, None
    if clause.says("GROWTH", "STEP", "CHANGE") and not clause.move:
        clause.figures = [("other" if role == "other" else "level", said) for role, said in clause.figures]


def _occasions(clause: Clause) -> None:
    """ "Has topped $5 million three times" counts periods."""
    if len(clause.figures) != 2 or clause.against or clause.move:
        return
    (_, limit), (_, times) = clause.figures
    if limit.value.hedge in BOUNDS and times.value.unit == "times" and times.value.value.denominator == 1:
        times.value = times.value._replace(unit="", hedge=times.value.hedge.replace("multiple", ""))
        clause.cues["COUNT"] = clause.cues["SPAN"] = clause.figures.pop()[1]


def _never(clause: Clause) -> None:
    """ "Never fell below 70%" is so of no period."""
    word = clause.cues.get("NOT")
    if word and word.key == "never" and [said.value.hedge in BOUNDS for _, said in clause.figures] == [True]:
        del clause.cues["NOT"]
        clause.cues["NONE"] = clause.cues["SPAN"] = Token(word.start, word.end, "NONE")
        clause.move, clause.figures = None, [("level", clause.figures[0][1])]
