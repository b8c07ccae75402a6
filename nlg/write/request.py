"""Builds the prompt and the grammar that ask a model to reword one draft."""

import json
import random
from itertools import combinations

from nlg.languages.interface import SLOT, capitalise
from nlg.write.prompt import Script, prompt_of
from nlg.write.writer import Request, chat
from schemas.report import Draft

_EXAMPLES = 3
_CLOSEST = 5
_MAX_MOVABLE = 4
_PAUSES = ";:；：、"


def quote(text: str) -> str:
    """As a GBNF literal."""
    return json.dumps(text, ensure_ascii=False)


def most_tokens(text: str) -> int:
    """Room for a rewrite of it. A token is seldom under two bytes."""
    return 16 + len(text.encode()) // 2


def request_for(draft: Draft, language: str, samples: int, attempt: int) -> Request:
    """The model sees slots, never their values, so no warehouse text reaches a prompt."""
    prompt = prompt_of(language)
    script = prompt.script
    sentence = draft.template.endswith(script.stop)
    alike = [pair for pair in prompt.examples if pair[0].endswith(script.stop) == sentence]
    closest = sorted(alike, key=lambda pair: -script.likeness(pair[0], draft.template))[:_CLOSEST]
    chosen = (
        random.Random(f"{draft.shape}{attempt}").sample(closest, _EXAMPLES)
        if attempt
        else closest[:_EXAMPLES][::-1]
    )
    messages = chat(prompt.instruction, chosen, draft.template)
    return Request(messages, grammar_for(draft, script), samples, most_tokens(draft.template))


def grammar_for(draft: Draft, script: Script) -> str:
    """GBNF for one sentence of the draft's agreeing words, with each slot exactly once and no digit.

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
