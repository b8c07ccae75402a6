"""Tunes the writer on a few drafts and their wordings, with LoRA."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from peft.helpers import disable_input_dtype_casting

from nlg.learn.training import Progress, Schedule, batch_for, fit, padded
from nlg.write.device import device, dtype, loading, mixed_precision
from nlg.write.tuned import bare_prompt

# The most that vLLM serves by default.
_RANK = 16
COPY_WEIGHT = 0.7
_UNSCORED = -100


def tune(
    pairs: Sequence[tuple[str, str]],
    base: str,
    folder: Path,
    passes: int,
    progress: Progress | None = None,
    copy_weight: float = COPY_WEIGHT,
) -> None:
    """Writing a slot is the choice to copy, so a miss there costs more than a miss on a word."""
    torch.manual_seed(0)
    with loading(base, "Check --model."):
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(base)
        # On sentences this short, plain attention trains faster than the fused kernels.
        model: Any = transformers.AutoModelForCausalLM.from_pretrained(
            base, dtype=dtype(), attn_implementation="eager"
        )
    settings = peft.LoraConfig(
        r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    tuned: Any = peft.get_peft_model(model.to(device()), settings).train()
    opens_slot = torch.zeros(model.config.vocab_size, device=device())
    opens_slot[[number for token, number in tokenizer.get_vocab().items() if "{" in token]] = 1

    def encoded(draft: str, wording: str) -> tuple[list[int], list[int]]:
        prompt = tokenizer.encode(bare_prompt(draft))
        answer = [*tokenizer.encode(wording, add_special_tokens=False), tokenizer.eos_token_id]
        return [*prompt, *answer[:-1]], [_UNSCORED] * (len(prompt) - 1) + answer

    def loss(batch: list[tuple[list[int], list[int]]]) -> torch.Tensor:
        # Padding on the right cannot reach the tokens before it, so it needs no mask.
        ids = padded((ids for ids, _ in batch), 0, device())
        following = padded((following for _, following in batch), _UNSCORED, device())
        scored = following != _UNSCORED
        with mixed_precision(), disable_input_dtype_casting(tuned):
            states = model.get_decoder()(input_ids=ids, use_cache=False).last_hidden_state
            logprobs = model.get_output_embeddings()(states[scored]).float().log_softmax(-1)
        wanted = following[scored]
        copying = logprobs[opens_slot[wanted].bool()].exp() @ opens_slot
        missed: torch.Tensor = copy_weight * (1 - copying).sum() / len(wanted)
        return torch.nn.functional.nll_loss(logprobs, wanted) + missed

    fit(
        [tensor for tensor in tuned.parameters() if tensor.requires_grad],
        [encoded(*pair) for pair in pairs],
        loss,
        lambda example: len(example[0]),
        Schedule(passes, batch=batch_for(len(pairs), 8, 16), rate=1e-3),
        progress,
    )
    tuned.save_pretrained(str(folder), save_embedding_layers=False)
    (folder / "README.md").unlink(missing_ok=True)
