"""The one formatter that fills a wording's slots."""

import re
from collections.abc import Mapping

from nlg.languages.en.words import possessive
from nlg.languages.interface import SLOT

# A capital A in mid-sentence belongs to a label, as in "Series A investment".
_ARTICLE = r"(^A|(?<!\S)a)n? "
_FILLED = re.compile(rf"(?:{_ARTICLE})?{SLOT.pattern}('s\b)?|{_ARTICLE}(?=(\w+))")
_VOWEL_SOUND = re.compile(r"[aeio]|u(?!n[ai]|s[aeu]|ti)|hour|8|1[18](?!\d)", re.IGNORECASE)


def fill(template: str, slots: Mapping[str, str]) -> str:
    """Fills in one pass, so that a value is never read as a template. Unknown slots stay, to be rejected."""

    def article(letter: str, before: str) -> str:
        return f"{letter}n " if _VOWEL_SOUND.match(before.lstrip("$€£¥")) else f"{letter} "

    def replace(match: re.Match[str]) -> str:
        letter, name, owns, word_letter, word = match.groups()
        if word_letter:
            return article(word_letter, word)
        text = slots.get(name, f"{{{name}}}")
        text = possessive(text) if owns else text
        if match.start() == 0 and not letter and text.startswith("the "):
            text = f"T{text[1:]}"
        return article(letter, text) + text if letter else text

    text = _FILLED.sub(replace, template)
    return text[:-1] if text.endswith("..") else text
