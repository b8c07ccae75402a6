"""The writer that calls a vLLM server."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import httpx
from tenacity import retry, retry_if_exception, stop_after_attempt, wait_exponential

from nlg.write.writer import Adapter, Logprobs, Request, Tokens
from schemas.errors import ServiceError, first_line

T = TypeVar("T")
_TEXTS_PER_REQUEST = 8


def _passing(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in (429, 502, 503, 504)
    return isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError)


class VllmWriter:
    budget = 1536
    # A second sample mostly repeats the first, where other examples give another wording.
    samples = 1

    def __init__(
        self, url: str, model: str | None, api_key: str | None, concurrency: int, timeout: float
    ) -> None:
        address = httpx.URL(url)
        self._name = f"The model server at {address.copy_with(userinfo=b'', query=None)}"
        self._client = httpx.Client(
            base_url=address.copy_with(path=address.path.rstrip("/").removesuffix("/v1")),
            headers={"Authorization": f"Bearer {api_key}"} if api_key else {},
            timeout=httpx.Timeout(timeout, connect=10),
            limits=httpx.Limits(max_connections=concurrency, max_keepalive_connections=concurrency),
        )
        self._model = model
        self._concurrency = concurrency
        self.requests = concurrency
        self.reports = concurrency * 2
        self.tokens = Tokens()

    def model(self) -> str:
        if self._model is None:
            self._model = self._call("/v1/models", None, lambda reply: str(reply["data"][0]["id"]))[0]
        return self._model

    def use(self, adapter: Adapter) -> None:
        if (
            adapter.name
            not in self._call("/v1/models", None, lambda reply: [m["id"] for m in reply["data"]])[0]
        ):
            raise ServiceError(
                f"{self._name} lacks the definition's adapter. Serve {adapter.base} with {adapter.serving}"
            )
        self._model = adapter.name

    def sample(self, requests: list[Request]) -> list[list[str]]:
        def finished(reply: Any) -> list[str]:
            ended = (choice for choice in reply["choices"] if choice["finish_reason"] == "stop")
            return [(choice["text"] if bare else choice["message"]["content"]) or "" for choice in ended]

        bare = any(isinstance(request.prompt, str) for request in requests)
        chat = {"chat_template_kwargs": {"enable_thinking": False}}

        # No seed: it kills the engine of CPU builds, and repeatability comes from the phrasebook.
        bodies = [
            {
                **({"prompt": request.prompt} if bare else {"messages": request.prompt, **chat}),
                "n": request.samples,
                "max_tokens": request.max_tokens,
                "temperature": request.temperature,
                "structured_outputs": {"grammar": request.grammar},
            }
            for request in requests
        ]
        return self._call_all("/v1/completions" if bare else "/v1/chat/completions", bodies, finished)

    def logprobs(self, texts: list[str]) -> list[Logprobs]:
        def scored(reply: Any) -> list[Logprobs]:
            echoed = (choice["logprobs"] for choice in sorted(reply["choices"], key=lambda c: c["index"]))
            return [
                [
                    (at, p)
                    for at, p in zip(one["text_offset"], one["token_logprobs"], strict=True)
                    if p is not None
                ]
                for one in echoed
            ]

        bodies = [
            {
                "prompt": texts[i : i + _TEXTS_PER_REQUEST],
                "max_tokens": 0,
                "echo": True,
                "logprobs": 0,
                "add_special_tokens": False,
            }
            for i in range(0, len(texts), _TEXTS_PER_REQUEST)
        ]
        return [one for part in self._call_all("/v1/completions", bodies, scored) for one in part]

    def _call_all(self, path: str, bodies: list[dict[str, Any]], read: Callable[[Any], T]) -> list[T]:
        model = self.model()
        with ThreadPoolExecutor(self._concurrency) as pool:
            replies = list(pool.map(lambda body: self._call(path, {"model": model, **body}, read), bodies))
        self.tokens.prompt += sum(used.prompt for _, used in replies)
        self.tokens.completion += sum(used.completion for _, used in replies)
        return [result for result, _ in replies]

    def _call(self, path: str, body: dict[str, Any] | None, read: Callable[[Any], T]) -> tuple[T, Tokens]:
        try:
            reply = self._send(path, body).json()
            usage = reply.get("usage") or {}
            return read(reply), Tokens(usage.get("prompt_tokens", 0), usage.get("completion_tokens", 0))
        except httpx.HTTPStatusError as error:
            problem = f"answered {error.response.status_code}: {error.response.text[:300]}"
        except httpx.HTTPError as error:
            problem = f"did not answer: {first_line(error)}"
        except (ValueError, LookupError, TypeError, AttributeError):
            problem = f"sent a reply to {path} that is not vLLM's"
        raise ServiceError(f"{self._name} {problem}. Check TIEOUT_VLLM_URL, or choose another --writer.")

    @retry(
        retry=retry_if_exception(_passing),
        stop=stop_after_attempt(4),
        wait=wait_exponential(0.3),
        reraise=True,
    )
    def _send(self, path: str, body: dict[str, Any] | None) -> httpx.Response:
        return self._client.request("POST" if body else "GET", path, json=body).raise_for_status()
