"""Builds the prompt and the grammar that ask a model to reword one draft."""

import json
import random
from difflib import SequenceMatcher
from functools import cache
from itertools import combinations
from pathlib import Path

import yaml

from nlg.languages.interface import SLOT, Language, capitalise
from nlg.write.writer import Request
from schemas.base import Model
from schemas.report import Draft

_EXAMPLES = 3
_CLOSEST = 5
_MAX_MOVABLE = 4


class _Prompt(Model):
    instruction: str
    examples: list[tuple[str, str]]


@cache
def _prompt(path: Path) -> _Prompt:
    return _Prompt.model_validate(yaml.safe_load(path.read_bytes()))


def likeness(a: str, b: str) -> float:
    """The share of words that two wordings have in common, in order."""

    def words(text: str) -> list[str]:
        return text.lower().replace(",", "").removesuffix(".").split()

    return SequenceMatcher(None, words(a), words(b), autojunk=False).ratio()


def request_for(draft: Draft, language: Language, samples: int, attempt: int) -> Request:
    """The model sees slots, never their values, so no warehouse text reaches a prompt."""
    prompt = _prompt(language.prompt)
    sentence = draft.template.endswith(".")
    alike = [pair for pair in prompt.examples if pair[0].endswith(".") == sentence]
    closest = sorted(alike, key=lambda pair: -likeness(pair[0], draft.template))[:_CLOSEST]
    chosen = (
        random.Random(f"{draft.shape}{attempt}").sample(closest, _EXAMPLES)
        if attempt
        else closest[:_EXAMPLES][::-1]
    )
    messages = [{"role": "system", "content": prompt.instruction}]
    for source, rewrite in chosen:
        messages += [{"role": "user", "content": source}, {"role": "assistant", "content": rewrite}]
    messages.append({"role": "user", "content": draft.template})
    return Request(messages, grammar_for(draft), samples, max_tokens=16 + len(draft.template) // 2)


def grammar_for(draft: Draft) -> str:
    """GBNF for one sentence of the draft's agreeing words, with each slot exactly once and no digit.

    A rule stands for each state: how many of the ordered slots, and which movable ones, are written.
    """
    movable = draft.movable[:_MAX_MOVABLE]
    ordered = [name for name in SLOT.findall(draft.template) if name not in movable]

    def quote(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def state(done: int, used: frozenset[str]) -> str:
        return f"s{done}x{sum(1 << i for i, name in enumerate(movable) if name in used)}"

    def next_slots(done: int, used: frozenset[str]) -> str:
        steps = [(name, state(done, used | {name})) for name in movable if name not in used]
        steps += [(name, state(done + 1, used)) for name in ordered[done : done + 1]]
        owner = ' "\'s"?'
        return " | ".join(
            f"{quote(f'{{{name}}}')}{owner if name == 'name' else ''} {to}" for name, to in steps
        )

    # Under one rule, llguidance compiles it all as one token, and its greedy lexer has nowhere to go wrong.
    rules = ["root ::= sentence", f'sentence ::= (first gap ","? " ")? ({next_slots(0, frozenset())})']
    ending = ' "."' if draft.template.endswith(".") else ""
    for done in range(len(ordered) + 1):
        for used in (frozenset(c) for n in range(len(movable) + 1) for c in combinations(movable, n)):
            if steps := next_slots(done, used):
                rules.append(f'{state(done, used)} ::= gap ","? " " ({steps})')
            else:
                rules.append(f"{state(done, used)} ::= gap{ending}")
    rules += [
        'gap ::= (","? " " word)*',
        f"word ::= {' | '.join(map(quote, draft.words))}",
        f"first ::= {' | '.join(quote(capitalise(word)) for word in draft.words)}",
    ]
    return "\n".join(rules)
