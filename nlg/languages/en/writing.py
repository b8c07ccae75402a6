"""English, as the planner and the writers need it."""

from pathlib import Path

from nlg.languages.en.draft import draft
from nlg.languages.en.fill import fill
from nlg.languages.en.notes import notes
from nlg.languages.en.syntax import well_formed
from nlg.languages.en.wordings import wordings
from nlg.languages.interface import Language

LANGUAGE = Language(
    draft=draft,
    fill=fill,
    notes=notes,
    well_formed=well_formed,
    prompt=Path(__file__).with_name("prompt.yaml"),
    wordings=wordings,
)
