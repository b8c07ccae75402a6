"""The drafts that the editor may split, and the pairs of drafts that it may join."""

from collections.abc import Container, Iterator, Sequence

from nlg.languages.interface import SLOT
from nlg.languages.phrases import free_name
from schemas.report import Draft

STOPS = (".", "。")


def paired(first: Draft, second: Draft) -> Draft:
    """Two sentences as one draft."""
    slots, names = dict(first.slots), {}
    for name, text in second.slots.items():
        names[name] = free_name(name, slots)
        slots[names[name]] = text
    following = SLOT.sub(lambda slot: f"{{{names[slot[1]]}}}", second.template)
    return Draft(
        paragraph=first.paragraph,
        template=first.template + " " * first.template.endswith(".") + following,
        slots=slots,
        movable=[],
        words=sorted({*first.words, *second.words}),
        facts=[*first.facts, *second.facts],
        figures=first.figures | {names[name]: figure for name, figure in second.figures.items()},
        shape=_shape([first, second]),
    )


def _shape(drafts: Sequence[Draft]) -> str:
    return "+".join(draft.shape for draft in drafts) + "+"


def _stretches(drafts: Sequence[Draft], start: int) -> Iterator[Sequence[Draft]]:
    """A join takes precedence over a split."""
    for some in (drafts[start : start + 2], drafts[start : start + 1]):
        if all(d.paragraph == some[0].paragraph and d.template.endswith(STOPS) for d in some):
            yield some


def _as_one(some: Sequence[Draft]) -> Draft:
    return paired(*some) if some[1:] else some[0].model_copy(update={"shape": _shape(some)})


def editable_shapes(drafts: Sequence[Draft]) -> list[str]:
    return list(
        dict.fromkeys(_shape(some) for start in range(len(drafts)) for some in _stretches(drafts, start))
    )


def with_edited(drafts: Sequence[Draft], shapes: Container[str]) -> list[Draft]:
    """Where the editor has a wording for one draft or two, its shape takes their place."""
    found, start = [], 0
    while start < len(drafts):
        some = next((some for some in _stretches(drafts, start) if _shape(some) in shapes), None)
        found.append(_as_one(some) if some else drafts[start])
        start += len(some) if some else 1
    return found
