"""Chinese, as the planner and the writers need it."""

import re
from collections.abc import Mapping
from pathlib import Path

from nlg.languages.interface import SLOT, Language
from nlg.languages.zh.draft import draft
from nlg.languages.zh.notes import notes
from nlg.languages.zh.syntax import well_formed

_RUNS_ON = re.compile(r"[^\W\u3400-\u9fff]{2}")


def fill(template: str, slots: Mapping[str, str]) -> str:
    """Fills in one pass, so that a value is never read as a template. Unknown slots stay, to be rejected."""
    parts = [slots.get(part, f"{{{part}}}") if i % 2 else part for i, part in enumerate(SLOT.split(template))]
    text = ""
    for part in filter(None, parts):
        # A name in Latin letters must not run into a year.
        text += " " * bool(_RUNS_ON.fullmatch(text[-1:] + part[0])) + part
    return text


LANGUAGE = Language(
    draft=draft,
    fill=fill,
    notes=notes,
    well_formed=well_formed,
    prompt=Path(__file__).with_name("prompt.yaml"),
)
