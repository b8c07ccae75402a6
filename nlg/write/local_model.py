"""Batched, grammar-constrained sampling and scoring with transformers."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import llguidance
import llguidance.hf
import numpy as np
import torch
import transformers

from nlg.write.device import device, dtype, loading
from nlg.write.writer import Logprobs, Request, Tokens
from schemas.errors import ServiceError

_SCORED_AT_ONCE = 16


@dataclass
class _Node:
    """Text that one or more samples share so far."""

    request: int
    samples: int
    matcher: llguidance.LLMatcher
    unfed: list[int]
    seen: list[int] = field(default_factory=list)
    """Where its earlier tokens lie in the cache."""
    written: list[int] = field(default_factory=list)


class LocalModel:
    def __init__(self, name: str, adapter: Path | None = None) -> None:
        self._device = device()
        with loading(name, "Check TIEOUT_MODEL, or choose another --writer."):
            tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            model: Any = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype())
            if adapter:
                from peft import PeftModel

                model = PeftModel.from_pretrained(model.float(), adapter).merge_and_unload().to(dtype())
        if (
            set(getattr(model.config, "layer_types", None) or []) - {"full_attention"}
            or not tokenizer.chat_template
        ):
            raise ServiceError(
                f"The local writer needs a chat model with full attention. Serve {name} with vLLM."
            )
        self._tokenizer: Any = tokenizer
        self._model = model.to(self._device).eval()
        self._vocabulary = llguidance.hf.from_tokenizer(self._tokenizer)

    @torch.inference_mode()
    def sample(self, requests: list[Request], tokens: Tokens) -> list[list[str]]:
        """Decodes all samples as branches of one packed sequence.

        The attention mask keeps the branches apart, so a prompt, or any start that samples have in
        common, is computed and cached once.
        """
        nodes = [self._root(i, request) for i, request in enumerate(requests)]
        tokens.prompt += sum(len(node.unfed) for node in nodes)
        cache = transformers.DynamicCache()
        results: list[list[str]] = [[] for _ in requests]
        # One prompt at a time, since attention across prompts would be computed only to be masked.
        logits = torch.cat([self._feed([node], cache) for node in nodes])
        while nodes:
            grown = [
                child
                for node, row in zip(nodes, logits.float().cpu(), strict=True)
                for child in self._branch(node, row / requests[node.request].temperature)
            ]
            nodes = []
            for node in grown:
                if node.matcher.is_stopped():
                    text = self._tokenizer.decode(node.written, skip_special_tokens=True)
                    results[node.request] += [text] * node.samples
                elif len(node.written) < requests[node.request].max_tokens:
                    nodes.append(node)
                    continue
                tokens.completion += len(node.written) * node.samples
            if nodes:
                logits = self._feed(nodes, cache)
        return results

    @torch.inference_mode()
    def logprobs(self, texts: list[str], tokens: Tokens) -> list[Logprobs]:
        encoded = self._tokenizer(texts, return_offsets_mapping=True, add_special_tokens=False)
        tokens.prompt += sum(map(len, encoded["input_ids"]))
        result: list[Logprobs] = [[] for _ in texts]
        by_length = sorted(range(len(texts)), key=lambda i: len(encoded["input_ids"][i]))
        for start in range(0, len(texts), _SCORED_AT_ONCE):
            batch = by_length[start : start + _SCORED_AT_ONCE]
            # Padding on the right cannot reach the tokens before it, so it needs no mask.
            rows = [torch.tensor(encoded["input_ids"][i]) for i in batch]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self._device)
            for i, row, logits in zip(batch, ids, self._model(ids, use_cache=False).logits, strict=True):
                losses = torch.nn.functional.cross_entropy(logits[:-1].float(), row[1:], reduction="none")
                offsets = encoded["offset_mapping"][i][1:]
                result[i] = [(at, -loss) for (at, _), loss in zip(offsets, losses.tolist(), strict=False)]
        return result

    def _root(self, index: int, request: Request) -> _Node:
        if isinstance(request.prompt, str):
            prompt = self._tokenizer.encode(request.prompt)
        else:
            prompt = self._tokenizer.apply_chat_template(
                request.prompt, add_generation_prompt=True, enable_thinking=False, return_dict=False
            )
        matcher = llguidance.LLMatcher(self._vocabulary, llguidance.grammar_from("gbnf", request.grammar))
        assert not matcher.is_error(), matcher.get_error()
        return _Node(index, request.samples, matcher, prompt)

    def _feed(self, nodes: list[_Node], cache: transformers.DynamicCache) -> torch.Tensor:
        """Runs each node's new tokens through the model, and gives the logits that follow each."""
        cached = cache.get_seq_length()
        ids = [token for node in nodes for token in node.unfed]
        visible = np.zeros((len(ids), cached + len(ids)), dtype=bool)
        positions: list[int] = []
        last = []
        for node in nodes:
            row, count = len(positions), len(node.unfed)
            visible[row : row + count, node.seen] = True
            visible[row : row + count, cached + row : cached + row + count] = np.tri(count, dtype=bool)
            positions += range(len(node.seen), len(node.seen) + count)
            node.seen = [*node.seen, *range(cached + row, cached + row + count)]
            last.append(row + count - 1)
        output = self._model(
            input_ids=torch.tensor([ids], device=self._device),
            position_ids=torch.tensor([positions], device=self._device),
            attention_mask=torch.from_numpy(visible)[None, None].to(self._device),
            cache=cache,
            logits_to_keep=torch.tensor(last, device=self._device),
        )
        logits: torch.Tensor = output.logits[0]
        return logits

    def _branch(self, node: _Node, logits: torch.Tensor) -> list[_Node]:
        """Draws the next token of each of a node's samples, from those that the grammar allows."""
        bits = np.frombuffer(node.matcher.compute_bitmask(), dtype=np.uint8)
        allowed = torch.from_numpy(np.flatnonzero(np.unpackbits(bits, bitorder="little")))
        drawn = torch.multinomial(logits[allowed].softmax(0), node.samples, replacement=True)
        children = []
        for token, count in zip(
            *(part.tolist() for part in allowed[drawn].unique(return_counts=True)), strict=True
        ):
            matcher = node.matcher.deep_copy()
            matcher.consume_token(token)
            forced = matcher.compute_ff_tokens()
            matcher.consume_tokens(forced)
            new = [token, *forced]
            children.append(_Node(node.request, count, matcher, new, node.seen, node.written + new))
        return children
