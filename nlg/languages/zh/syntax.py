"""Whether a wording is well made.

There is no grammar of Chinese here. A wording must be its draft, but for offered words of the same
kind and the few changes of order that bulletins make.
"""

import re

from nlg.languages.interface import SLOT
from schemas.legend import Legend
from schemas.report import Draft

_EARLIER = ("上年同期", "去年同期", "上年", "去年", "上季度", "上月", "上周", "前一日", "上期")
_KINDS = {
    "BE": ["为", "达", "达到"],
    "BASE": ["同比", "环比", *(than + earlier for than in "比较" for earlier in _EARLIER)],
    "THAN": ["比", "较"],
    "EARLIER": _EARLIER,
    "TO": ["至", "到"],
    "FROM": ["由", "从"],
    "RANK": ["居", "位居", "位列", "排名"],
    "BUT": ["但", "而"],
}
_CHANGE = r"((?:<BASE>)?<MOVE><[a-z_]*change>)"
_VALUE = r"(<[a-z_]*value>)"
# Each way to put something, and the one way that stands for them all.
_SAME = [
    ("<THAN><EARLIER>", "<BASE>"),
    ("^(?:<period>，?<name>|<name><period>)", "<period><name>"),
    ("<name>的<MEASURE>", "<name><MEASURE>"),
    (f"<MEASURE>{_VALUE}，{_CHANGE}", r"<MEASURE><BE>\1，\2"),
    # Only at the end, since a clause that follows may speak of the last figure.
    (f"<MEASURE>{_CHANGE}，<BE>{_VALUE}(?=[；。]|$)", r"<MEASURE><BE>\2，\1"),
]


def well_formed(wording: str, draft: Draft, legend: Legend) -> bool:
    kinds = _kinds(draft, legend)
    offered = {*draft.words, *re.findall(r"[^\w{}]", draft.template), "，"}
    words = "|".join(map(re.escape, sorted(offered, key=len, reverse=True)))
    if not re.fullmatch(f"(?>{SLOT.pattern}|{words})+", wording):
        return False

    def kind(found: re.Match[str]) -> str:
        name = kinds.get(found[0]) or found[1]
        return f"<{name}>" if name else found[0]

    def skeleton(text: str) -> str:
        text = re.sub(f"{SLOT.pattern}|{words}", kind, text)
        for pattern, standard in _SAME:
            text = re.sub(pattern, standard, text)
        return text

    return skeleton(wording) == skeleton(draft.template)


def _kinds(draft: Draft, legend: Legend) -> dict[str, str]:
    kinds = {word: kind for kind, words in _KINDS.items() for word in words}
    labels = {label for m in legend.measures.values() for label in (m.label, *m.synonyms)}
    kinds |= dict.fromkeys(labels, "MEASURE")
    kinds |= {f"{{{name}}}": "MEASURE" for name, text in draft.slots.items() if text in labels}
    moves = {
        word
        for term in legend.terms
        if term.sense in ("up", "down") and term.written_in(legend.language)
        for word in (*(term.verb or ()), term.phrase)
        if word
    }
    # Amounts and rates take different verbs, and with two in a sentence either's would be on offer.
    if sum(word in draft.template for word in moves) == 1:
        kinds |= dict.fromkeys(moves, "MOVE")
    return kinds
