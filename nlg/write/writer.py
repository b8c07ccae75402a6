"""The interface behind which the writers stand."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol


class Request(NamedTuple):
    prompt: list[dict[str, str]] | str
    """A chat, or bare text to go on from."""
    grammar: str
    """GBNF."""
    samples: int
    max_tokens: int
    temperature: float = 1.0


def chat(instruction: str, examples: Iterable[tuple[str, str]], asked: str) -> list[dict[str, str]]:
    messages = [{"role": "system", "content": instruction}]
    for given, answer in examples:
        messages += [{"role": "user", "content": given}, {"role": "assistant", "content": answer}]
    return [*messages, {"role": "user", "content": asked}]


class Adapter(NamedTuple):
    name: str
    base: str
    folder: Path

    @property
    def serving(self) -> str:
        """vLLM's options."""
        return f"--enable-lora --lora-modules {shlex.quote(f'{self.name}={self.folder}')}"


@dataclass
class Tokens:
    prompt: int = 0
    completion: int = 0


Logprobs = list[tuple[int, float]]
"""Each token's offset in its text, and its log-probability."""


class Writer(Protocol):
    tokens: Tokens
    requests: int
    """How many shapes it does well to take at once."""
    samples: int
    """How many samples it does well to draw from one prompt."""
    reports: int
    """How many whole reports it does well to compose at once."""
    budget: int
    """How many samples a run asks for, unless told otherwise."""

    def model(self) -> str | None:
        """The model's name, or None if this writer keeps the drafts."""

    def sample(self, requests: list[Request]) -> list[list[str]]:
        """For each request, the samples that ended of their own accord."""

    def logprobs(self, texts: list[str]) -> list[Logprobs]: ...


class DraftWriter:
    requests = samples = reports = budget = 0

    def __init__(self) -> None:
        self.tokens = Tokens()

    def model(self) -> None:
        return None

    def sample(self, requests: list[Request]) -> list[list[str]]:
        return [[] for _ in requests]

    def logprobs(self, texts: list[str]) -> list[Logprobs]:
        return [[] for _ in texts]
