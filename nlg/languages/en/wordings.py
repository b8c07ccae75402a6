"""Every wording of a draft that the syntax allows, so that a model need not stumble on one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from typing import NamedTuple

from nlg.languages.en.syntax import Kinds, parser, reader
from nlg.languages.interface import SLOT
from nlg.languages.paths import Node, Paths, explore
from schemas.legend import Legend
from schemas.report import Draft

# Words that carry a fact, by what they carry. A wording has as many of each as its draft.
_CARRIES = {
    **dict.fromkeys(("MEASURE", "THING", "IT", "THEY"), "topic"),
    **dict.fromkeys(("AGO", "PREVIOUS", "ON_ON"), "base"),
    **{kind: kind for kind in ("BASIS", "STATE", "RELATION", "JOINT", "GROWTH", "STEADY", "COUNTER")},
    **{kind: kind for kind in ("CHECKPOINT", "SEGMENT", "OVERTIME", "VENUE_PHRASE")},
}
_HAVE_NUMBER = {"MEASURE", "THING", "IT", "NOUN", "NAME", "SIDE", "MEMBER"}
_Rest = frozenset[tuple[str, ...]]
"""Each run of symbols that would complete the sentence."""
_State = tuple[_Rest, tuple[int, ...]]
"""With how many slots of each kind it has so far, then how many words that carry each thing."""


class _Part(NamedTuple):
    """Words that can take each other's place, or a slot."""

    tokens: tuple[frozenset[str], ...]
    uses: tuple[int, ...]
    turn: int | None
    """Of a slot, among those of its kind."""


def wordings(draft: Draft, legend: Legend) -> Paths:
    read = reader(draft, legend)
    own = read(draft.template.removesuffix(".").replace(":", ""))
    numbers = {number for kinds in own for number in kinds.values() if kinds.keys() & _HAVE_NUMBER}
    carried = Counter(filter(None, map(_carried, own)))
    # Slots of one kind keep their order, which is all that tells them apart.
    queues: dict[str, list[str]] = defaultdict(list)
    for slot in SLOT.finditer(draft.template):
        queues[str(read(slot[0]))].append(slot[0])
    limits = dict(sorted(({kind: len(queue) for kind, queue in queues.items()} | carried).items()))
    places = {name: i for i, name in enumerate(limits)}
    texts: dict[_Part, list[str]] = defaultdict(list)

    def offer(text: str, queue: str | None = None, turn: int | None = None) -> None:
        tokens = read(text)
        uses = [name for name in (queue, *map(_carried, tokens)) if name]
        agreeing = (frozenset(k for k, n in kinds.items() if n is None or n in numbers) for kinds in tokens)
        if tokens and places.keys() >= set(uses):
            texts[_Part(tuple(agreeing), tuple(places[name] for name in uses), turn)].append(text)

    for word in (*draft.words, ","):
        offer(word)
    for kind, queue in queues.items():
        for turn, text in enumerate(queue):
            offer(text, kind, turn)
            if text == "{name}":
                offer("{name}'s", kind, turn)
    nodes = _arrangements(frozenset(texts), tuple(limits.values()))
    return [
        Node(node.may_end, frozenset((text, to) for part, to in node.steps for text in texts[part]))
        for node in nodes
    ]


def _carried(kinds: Kinds) -> str | None:
    # Not a word such as "at" or "over", which may be a mere preposition.
    return _CARRIES[min(kinds)] if kinds and _CARRIES.keys() >= kinds.keys() else None


@lru_cache(maxsize=1024)
def _arrangements(parts: frozenset[_Part], limits: tuple[int, ...]) -> list[Node[_Part]]:
    @cache
    def next_parts(rest: _Rest) -> list[tuple[_Part, _Rest]]:
        return [(part, after) for part in parts if (after := reduce(_after, part.tokens, rest))]

    def steps(state: _State) -> Iterator[tuple[_Part, _State]]:
        rest, used = state
        for part, after in next_parts(rest):
            if not part.uses:
                yield part, (after, used)
            elif all(used[i] < limits[i] for i in part.uses) and part.turn in (None, used[part.uses[0]]):
                yield part, (after, tuple(count + (i in part.uses) for i, count in enumerate(used)))

    start = _expanded([("start",)]), (0,) * len(limits)
    return explore(start, steps, lambda state: () in state[0] and state[1] == limits)


@cache
def _after(rest: _Rest, kinds: frozenset[str]) -> _Rest:
    return _expanded(symbols[1:] for symbols in rest if symbols and symbols[0] in kinds)


def _expanded(runs: Iterable[tuple[str, ...]]) -> _Rest:
    """Until each starts with a kind of word."""
    rules, found, open_runs = _rules(), set(), list(runs)
    while open_runs:
        if (run := open_runs.pop()) not in found:
            found.add(run)
            open_runs += (body + run[1:] for body in rules.get(run[0], ())) if run else ()
    return frozenset(run for run in found if not (run and run[0] in rules))


@cache
def _rules() -> dict[str, list[tuple[str, ...]]]:
    rules: dict[str, list[tuple[str, ...]]] = defaultdict(list)
    for rule in parser().rules:
        name, body = str(rule.origin.name), tuple(str(symbol.name) for symbol in rule.expansion)
        # Lark repeats by recursing on the left, which would never reach a word.
        rules[name].append((*body[1:], name) if body[:1] == (name,) else body)
    return dict(rules)
