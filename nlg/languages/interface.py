"""What the planner and the writers need from a language."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from nlg.languages.paths import Paths
from nlg.logic.statements import Sentence, Statement
from schemas.evidence import Evidence
from schemas.fact import Form
from schemas.legend import Legend
from schemas.report import Draft

SLOT = re.compile(r"\{([a-z_]+)\}")


def capitalise(text: str) -> str:
    """Leaves a first word such as "iPhone" alone."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


class Phrasing(NamedTuple):
    template: str
    slots: dict[str, str]
    movable: list[str]
    words: list[str]
    """Empty if the draft is not to be reworded."""
    forms: list[Form]
    """What it asserts."""
    figures: dict[str, tuple[str, str]]
    """The form and the unit behind each slot that holds a figure."""


@dataclass(frozen=True)
class Language:
    draft: Callable[[Sentence, Legend, Evidence, bool], Phrasing]
    fill: Callable[[str, Mapping[str, str]], str]
    notes: Callable[[Legend, Evidence, list[Statement]], Iterator[str]]
    well_formed: Callable[[str, Draft, Legend], bool]
    """Whether a wording of a draft is grammatical, and keeps to the words that agree with its facts."""
    prompt: Path
    """The writers' instruction and examples."""
    wordings: Callable[[Draft, Legend], Paths] | None = None
    """The well-formed ones, where the language has a grammar."""
