"""Words whose kind depends on their neighbours. Each rule takes the tokens and the place of its word."""

from collections.abc import Callable
from fractions import Fraction
from itertools import takewhile

from nlg.check.figures import from_digits
from nlg.check.labels import TOTAL
from nlg.check.precision import is_currency
from nlg.check.tokens import Figure, Token, at
from nlg.languages.reading import When

_NUMERALS = "一二三四五六七八九十"
_LINKS = ("AND", "TO", "COMMA")
_QUARTERS = 4


def reread(tokens: list[Token]) -> list[Token]:
    # From the right, since "the second and third quarters" gives its noun last.
    for i in reversed(range(len(tokens))):
        token = tokens[i]
        if "RATIO" in token.senses:
            _ratio(tokens, i)
        elif not token.named and (rule := _RULES.get(token.kind)):
            rule(tokens, i)
    return tokens


def _become(token: Token, kind: str, value: object = None) -> None:
    token.kind, token.value = kind, value


def _names_a_measure(tokens: list[Token], i: int) -> bool:
    word = at(tokens, i)
    return word.named and any(mode for _, mode in word.classes) and at(tokens, i + 1).kind != "CLASS"


def _none(tokens: list[Token], i: int) -> None:
    """ "Had no debt"."""
    if _names_a_measure(tokens, i + 1) and at(tokens, i - 1).kind == "BE":
        _become(tokens[i], "FIGURE", from_digits("0"))


def _majority(tokens: list[Token], i: int) -> None:
    """ "Most of revenue"."""
    if _names_a_measure(tokens, i + 1):
        _become(tokens[i], "FIGURE", Figure(Fraction(1, 2), Fraction(), "percent", "over"))


def _ordinal(tokens: list[Token], i: int) -> None:
    token, after = tokens[i], at(tokens, i + 1)
    if token.han and after.kind == "MOVE" and len(after.key) == 1 and not after.named:
        # 第二大
        _become(after, "MOST", after.value.direction)
    elif not token.han and token.value.value <= _QUARTERS and (like := _period_left_out(tokens, i)):
        _become(token, "TIME", like._replace(nth=int(token.value.value)))
    elif not i and after.kind == "COMMA" and token.key.isalpha():
        token.kind = "PLAIN"


def _period_left_out(tokens: list[Token], i: int) -> When | None:
    """The kind of period that an ordinal stands for, as in "the third quarter, up from the second"."""
    before, after, then = (at(tokens, i + offset) for offset in (-1, 1, 2))
    if after.kind == "SPAN" and after.value == "quarter" and before.kind in _LINKS:
        if at(tokens, i - 2).kind != "ORDINAL":
            return None
        year = at(tokens, i + 3) if then.kind in ("OF", "IN") else then
        dated = year.kind == "TIME" and year.value.months == 12
        for word in tokens[i + 1 : tokens.index(year) + 1] if dated else [after]:
            word.kind, word.named, word.classes, tokens[i].end = "PLAIN", False, (), word.end
        return When(year.value.year if dated else 0, months=3)
    # With no "the" before it, it is a place.
    if tokens[i].start - before.end < len(" the ") and before.kind != "COMMA":
        return None
    if after.kind in _LINKS and _is_nth(then) and (after.kind != "COMMA" or at(tokens, i + 3).kind in _LINKS):
        return When(then.value.year, months=then.value.months)
    ends = before.kind in ("FROM", "VS", "IN", "TO") and after.kind in ("", "COMMA", "BREAK", "AND", "TO")
    ranks = any(word.kind in ("RANK", "ORDINAL", "MOST", "PLACE") for word in tokens[:i])
    earlier = next(filter(_is_nth, reversed(tokens[:i])), None) if ends and not ranks else None
    return When(earlier.value.year, months=earlier.value.months) if earlier else None


def _is_nth(token: Token) -> bool:
    return token.kind == "TIME" and token.value.months in (3, 6) and token.value.nth > 0


def _sum(tokens: list[Token], i: int) -> None:
    """ "In all regions"."""
    if tokens[i].key == "in all" and "CLASS" in (at(tokens, i + 1).kind, at(tokens, i + 2).kind):
        tokens[i].kind = "EVERY"


def _tied(tokens: list[Token], i: int) -> None:
    """ "The highest level", and "its 2019 level"."""
    if (
        at(tokens, i - 1).kind in ("MOST", "RECORD", "TIME")
        and tokens[i].key == "level"
        and at(tokens, i + 1).kind not in ("WITH", "AT")
    ):
        tokens[i].kind = "PLAIN"


def _vague(tokens: list[Token], i: int) -> None:
    """ "One of the four regions"."""
    if at(tokens, i + 1).kind == "FIGURE" and at(tokens, i + 2).kind == "CLASS":
        _become(tokens[i], "FIGURE", from_digits("1"))


