"""The kinds of word that syntax_contest.lark adds."""

from collections.abc import Iterator

from nlg.languages.en import words
from schemas.legend import Legend

SLOT_KINDS = {
    **dict.fromkeys(("margin", "figure"), "FIGURE"),
    **dict.fromkeys(("winner", "loser", "team"), "SIDE"),
    **{"player": "MEMBER", "score": "SCORE"},
}


def entries(legend: Legend) -> Iterator[tuple[str, str]]:
    if not (contest := legend.contest):
        return
    kinds: dict[str | None, str] = dict.fromkeys((*contest.notable, contest.performance), "STAT")
    kinds.update((name, "CHECKPOINT") for name in contest.checkpoints)
    kinds.update((name, "SEGMENT") for name in contest.segments)
    kinds[contest.overtime] = "OVERTIME"
    for name, meaning in legend.measures.items():
        for label in (meaning.label, *meaning.synonyms) if name in kinds else ():
            yield from ((text, kinds[name]) for text in (label, words.bare(label), words.singular(label)))
