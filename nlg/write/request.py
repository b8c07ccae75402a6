"""Builds the request that asks a model to reword one draft."""

from collections.abc import Collection

from nlg.languages import language_of
from nlg.write.grammar import loose_grammar, tight_grammar
from nlg.write.prompt import prompt_of
from nlg.write.writer import Request, chat
from schemas.legend import Legend
from schemas.report import Draft

_EXAMPLES = 3
_CLOSEST = 4


def most_tokens(text: str) -> int:
    """Room for a rewrite of it. A token is seldom under two bytes."""
    return 16 + len(text.encode()) // 2


def request_for(
    draft: Draft, legend: Legend, samples: int, attempt: int = 0, seen: Collection[str] = ()
) -> Request | None:
    """None if no new wording is left. The model sees slots, so no warehouse text reaches a prompt."""
    prompt, wordings = prompt_of(legend.language), language_of(legend.language).wordings
    script = prompt.script
    grammar = (
        tight_grammar(draft, script, wordings(draft, legend), seen)
        if wordings
        else loose_grammar(draft, script)
    )
    if grammar is None:
        return None
    sentence = draft.template.endswith(script.stop)
    alike = [pair for pair in prompt.examples if pair[0].endswith(script.stop) == sentence]
    closest = sorted(alike, key=lambda pair: -script.likeness(pair[0], draft.template))[:_CLOSEST]
    # A small model follows the last example most, so each try ends on another.
    chosen = [closest[(attempt + i) % len(closest)] for i in reversed(range(_EXAMPLES))]
    messages = chat(prompt.instruction, chosen, draft.template)
    # Where the grammar rules out repeats, the likeliest wording is the one to ask for.
    temperature = 0.3 if wordings and samples == 1 else 0.9
    return Request(messages, grammar, samples, most_tokens(draft.template), temperature)
