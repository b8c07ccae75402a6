"""How a tuned writer is asked for a wording."""

from nlg.languages.interface import SLOT
from nlg.write.grammar import open_grammar
from nlg.write.request import most_tokens
from nlg.write.writer import Request


def bare_prompt(draft: str) -> str:
    """An adapter needs no instruction and no example, which makes its prompts a tenth as long."""
    return f"{draft}\n"


def tuned_request(draft: str, samples: int, temperature: float) -> Request:
    grammar = open_grammar(SLOT.findall(draft))
    return Request(bare_prompt(draft), grammar, samples, most_tokens(draft), temperature)
