"""Chinese, as the checker reads it."""

from pathlib import Path

from nlg.languages.reading import Reading
from nlg.languages.zh.numbers import NUMBER_STARTS, format_figure, format_ordinal, scan_number
from nlg.languages.zh.periods import PERIOD_STARTS, scan_period
from nlg.languages.zh.words import short_name

READING = Reading(
    cues=Path(__file__).with_name("cues.yaml"),
    inflect=lambda word: [word],
    short_name=short_name,
    stem=str,
    number_starts=NUMBER_STARTS,
    scan_number=scan_number,
    period_starts=PERIOD_STARTS,
    scan_period=scan_period,
    format_figure=format_figure,
    format_ordinal=format_ordinal,
)
