"""Whether a wording is well made.

There is no grammar of Chinese here. A wording must be its draft, but for offered words of the same
kind and the few changes of order that bulletins make.
"""

import re
from itertools import product

from nlg.languages.interface import SLOT
from nlg.languages.zh.words import MOVES, PRICES, compared
from schemas.legend import Legend
from schemas.report import Draft

_KINDS = {"TO": ["至", "到"], "FROM": ["由", "从"]}
_CHANGE = rf"((?:{'|'.join(PRICES.values())})?(?:<BASE>)?(?:名义)?<MOVE\w+><[a-z_]*change>)"
_VALUE = r"(<[a-z_]*value>)"
# Each way to put something, and the one way that stands for them all.
_SAME = [
    ("^(?:<period>，?<name>|<name><period>)", "<period><name>"),
    ("<name>的<MEASURE>", "<name><MEASURE>"),
    (f"<MEASURE>{_VALUE}，{_CHANGE}", r"<MEASURE>为\1，\2"),
    # Only at the end, since a clause that follows may speak of the last figure.
    (f"<MEASURE>{_CHANGE}，为{_VALUE}(?=[；。]|$)", r"<MEASURE>为\2，\1"),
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
    for base, to_date in product(legend.bases, (False, True)):
        kinds |= dict.fromkeys(compared(base, legend, to_date), "BASE")
    # Amounts, rates and prices each take their own verbs.
    for measured, directions in MOVES.items():
        for way, verbs in enumerate(directions):
            kinds |= dict.fromkeys(verbs, f"MOVE_{measured}_{way}")
    return kinds
