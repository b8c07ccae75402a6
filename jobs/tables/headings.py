"""Takes a row's or column's heading apart: its label, its period, its unit, and whether it gives a change."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal

from jobs.tables.amounts import Unit
from nlg.check.figures import unit_of
from nlg.check.labels import TOTAL
from nlg.check.lexer import Lexer
from nlg.check.tokens import Token, at
from nlg.languages.reading import When

_GLUE = {
    "OF",
    "IN",
    "FROM",
    "TO",
    "VS",
    "AT",
    "COMMA",
    "COLON",
    "OPEN",
    "CLOSE",
    "SLASH",
    "ARTICLE",
    "AS",
    "BREAK",
}
_CHANGES = ("CHANGE", "GROWTH", "STEP", "MOVE")
_PART = re.compile(r"(?i)^\W*(?:其中|of which)\W*")
_SIGN = re.compile(r"(?i)^(?:less|add|plus|减|加)(?:/\(?less\)?)?:\s*|^less (?!than)")
_UNIT_INTRO = re.compile(r"(?i)单位(?=[:：为 \dA-Z]|[十百千万亿]*[元人])|\bunits?:")
CURRENCY_CODES = "USD|EUR|GBP|CHF|JPY|CNY|RMB|CAD|AUD|NZD|HKD|SGD|INR|KRW|BRL|SEK|NOK|DKK|PLN|CZK|HUF|MXN|ZAR"
_SCALES = {"k": "thousand", "t": "thousand", "tsd": "thousand", "b": "billion", "bn": "billion"}
_SCALES |= {"mrd": "billion", "m": "million", "mn": "million", "mm": "million", "mio": "million"}
_FUSED = (
    re.compile(rf"\b(?P<scale>[kKTmMB])(?P<currency>(?:{CURRENCY_CODES})\b|[€$£](?![\d.]))"),
    re.compile(rf"(?<![A-Z])(?P<currency>{CURRENCY_CODES})(?P<scale>(?i:k|m[nm]?|bn?))?\b"),
    re.compile(r"\b(?P<scale>[km])(?P<currency>usd|eur|gbp)\b"),
    re.compile(r"\b(?P<currency>)(?P<scale>Tsd|Mio|Mrd)\b\.?"),
)
_FORECAST = re.compile(r"(?i)\b(?:forecasts?|forecasted|fcst)\b|预测值?")
_ESTIMATE = re.compile(
    r"(?i)\b(?:estimated?|estimates|est\b\.?|projected|projections?|outlook)(?!\w)|预计|预估"
)
_MARKED_YEAR = re.compile(
    r"((?:\b|FY)(?:19|20)\d\d|(?:FY|Q[1-4] ?'?)\d\d)(?: ?([AEFPB])|([aef])| ?\(([aefAEF])\))(?![\w&/-])"
)
_MARKS = {"A": "", "B": "budget"}


@dataclass(eq=False)
class Heading:
    text: str
    label: str = ""
    keys: frozenset[str] = frozenset()
    """The stems of the words that tell it from others."""
    classes: frozenset[str] = frozenset()
    unit: Unit = field(default_factory=Unit)
    borrows_unit: bool = False
    """The unit is that of its section, and may not apply to it."""
    times: list[When] = field(default_factory=list)
    against: When | None = None
    ago: str = ""
    """The unit of time by which it looks back, as "prior year" and "year on year" do."""
    states: str = ""
    """`change`, `growth` or `share`, if its words say so."""
    short: str = ""
    """The label without those words."""
    short_keys: frozenset[str] = frozenset()
    whole: str = ""
    """What a share is of."""
    total: bool = False
    part: bool = False
    """It begins "of which"."""
    qualified: bool = False
    """A word such as "adjusted" sets it apart from the plain measure."""
    forecast: bool = False
    """Its figures have not happened. The label leaves out the word that says so."""

    @property
    def ago_only(self) -> bool:
        return bool(self.ago) and not self.times


def read_heading(text: str, lexer: Lexer, dated: bool = True) -> Heading:
    heading = Heading(text, part=bool(_PART.match(text)))
    text = unicodedata.normalize("NFKC", text)
    text = _spelt_out(_SIGN.sub("", _PART.sub("", text)))
    if (plain := _without_forecast(text)) != text:
        heading.forecast, text = True, re.sub(r"\(\s*\)", "", plain).strip()
    tokens = lexer.tokens(text)
    taken = _take_unit(heading, tokens, text)
    for i, token in enumerate(tokens):
        if token.kind == "TIME" and dated and not token.value.weekday:
            if at(tokens, i - 1).kind in ("VS", "FROM") and (heading.times or len(tokens) > i + 1 or i > 1):
                heading.against = token.value
            else:
                heading.times.append(token.value)
            taken.add(token)
        elif token.kind in ("AGO", "ON") and dated:
            heading.ago = token.value
            taken |= {token, at(tokens, i - 1)} if at(tokens, i - 1).kind == "VS" else {token}
    if heading.times or heading.ago:
        taken |= {t for t in tokens if t.key in ("本期", "current")}
    if heading.times:
        taken |= {t for t in tokens if t.kind == "SPAN" or t.key in ("end", "fiscal")}
        taken |= {t for i, t in enumerate(tokens) if t.kind == "FIGURE" and at(tokens, i + 1).kind == "SPAN"}
    kept = [token for token in tokens if token not in taken]
    heading.label, heading.keys = _spelt(text, tokens, kept)
    heading.classes = frozenset(name for token in kept for name, mode in token.classes if mode)
    heading.qualified = not heading.classes.isdisjoint(lexer.qualifiers)
    heading.total = any(_says_total(token) for token in kept) or (
        TOTAL in heading.classes and not heading.keys
    )
    if share := next((token for token in tokens if token.kind == "SHARE"), None):
        heading.states = "share"
        heading.short, heading.short_keys = _spelt(text, tokens, [t for t in kept if t.end <= share.start])
        heading.whole = _spelt(text, tokens, [t for t in kept if t.start >= share.end])[0]
    elif changes := [t for i, t in enumerate(kept) if _says_change(t, at(kept, i + 1))]:
        heading.states = "growth" if any(token.kind == "GROWTH" for token in changes) else "change"
        heading.short, heading.short_keys = _spelt(text, tokens, [t for t in kept if t not in changes])
    elif any(token.kind == "ON" for token in taken):
        heading.states, heading.short, heading.short_keys = "change", heading.label, heading.keys
    return heading


def _without_forecast(text: str) -> str:
    # An estimated useful life is no forecast.
    of_a_period = re.search(r"\d\d", text) or _ESTIMATE.fullmatch(text.strip())
    return _FORECAST.sub("", _ESTIMATE.sub("", text) if of_a_period else text)


def _spelt_out(text: str) -> str:
    """Parts what headers run together: kEUR, RevenueUSDm, revenue_k, 2025E."""
    text = re.sub(r"_[kK](?=_|$)", " thousand", text).replace("_", " ")
    # Alone, Dec is no decrease.
    text = re.sub(r"(?i)^dec\.?$", "December", text)
    for fused in _FUSED:
        text = fused.sub(_currency_and_scale, text)
    return _MARKED_YEAR.sub(
        lambda year: f"{year[1]} {_MARKS.get(year[year.lastindex or 0].upper(), 'forecast')}", text
    )


def _currency_and_scale(found: re.Match[str]) -> str:
    gap = " " * found.string[: found.start()][-1:].islower()
    return gap + " ".join(filter(None, (found["currency"], _SCALES.get((found["scale"] or "").lower()))))


def _says_change(token: Token, after: Token) -> bool:
    within_a_word = token.han and after.kind == "WORD" and after.han
    return (
        token.kind in _CHANGES
        and not token.classes
        and not within_a_word
        and not (token.kind == "MOVE" and token.value.past)
    )


def _says_total(token: Token) -> bool:
    return any(name == TOTAL for name, _ in token.classes) and (
        token.kind == "SUM" or token.key in ("总", "overal")
    )


def _take_unit(heading: Heading, tokens: list[Token], text: str) -> set[Token]:
    name, worth, taken, depth = "", None, set[Token](), 0
    intro = _UNIT_INTRO.search(text)
    for i, token in enumerate(tokens):
        depth += (token.kind == "OPEN") - (token.kind == "CLOSE")
        senses, before = token.senses, at(tokens, i - 1)
        # 人 and 元 are units only where units are given.
        if token.han and not (
            depth or (intro and token.start >= intro.end()) or before in taken or before.kind == "COMMA"
        ):
            continue
        found = (
            senses.get("UNIT")
            or senses.get("SIGN")
            or (
                "percent"
                if token.kind == "SHARE" and token.key[0] in "%p" and not token.key.startswith(("pro", "por"))
                else ""
            )
        )
        if found and found not in ("times", "cents" if not depth else ""):
            unit, part = unit_of(found)
            name = unit if not name or name in "$¥" or unit == "points" else name
            worth = worth if part == 1 else Decimal(1) / part.denominator
        elif "SCALE" in senses or (
            "LETTER" in senses
            and (
                before in taken
                or (depth and before.kind == "OPEN" and senses["LETTER"] != "9")
                or (before.classes and token is tokens[-1] and not token.capital)
            )
        ):
            worth = (worth or 1) * Decimal(10) ** int(senses.get("SCALE") or senses["LETTER"])
        elif token.kind in ("FIGURE", "UNREADABLE") and re.fullmatch(
            r"\D*(1,)?000s?", text[token.start : token.end]
        ):
            name, worth = (token.value.unit if token.value else "") or name, Decimal(1000)
        else:
            # Text names such a currency by a word that the label must keep.
            name = name or "".join(re.findall(rf"^(?:{CURRENCY_CODES})$", text[token.start : token.end]))
            continue
        if token.kind != "SHARE":
            taken.add(token)
    taken |= {token for token in tokens if intro and intro.start() <= token.start < intro.end()}
    heading.unit = Unit(name, worth)
    return taken


def _spelt(text: str, tokens: list[Token], kept: list[Token]) -> tuple[str, frozenset[str]]:
    """The text of the kept tokens, without the punctuation and prepositions left dangling."""
    if len(kept) < len(tokens):
        letters = list(text)
        for token in set(tokens) - set(kept):
            letters[token.start : token.end] = "\0" * (token.end - token.start)
        for i, token in enumerate(tokens):
            if (
                token.kind in _GLUE - {"OPEN", "CLOSE"}
                and not token.classes
                and not token.han
                and _dangles(tokens, i, kept)
            ):
                letters[token.start : token.end] = "\0" * (token.end - token.start)
        text = re.sub(r"[(（][\s\0]*[)）]", "", "".join(letters))
        text = re.sub(r"(?<=[(（])\0+|\0+(?=[)）]|$)|^\0+", "", text).replace("\0", " ")
    words = [token for token in kept if token.kind not in _GLUE]
    keys = frozenset(
        t.key
        for t in words
        if t.kind not in ("PLAIN", "SUM") and not any(name == TOTAL for name, _ in t.classes)
    )
    generic = all(token.kind == "PLAIN" and (token.han or token.key in ("amount", "valu")) for token in words)
    return "" if generic else _balanced(" ".join(text.split()).strip(" *")), keys


def _balanced(label: str) -> str:
    return label if label.count("(") == label.count(")") else " ".join(re.sub("[()]", " ", label).split())


def _dangles(tokens: list[Token], i: int, kept: list[Token]) -> bool:
    def solid(side: list[Token]) -> bool:
        return next((token in kept for token in side if token.kind not in _GLUE), False)

    return not solid(tokens[i + 1 :]) or not any(
        token in kept and token.kind not in _GLUE for token in tokens[:i]
    )
