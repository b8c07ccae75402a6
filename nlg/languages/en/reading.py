"""English, as the checker reads it."""

from collections.abc import Iterator
from pathlib import Path

from Stemmer import Stemmer

from nlg.languages.en.numbers import NUMBER_STARTS, format_figure, format_ordinal, scan_number
from nlg.languages.en.periods import PERIOD_STARTS, format_period, scan_period
from nlg.languages.en.words import short_name
from nlg.languages.reading import Reading

_OPPOSITES = (
    "increase/decrease increases/decreases increased/decreased increasing/decreasing higher/lower more/less "
    "above/below over/under highest/lowest largest/smallest most/least fastest/slowest faster/slower "
    "best/worst better/worse improved/worsened gained/lost expanded/contracted grew/shrank top/bottom"
)


def inflect(word: str) -> Iterator[str]:
    """The regular forms of a verb or noun. A few that do not exist do no harm."""
    root = word.removesuffix("e")
    yield from (word, f"{word}es" if word.endswith(("s", "sh", "ch", "o")) else f"{word}s")
    yield from (f"{root}ed", f"{root}ing")
    if word[-1] in "bdgmnpt" and word[-2] in "aeiou":
        yield from (f"{word}{word[-1]}ed", f"{word}{word[-1]}ing")


def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(Stemmer("english", 0).stemWord(word))


READING = Reading(
    cues=Path(__file__).with_name("cues.yaml"),
    inflect=inflect,
    short_name=short_name,
    stem=stem,
    number_starts=NUMBER_STARTS,
    scan_number=scan_number,
    period_starts=PERIOD_STARTS,
    scan_period=scan_period,
    format_figure=format_figure,
    format_ordinal=format_ordinal,
    format_period=format_period,
    opposites=[pair.split("/") for pair in _OPPOSITES.split()],
)
