"""The training loop that the models share."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
from transformers import get_linear_schedule_with_warmup

T = TypeVar("T")
Progress = Callable[[int, int], None]
_SORTED_BATCHES = 30
_STEPS_A_PASS = 200


class Schedule(NamedTuple):
    passes: int
    batch: int
    rate: float


def batch_for(examples: int, least: int, most: int) -> int:
    """Large batches are faster, but few examples need their steps."""
    return max(least, min(most, examples // _STEPS_A_PASS))


def fit(
    parameters: Iterable[Any],
    examples: Sequence[T],
    loss: Callable[[list[T]], torch.Tensor],
    size: Callable[[T], int],
    schedule: Schedule,
    progress: Progress | None = None,
) -> None:
    """`parameters` are torch's: tensors, or groups with their own rates."""
    order = random.Random(0)
    batches = [b for _ in range(schedule.passes) for b in _batches(examples, size, schedule.batch, order)]
    optimiser = torch.optim.AdamW(parameters, lr=schedule.rate, fused=True)
    rates = get_linear_schedule_with_warmup(optimiser, len(batches) // 20, len(batches))
    tuned = [tensor for group in optimiser.param_groups for tensor in group["params"]]
    for done, batch in enumerate(batches, 1):
        loss(batch).backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1.0, foreach=True)
        optimiser.step()
        rates.step()
        optimiser.zero_grad()
        if progress:
            progress(done, len(batches))


def _batches(
    examples: Sequence[T], size: Callable[[T], int], batch: int, order: random.Random
) -> list[list[T]]:
    """Examples of like size go together, so that little of a batch is padding."""
    shuffled, span = order.sample(examples, len(examples)), batch * _SORTED_BATCHES
    runs = (sorted(shuffled[i : i + span], key=size) for i in range(0, len(shuffled), span))
    batches = [run[i : i + batch] for run in runs for i in range(0, len(run), batch)]
    return order.sample(batches, len(batches))


def padded(rows: Iterable[Sequence[int]], value: int, device: torch.device) -> torch.Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=value).to(device)