def _figure(tokens: list[Token], i: int) -> None:
    token, before, after = tokens[i], at(tokens, i - 1), at(tokens, i + 1)
    noun = at(tokens, i + 2) if after.kind == "PLAIN" else after
    if token.key == "一" and after.kind == "CLASS" and (before.named or before.kind == "MOST"):
        token.kind = "PLAIN"
    elif "TALK" in noun.senses and not noun.named and token.key.isalpha():
        # "Three takeaways" counts what the text says.
        token.kind = "PLAIN"
    elif "ALTERS" in before.senses and not before.named and after.named and not token.value.unit:
        # "Opened 5 stores" is neither how many there are nor the net change.
        token.kind = "UNREADABLE"
    elif token.key == "three quarters" and ("RECENT" in before.senses or before.kind == "EVERY"):
        token.value = from_digits("3")
        tokens.insert(i + 1, Token(token.end, token.end, "SPAN", "quarter", "quarter", {"SPAN": "quarter"}))


def _first(tokens: list[Token], i: int) -> None:
    if at(tokens, i + 1).kind == "MOVE" or not tokens[i].han:
        _become(tokens[i], "ORDINAL", from_digits("1"))
    else:
        _become(tokens[i], "PLAIN")


def _plain(tokens: list[Token], i: int) -> None:
    if any(name != TOTAL and mode for name, mode in tokens[i].classes):
        tokens[i].kind = "WORD"


def _place(tokens: list[Token], i: int) -> None:
    """In 前三, a numeral needs no word after it."""
    after = at(tokens, i + 1)
    if after.kind == "WORD" and not after.named and after.key in _NUMERALS:
        _become(after, "FIGURE", from_digits(str(_NUMERALS.index(after.key) + 1)))


def _move(tokens: list[Token], i: int) -> None:
    """ "Raised $5" and "fell $5 short of" tell of no change."""
    token, after, then = tokens[i], at(tokens, i + 1), at(tokens, i + 2)
    if token.han and after.kind == "CLASS" and then.kind == "AMONG":
        # 在下降的产品中 only says which rows are meant.
        _become(token, "VERB")
    elif after.kind == "FIGURE" and token.value.verb:
        got = "GETS" in token.senses and is_currency(after.value.unit) and then.kind != "TO"
        if got or then.key == "short of":
            _become(token, "BE")


def _versus(tokens: list[Token], i: int) -> None:
    """ "10% over budget" """
    planned = ("target", 1) in at(tokens, i + 1).classes
    if "MOVE" in tokens[i].senses and planned and not any(word.kind == "MOVE" for word in tokens[:i]):
        tokens[i].become("MOVE")


def _comma(tokens: list[Token], i: int) -> None:
    """ "Other income, net" is one name."""
    net_of = at(tokens, i + 2).kind == "OF" and at(tokens, i + 3).kind != "FIGURE"
    alone = at(tokens, i + 2).kind in ("BE", "OF", "COMMA", "MOVE", "SUM", "IN") and not net_of
    if at(tokens, i + 1).key == "net" and at(tokens, i - 1).named and alone:
        tokens[i].kind = "PLAIN"


def _before_or_after(tokens: list[Token], i: int) -> None:
    """ "Before 2020", and "revenue after 2020 was", name no one period."""
    token, after = tokens[i], at(tokens, i + 1)
    bounds = token.kind == "BREAK" or (at(tokens, i - 1).named and at(tokens, i + 2).kind == "BE")
    if "AWAY" in token.senses and after.kind == "TIME" and bounds:
        after.kind = "UNREADABLE"


def _time(tokens: list[Token], i: int) -> None:
    """ "Ended 2024 with"."""
    if "CLOSES" in (before := at(tokens, i - 1)).senses and at(tokens, i + 1).kind in ("WITH", "AT"):
        tokens[i].senses = {**tokens[i].senses, "CLOSES": before.key}


def _shown(tokens: list[Token], i: int) -> None:
    """ "Four of the eleven years shown"."""
    if tokens[i].key == "year shown" and at(tokens, i - 1).kind == "FIGURE":
        tokens[i].senses = {"SPAN": "year"}
        tokens[i].become("SPAN")


def _from(tokens: list[Token], i: int) -> None:
    """从增量看 and 自美国进口 give no starting point."""
    rest = list(takewhile(lambda token: token.kind not in ("COMMA", "BREAK"), tokens[i + 1 :]))
    viewed = any(token.key.endswith("看") for token in rest)
    whence = at(rest, 0).named and not any(token.kind in ("TO", "MOVE", "SWING") for token in rest)
    if tokens[i].han and (viewed or (whence and at(tokens, i - 1).kind in ("", "COMMA", "BREAK", "TIME"))):
        tokens[i].kind = "IN"


def _ratio(tokens: list[Token], i: int) -> None:
    """The 率 of 费用率 and 净利率 puts what comes before it over revenue."""
    token = tokens[i]
    if not token.named and any(
        name in ("cost", "profit") and mode for name, mode in at(tokens, i - 1).classes
    ):
        token.kind, token.value, token.named = "PLAIN", "margin", True


_RULES: dict[str, Callable[[list[Token], int], None]] = {
    "NONE": _none,
    "MAJORITY": _majority,
    "ORDINAL": _ordinal,
    "SUM": _sum,
    "TIED": _tied,
    "VAGUE": _vague,
    "FIGURE": _figure,
    "FIRST": _first,
    "PLAIN": _plain,
    "PLACE": _place,
    "MOVE": _move,
    "BREAK": _before_or_after,
    "AFTERWARDS": _before_or_after,
    "TIME": _time,
    "VS": _versus,
    "COMMA": _comma,
    "CHANGE": _plain,
    "THROUGHOUT": _shown,
    "FROM": _from,
}
