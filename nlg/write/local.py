"""The writer that runs a small model in this process."""

from functools import cache
from typing import TYPE_CHECKING

from nlg.write.writer import Adapter, Logprobs, Request, Tokens

if TYPE_CHECKING:
    from nlg.write.local_model import LocalModel

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@cache
def _load(name: str, adapter: Adapter | None) -> "LocalModel":
    # torch takes seconds to import, and a warm phrasebook never needs it.
    from nlg.write.local_model import LocalModel

    return LocalModel(name, adapter.folder if adapter else None)


class LocalWriter:
    requests = 16
    # They share their prompt, and any start that they have in common.
    samples = 4
    reports = 4
    budget = 512

    def __init__(self, model: str | None = None, adapter: Adapter | None = None) -> None:
        self._model, self._adapter = model or DEFAULT_MODEL, adapter
        self.tokens = Tokens()

    def model(self) -> str:
        return self._adapter.name if self._adapter else self._model

    def sample(self, requests: list[Request]) -> list[list[str]]:
        return _load(self._model, self._adapter).sample(requests, self.tokens)

    def logprobs(self, texts: list[str]) -> list[Logprobs]:
        return _load(self._model, self._adapter).logprobs(texts, self.tokens) if texts else []
