"""The grammars, in GBNF, that hold a model to the wordings that could be adopted."""

import json
from collections.abc import Collection, Iterator
from itertools import combinations

from nlg.languages.interface import SLOT, capitalise
from nlg.languages.paths import Paths, explore
from nlg.write.prompt import NEAR_COPY, Script
from schemas.report import Draft

_MAX_MOVABLE = 4
_PAUSES = ";:；：、"

_Place = tuple[int, tuple[int, ...], frozenset[tuple[str, ...]]]
"""A node; the edits that part the words so far from each start of the draft; what is left of those seen."""


def quote(text: str) -> str:
    """As a GBNF literal."""
    return json.dumps(text, ensure_ascii=False)


def tight_grammar(draft: Draft, script: Script, wordings: Paths, seen: Collection[str]) -> str | None:
    """For the wordings that are neither near copies nor seen before. None if there are no such."""
    paths = _new(draft, script, wordings, seen) if wordings else []
    if not paths:
        return None
    ending = quote(script.stop if draft.template.endswith(script.stop) else "")
    first = (f"{quote(capitalise(text))} n{to}" for text, to in sorted(paths[-1].steps))
    rules = ["root ::= sentence", f"sentence ::= {' | '.join(first)}"]
    for number, node in enumerate(paths[:-1]):
        steps = [
            f"{quote(script.space * (text != script.comma) + text)} n{to}" for text, to in sorted(node.steps)
        ]
        rules.append(f"n{number} ::= {' | '.join(steps + [ending] * node.may_end)}")
    return "\n".join(rules)


def _new(draft: Draft, script: Script, wordings: Paths, seen: Collection[str]) -> Paths:
    own = script.words(draft.template)
    # So many words added or dropped still make a near copy.
    near = max(2, int((1 - NEAR_COPY) * (2 * len(own) + 1)))

    def steps(place: _Place) -> Iterator[tuple[str, _Place]]:
        for text, to in wordings[place[0]].steps:
            _, edits, rests = place
            for word in script.words(text) if edits or rests else ():
                edits = _edited(edits, own, word, near)
                rests = frozenset(rest[1:] for rest in rests if rest[:1] == (word,))
            yield text, (to, edits, rests)

    def may_end(place: _Place) -> bool:
        node, edits, rests = place
        return wordings[node].may_end and not (edits and edits[-1] <= near) and () not in rests

    rests = frozenset(tuple(script.words(wording)) for wording in seen)
    return explore((len(wordings) - 1, tuple(range(len(own) + 1)), rests), steps, may_end)


def _edited(edits: tuple[int, ...], own: list[str], word: str, near: int) -> tuple[int, ...]:
    """The next row of the table of edit distances. Empty once no ending could make a near copy."""
    if not edits:
        return ()
    row = [edits[0] + 1]
    for i, drafted in enumerate(own):
        row.append(edits[i] if drafted == word else min(edits[i + 1], row[i]) + 1)
    return tuple(min(count, near + 1) for count in row) if min(row) <= near else ()


def loose_grammar(draft: Draft, script: Script) -> str:
    """For a language without a grammar: any sentence of the draft's words, with each slot once.

    A rule stands for each state: how many of the ordered slots, and which movable ones, are written.
    """
    movable = draft.movable[:_MAX_MOVABLE]
    ordered = [name for name in SLOT.findall(draft.template) if name not in movable]

    def state(done: int, used: frozenset[str]) -> str:
        return f"s{done}x{sum(1 << i for i, name in enumerate(movable) if name in used)}"

    def next_slots(done: int, used: frozenset[str]) -> str:
        steps = [(name, state(done, used | {name})) for name in movable if name not in used]
        steps += [(name, state(done + 1, used)) for name in ordered[done : done + 1]]
        owner = f" {quote(script.possessive)}?" if script.possessive else ""
        return " | ".join(
            f"{quote(f'{{{name}}}')}{owner if name == 'name' else ''} {to}" for name, to in steps
        )

    # Under one rule, llguidance compiles it all as one token, and its greedy lexer has nowhere to go wrong.
    rules = ["root ::= sentence", f"sentence ::= (first gap join)? ({next_slots(0, frozenset())})"]
    ending = f" {quote(script.stop)}" if draft.template.endswith(script.stop) else ""
    for done in range(len(ordered) + 1):
        for used in (frozenset(c) for n in range(len(movable) + 1) for c in combinations(movable, n)):
            if steps := next_slots(done, used):
                rules.append(f"{state(done, used)} ::= gap join ({steps})")
            else:
                rules.append(f"{state(done, used)} ::= gap{ending}")
    pauses = [script.comma, *(mark for mark in _PAUSES if mark in draft.template)]
    rules += [
        "gap ::= (join word)*",
        f"join ::= ({' | '.join(map(quote, pauses))})? {quote(script.space) if script.space else ''}",
        f"word ::= {' | '.join(map(quote, draft.words))}",
        f"first ::= {' | '.join(quote(capitalise(word)) for word in draft.words)}",
    ]
    return "\n".join(rules)


def open_grammar(slots: Collection[str]) -> str:
    """For a tuned writer: one line of any words and these slots, without a digit."""
    parts = [r"[^0-9{}\x00-\x1f]", *(quote(f"{{{name}}}") for name in dict.fromkeys(slots))]
    return f"root ::= sentence\nsentence ::= ({' | '.join(parts)})+"
