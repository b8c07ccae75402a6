"""The folders of a style's parts."""

from collections.abc import Iterable
from hashlib import file_digest
from pathlib import Path
from shutil import copymode
from typing import NamedTuple

from pydantic import ValidationError

from schemas.base import Language, digest
from schemas.definition import LoadedDefinition
from schemas.errors import DefinitionError
from schemas.style import Card, Part

_CARD = "card.json"
PATTERN, WEIGHTS = "pattern.json", "selector.safetensors"


class Learned(NamedTuple):
    folder: Path
    card: Card


def seal(
    folder: Path, part: Part, language: Language, base: str = "", wordings: Iterable[str] = ()
) -> Learned:
    """Names the part after its files, so that no wording outlives the model that made it."""
    hashes = []
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            hashes.append(file_digest(file, "sha256").hexdigest())
    name = f"house-{part}-{digest(*hashes)[:8]}"
    card = Card(part=part, name=name, language=language, base=base, wordings=sorted(set(wordings)))
    (folder / _CARD).write_text(card.model_dump_json(indent=1), "utf-8")
    # safetensors writes for the owner alone, and a scheduler or a model server may be another user.
    for path in folder.iterdir():
        copymode(folder / _CARD, path)
    return Learned(folder, card)


def parts_of(loaded: LoadedDefinition) -> dict[Part, Learned]:
    found = {}
    for field, given in loaded.definition.style.model_dump(exclude_none=True).items():
        folder = loaded.folder / given
        try:
            card = Card.model_validate_json((folder / _CARD).read_bytes())
        except (OSError, ValidationError):
            raise DefinitionError(
                f"style.{field}: {folder} is not a folder that `tieout learn` made."
            ) from None
        if card.part != field:
            raise DefinitionError(
                f"style.{field}: {folder} holds a {card.part}. Name it as style.{card.part}."
            )
        found[card.part] = Learned(folder, card)
    return found
