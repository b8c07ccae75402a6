"""Joins a number to its sign, currency, scale, unit and hedge."""

import re
from copy import copy
from fractions import Fraction
from functools import lru_cache

from nlg.check.tokens import Figure, Token, at, kind_set, latest

SUFFIX = re.compile(r"(?:st|nd|rd|th|[kmbx]|bn|mn|mm|tn|bps?|pp|ppts?|pct|[mb]illion|usd|eur|gbp|rmb)\b")
_ORDINAL = {"st", "nd", "rd", "th"}
_SMALL_UNITS = {
    "percent": ("percent", 100),
    "points": ("points", 100),
    "basis_points": ("points", 10_000),
    "permille": ("percent", 1000),
    "permille_points": ("points", 1000),
    "cents": ("$", 100),
}
_STARTS = {"FIGURE", "TIME", "PAIR", "NUMBER", "MULTIPLE", "DIGITS", "ZERO"}
# After one of these, a figure in brackets is a negative amount rather than an aside.
_TAKES_A_FIGURE = kind_set("BE OF TO FROM VS BY AT AND")


@lru_cache(maxsize=20_000)
def from_digits(digits: str) -> Figure:
    whole, _, decimals = digits.replace(",", "").partition(".")
    places = 10 ** len(decimals)
    return Figure(Fraction(int(whole + decimals), places), Fraction(1, places))


def unit_of(name: str) -> tuple[str, Fraction]:
    """A unit as figures carry it, and what one of the named unit is worth in it."""
    unit, parts = _SMALL_UNITS.get(name, (name, 1))
    return unit, Fraction(1, parts)


