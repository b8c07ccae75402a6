"""Tells a figure from a count of rows, a length of time and a distance back."""

from nlg.check.figures import from_digits
from nlg.check.matching import Matcher
from nlg.check.tokens import NONE_OF, Token, at, latest

_REACHES = ("为", "达", "达 到")


def numbered(tokens: list[Token], matcher: Matcher) -> list[Token]:
    """A figure becomes a COUNT of rows, a LENGTH of time, or an AGO, if the words after it say so."""
    done: list[Token] = []
    i = 0
    while i < len(tokens):
        token, last = tokens[i], i
        if token.named:
            if any(mode == NONE_OF for _, mode in token.classes) and latest(done).classes != token.classes:
                done.append(Token(token.start, token.end, "FIGURE", value=from_digits("0")))
        elif token.kind in ("AGO", "ON", "LATER"):
            token.value = token.value, -1 if token.kind == "LATER" else 1
        elif token.kind == "FIGURE":
            last = _number(tokens, i, matcher)
        done.append(token)
        i = last + 1
    return done


def _number(tokens: list[Token], i: int, matcher: Matcher) -> int:
    """Returns the place of the last token that the figure takes in."""
    token, after = tokens[i], at(tokens, i + 1)
    figure = token.value
    if figure.unit:
        return i
    moved = "PLACES" in after.senses and at(tokens, i - 1).kind in ("MOVE", "BY")
    if ("POINT" in after.senses or moved) and not after.named:
        token.end, token.senses = after.end, after.senses
        return i + 1
    if figure.scale == 1 and figure.step == 1 and (noun := _noun(tokens, i, matcher)):
        following = at(tokens, noun + 1)
        token.kind = "LENGTH" if tokens[noun].kind == "SPAN" else "COUNT"
        piece = "PIECE" in tokens[noun].senses and following.kind == "CLASS"
        token.senses = (following if piece else tokens[noun]).senses
        way = following.senses.get("AWAY")
        # "For two years before falling" is not two years ago.
        if way and token.kind == "LENGTH" and (following.han or at(tokens, noun + 2).kind != "MOVE"):
            token.kind, token.end = "AGO" if way > 0 else "LATER", following.end
            token.value = tokens[noun].value, way * int(figure.value)
            return noun + 1
    elif "COUNTER" in after.senses and after.kind == "CLASS":
        token.value, token.end = figure._replace(unit=after.key), after.end
        return i + 1
    return i


def _noun(tokens: list[Token], figure: int, matcher: Matcher) -> int:
    """Where the word for the rows or periods that a figure counts is, if there is one."""
    before = at(tokens, figure - 1)
    labelled = before.named and (before.end == tokens[figure].start or not before.han)
    for i in range(figure + 1, figure + 4):
        ahead, last = at(tokens, i), at(tokens, i - 1)
        if ahead.han and last.kind == "PLAIN" and last.han and ahead.start > last.end:
            # 15场的球队 counts games.
            break
        if ahead.kind in ("CLASS", "SPAN") and not _is_measured(ahead, last, before, matcher):
            return i
        if ahead.key == "大" and i == figure + 1 and not tokens[figure].value.hedge:
            ahead.kind = "CLASS"
            return i
        # 个 counts rows in 31个省份中 and 有11个, but not in 进球39个.
        if "PIECE" in ahead.senses:
            scope = tokens[: i + 8] if before.kind in ("COMMA", "AND", "AMONG") else tokens[i : i + 8]
            among = any(token.kind == "AMONG" for token in scope) and not labelled
            if among or before.key == "有" or at(tokens, i + 1).senses.get("CLASS"):
                return i
            if tokens[figure].value.hedge or (labelled and at(tokens, i + 1).kind != "CLASS"):
                break
        if ahead.kind not in ("WORD", "STREAK", "MOST", "PLAIN") or (ahead.han and ahead.kind == "WORD"):
            break
        if ahead.classes and ahead.named and at(tokens, i + 1).kind != "CLASS":
            break
    return 0


def _is_measured(noun: Token, last: Token, before_figure: Token, matcher: Matcher) -> bool:
    """Whether the table gives the number of such things, as it does for "42 stores" and 企业达到5762家."""
    if not noun.han:
        return noun.kind == "CLASS" and noun.named and matcher.is_a_measure(noun)
    reached = before_figure.key in _REACHES or before_figure.kind == "MOVE"
    if "COUNTER" in noun.senses and not noun.named:
        return (reached or before_figure.named) and matcher.in_a_label(noun)
    return noun.named and (last.named or reached)
