"""Chinese, as the planner and the writers need it."""

from collections.abc import Mapping
from pathlib import Path

from nlg.languages.interface import SLOT, Language
from nlg.languages.zh.draft import draft
from nlg.languages.zh.notes import notes
from nlg.languages.zh.syntax import well_formed


def fill(template: str, slots: Mapping[str, str]) -> str:
    """Fills in one pass, so that a value is never read as a template. Unknown slots stay, to be rejected."""
    return SLOT.sub(lambda slot: slots.get(slot[1], slot[0]), template)


LANGUAGE = Language(
    draft=draft,
    fill=fill,
    notes=notes,
    well_formed=well_formed,
    prompt=Path(__file__).with_name("prompt.yaml"),
)
