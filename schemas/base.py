"""What every model shares."""

import hashlib
from typing import Literal

from pydantic import BaseModel, ConfigDict

Language = Literal["en", "zh"]


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def digest(*parts: str) -> str:
    """The content hash used for every stored thing."""
    return hashlib.sha256("\0".join(parts).encode(errors="surrogatepass")).hexdigest()
