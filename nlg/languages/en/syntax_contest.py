"""The kinds of word that syntax_contest.lark adds."""

from collections.abc import Iterator

from nlg.languages.en import words
from schemas.legend import Legend

SLOT_KINDS = {
    **dict.fromkeys(("margin", "figure"), "FIGURE"),
    **dict.fromkeys(("winner", "loser", "team"), "SIDE"),
    **{"player": "MEMBER", "score": "SCORE"},
}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def segment_names(legend: Legend, measure: str) -> list[str]:
    """What a segment may be called for short, such as "the fourth"."""
    segments = legend.contest.segments if legend.contest else []
    return [f"the {ordinal}" for ordinal, name in zip(ORDINALS, segments, strict=False) if name == measure]


def entries(legend: Legend) -> Iterator[tuple[str, str]]:
    if not (contest := legend.contest):
        return
    yield from ((text, "SEGMENT") for name in contest.segments for text in segment_names(legend, name))
    kinds: dict[str | None, str] = dict.fromkeys((*contest.notable, contest.performance), "STAT")
    kinds.update((name, "SEGMENT") for name in contest.segments)
    kinds.update((name, "CHECKPOINT") for name in contest.checkpoints)
    kinds[contest.overtime] = "OVERTIME"
    for name, meaning in legend.measures.items():
        for label in (meaning.label, *meaning.synonyms) if name in kinds else ():
            yield from ((text, kinds[name]) for text in (label, words.bare(label), words.singular(label)))
