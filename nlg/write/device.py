"""Where torch computes, and how pretrained models get there."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
import transformers

from schemas.errors import ServiceError, first_line


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def dtype() -> torch.dtype:
    # Without hardware support, bfloat16 is many times slower than float32.
    on_gpu = device().type == "cuda"
    native = torch.cuda.is_bf16_supported() if on_gpu else torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def mixed_precision() -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16, enabled=dtype() == torch.bfloat16)


@contextmanager
def loading(name: str, advice: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError) as error:
        raise ServiceError(f"Cannot load the model {name}: {first_line(error)}\n{advice}") from None