def assemble(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    i = 0
    while i < len(tokens):
        token = tokens[i]
        i += 1
        if token.kind == "ZERO" and (at(tokens, i).kind == "FIGURE" or "SIGN" in at(tokens, i).senses):
            # "Was positive $5" gives the figure itself.
            token.kind = "BE" if token.value == "over" else "UNREADABLE"
        elif token.kind in _STARTS:
            i = _figure(token, done, tokens, i)
        elif token.kind == "ARTICLE" and "SCALE" in at(tokens, i).senses:
            token.kind, token.value = "FIGURE", from_digits("1")
            i = _figure(token, done, tokens, i)
        elif "SCALE" in token.senses and token.han and _stands_for_one(token, latest(done), at(tokens, i)):
            tokens.insert(i, copy(token))
            token.kind, token.value, token.end = "FIGURE", from_digits("1"), token.start
            i = _figure(token, done, tokens, i)
        elif token.kind == "PLACED":
            token.kind, token.value = "ORDINAL", from_digits(token.value)
        elif (
            "MINUS" in token.senses
            and latest(done).kind == "BE"
            and at(tokens, i).kind in ("", "STOP", "IN", "COMMA")
        ):
            token.kind, token.value = "FIGURE", Figure(Fraction(), Fraction(), "digits", "under")
        elif "SCALE" in token.senses and not token.han:
            token.kind = "UNREADABLE"
        done.append(token)
    return [token for token in done if token.kind not in ("DASH", "PLUS")]


def _stands_for_one(scale: Token, before: Token, after: Token) -> bool:
    """As 万亿 does in 突破万亿元, and does not in the heading (万亿元)."""
    return "HEDGE" in before.senses or (before.kind in ("BE", "TO") and "UNIT" in after.senses)


def _figure(token: Token, before: list[Token], tokens: list[Token], i: int) -> int:
    """Widens the token over its parts, which it takes from `before` and from `tokens[i:]`."""
    after = at(tokens, i)
    if token.kind in ("TIME", "PAIR"):
        priced = "SIGN" in latest(before).senses
        counted = "SCALE" in after.senses or "UNIT" in after.senses or "POINT" in after.senses
        if token.kind == "TIME" and "FIGURE" in token.senses and (priced or counted):
            token.become("FIGURE")
        elif (
            token.kind == "PAIR" and len(token.listed) == 2 and (priced or (counted and after.key != "point"))
        ):
            low, high = (member.value for member in token.listed)
            token.kind, token.value, token.listed = "FIGURE", low._replace(upto=high.value), ()
        else:
            return i
    elif token.kind != "FIGURE":
        token.kind, token.value = "FIGURE", _worded(token)
    figure: Figure = token.value
    if after.key in _ORDINAL and after.start == token.end:
        token.kind, token.end = "ORDINAL", after.end
        return i + 1
    if _is_a_caption(token, before, after):
        token.kind = "PLAIN"
        token.start = before.pop().start
        return i + (after.key == "]")
    if "NUMBERED" in latest(before).senses and token.start - before[-1].end == 2 and figure.step == 1:
        token.kind, token.start = "ORDINAL", before.pop().start
        return i
    if after.kind == "SLASH" and (under := at(tokens, i + 1)).kind == "FIGURE" and under.value.value:
        figure = Figure(figure.value / under.value.value, Fraction(), "percent", "fraction")
        token.end, i = under.end, i + 2
    figure, i = _with_parts(token, figure, before, tokens, i)
    last = latest(before)
    if last.kind == "OPEN" and at(tokens, i).kind == "CLOSE" and latest(before, 2).kind in _TAKES_A_FIGURE:
        figure = figure._replace(value=-abs(figure.value), signed=True)
        token.start, token.end, i = before.pop().start, tokens[i].end, i + 1
    figure = _with_range(token, figure, before)
    while (last := latest(before)).kind == "ARTICLE" and "HEDGE" in latest(before, 2).senses:
        before.pop()
    # "Over the three years" has no hedge, nor has "above the 5% limit".
    hedge = (
        "" if at(tokens, i).kind == "LIMIT" and "MOVE" in last.senses else str(last.senses.get("HEDGE", ""))
    )
    if hedge and (hedge != "over" or token.start - last.end <= 3):
        if figure.hedge == "multiple" and figure.value < 1:
            hedge = {"over": "under", "nearly": "just_over"}.get(hedge, hedge)
        if figure.hedge in ("fraction", "multiple"):
            figure = figure._replace(step=Fraction())
        figure = figure._replace(hedge=hedge)
        token.start, token.key = before.pop().start, f"{hedge} {token.key}"
    token.value = figure
    return i


def _is_a_caption(number: Token, before: list[Token], after: Token) -> bool:
    """As in "Table 2" and "[2]"."""
    word = latest(before)
    if number.value.step != 1 or number.value.value > 99 or not number.key.isdigit():
        return False
    titled = "CAPTION" in word.senses and (word.capital or (word.han and not latest(before, 2).classes))
    return (titled and not {"UNIT", "SCALE"} & after.senses.keys()) or (word.key, after.key) == ("[", "]")


def _worded(token: Token) -> Figure:
    if token.kind == "ZERO":
        return Figure(Fraction(), Fraction(), "digits", token.value)
    number = Fraction(token.value)
    if token.kind == "MULTIPLE":
        return Figure(number, Fraction(), "times", "multiple")
    if token.kind == "DIGITS":
        least = Fraction(10 ** (int(number) - 1))
        return Figure(least, Fraction(), "digits", upto=10 * least - Fraction(1, 10**9))
    return Figure(number, Fraction(1))


def _with_parts(
    token: Token, figure: Figure, before: list[Token], tokens: list[Token], i: int
) -> tuple[Figure, int]:
    sign, unit, scale, hedge, worth = 0, "", 1, figure.hedge, None
    following = at(tokens, i + 1).senses
    bracketed = latest(before).kind == "OPEN" and at(tokens, i).kind == "CLOSE"
    if bracketed and ("UNIT" in following or "SCALE" in following or "SIGN" in latest(before, 2).senses):
        sign, token.start, token.end, i = -1, before.pop().start, tokens[i].end, i + 1
    while before:
        last = before[-1]
        glued = last.end == token.start and latest(before, 2).kind != "FIGURE"
        if "SIGN" in last.senses and not unit:
            unit = last.senses["SIGN"]
        elif not sign and ("MINUS" in last.senses or (last.kind == "DASH" and glued and not _hyphen(before))):
            counted = {"UNIT", "SCALE"} & at(tokens, i).senses.keys() or latest(before, 2).kind == "BE"
            if last.han and not counted:
                break
            sign = -1
        elif not sign and last.kind == "PLUS" and glued:
            sign = 1
        else:
            break
        token.start = before.pop().start
    named = ""
    while (after := at(tokens, i)).senses:
        senses = after.senses
        if "SCALE" in senses and not named and scale < 10**13:
            scale *= 10 ** int(senses["SCALE"])
        elif "LETTER" in senses and scale == 1 and (after.start == token.end or unit):
            scale = 10 ** int(senses["LETTER"])
        elif (
            not named
            and (found := senses.get("UNIT") or senses.get("SIGN"))
            and ("UNIT" in senses or at(tokens, i + 1).kind != "FIGURE")
        ):
            named = found
        elif "PIECE" in senses and "AFTER" in at(tokens, i + 1).senses and at(tokens, i + 1).kind != "MOVE":
            pass
        elif (
            "AFTER" in senses and hedge in ("", "fraction") and _trails(after, at(tokens, i + 1), bool(named))
        ):
            hedge = senses["AFTER"]
        elif after.key in ("% of", "percent of") and not named:
            named, after.kind, after.start = "percent", "OF", after.end - 2
            token.end = after.start - 1
            break
        else:
            break
        token.end, i = after.end, i + 1
    if not (sign or unit or named or scale > 1 or hedge != figure.hedge):
        return figure, i
    value, step, upto = figure.value, figure.step, figure.upto
    if named:
        named, worth = unit_of(named)
        if unit and named in ("percent", "points"):
            token.kind = "UNREADABLE"
    factor = scale if worth is None else scale * worth
    if figure.hedge == "fraction" and scale > 1:
        figure, step, hedge = figure._replace(unit=""), Fraction(1, 10), ""
    unit = named if named and unit in ("", "$", "¥") else unit
    token.key += f" {unit} {scale}"
    value = value * factor * (sign or 1)
    return Figure(
        value, step * factor, unit or figure.unit, hedge, scale, bool(sign), upto and upto * factor
    ), i


def _hyphen(before: list[Token]) -> bool:
    word = latest(before, 2)
    return word.end == before[-1].start and word.kind != "OPEN" and word.key.isascii() and word.key.isalnum()


def _trails(hedge: Token, after: Token, closed: bool) -> bool:
    """多 in 300多亿 and 一倍多 is a hedge, but not in 5%多于; nor is "plus" before another figure."""
    if hedge.kind == "MOVE":
        return not closed or after.kind not in ("FIGURE", "WORD")
    return after.kind != "FIGURE" and "SIGN" not in after.senses


def _with_range(token: Token, figure: Figure, before: list[Token]) -> Figure:
    """A figure may end a range, or lend its scale and unit to the one that it is joined to."""
    link, first = latest(before), latest(before, 2)
    if (
        link.kind == "FIGURE"
        and link.end == token.start
        and link.value.scale > figure.scale
        and not link.value.unit
    ):
        token.start = before.pop().start
        return figure._replace(value=figure.value + link.value.value)
    if first.kind != "FIGURE" or (link.kind not in ("TO", "AND", "DASH") and link.key != "~"):
        return figure
    low: Figure = first.value
    lead = latest(before, 3)
    ranged = link.kind not in ("TO", "AND") or lead.kind == "BETWEEN" or (link.kind == "TO" and not low.unit)
    # "Rose 5 to 20" gives a change and a level.
    ranged = ranged and lead.kind not in (("FROM", "MOVE", "BY") if link.kind == "TO" else ("FROM",))
    if ranged or lead.kind == "FROM" or link.kind == "AND":
        if not low.unit and low.scale == 1 and figure.unit in ("percent", "points"):
            low = low._replace(value=low.value / 100, step=low.step / 100, unit=figure.unit)
        elif (
            low.scale == 1
            and low.unit in ("", figure.unit)
            and abs(low.value) * figure.scale < abs(figure.value) * 100
        ):
            scaled = low.value * figure.scale, low.step * figure.scale
            low = Figure(*scaled, figure.unit, low.hedge, figure.scale, low.signed)
    if ranged and low.unit == figure.unit and low.value < figure.value:
        token.start = first.start
        del before[-3 if lead.kind == "BETWEEN" else -2 :]
        return low._replace(upto=figure.value)
    if not ranged:
        first.value = low
    return figure
