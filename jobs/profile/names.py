"""The names in a table's columns: how they are spelt, and what they name."""

import re
from collections.abc import Collection
from functools import cache

from babel import Locale
from babel.core import get_global

from jobs.profile.study import Study
from jobs.profile.words import says
from jobs.tables.grid import folded, single_spaced

UNNAMED = {"en": "unnamed", "zh": "未注明"}
_FOOTNOTE = re.compile(r" ?(\(\w\)|\[\w\]|\d\)|[*†‡¹²³①②③]+)$")
_PROSE = 70
_SAMPLE = 20


def spell_alike(study: Study) -> None:
    """Gives each name its commonest spelling, without stray spaces or the mark of a footnote."""
    notes = tuple(note.split()[0] for note in study.notes)

    def tidied(name: str) -> str:
        name = single_spaced(name)
        mark = _FOOTNOTE.search(name) if notes else None
        return name[: mark.start()] if mark and any(note.startswith(mark[1]) for note in notes) else name

    for column in study.free:
        counts = study.rows[column].value_counts(sort=False)
        if len(counts) > 1000 and 2 * len(counts) > study.lines and says("identifier", column):
            continue
        usual: dict[str, str] = {}
        order = sorted(counts.items(), key=lambda item: (-item[1], item[0].isupper() or item[0].islower()))
        spelt = {name: usual.setdefault(folded(tidy := tidied(name)), tidy) for name, _ in order}
        study.respell(column, {name: usual for name, usual in spelt.items() if name != usual})


def naming_columns(study: Study) -> list[str]:
    """Those that could tell rows apart."""

    def is_prose(values: list[str]) -> bool:
        return sum(map(len, values)) > _PROSE * len(values) or any("://" in v for v in values[:_SAMPLE])

    return [n for n in study.free if study.rows[n].nunique() > 1 and not is_prose(study.values(n))]


def is_wordy(study: Study, column: str) -> bool:
    sample = study.values(column)[:_SAMPLE]
    names = (re.search(r"[^\W\d]", value) and not says("truth", value) for value in sample)
    return 2 * sum(map(bool, names)) > len(sample)


def are_countries(names: Collection[str]) -> bool:
    return 2 * sum(name.casefold() in _territories() for name in names) > len(names)


def are_places(names: Collection[str]) -> bool:
    return are_countries(names) or all(says("compass", name) for name in names)


def is_country_code(code: str) -> bool:
    """Of ISO 3166, in three letters."""
    return len(code) == 3 and code.isalpha() and code in get_global("territory_aliases")


@cache
def _territories() -> set[str]:
    return {name.casefold() for language in ("en", "zh") for name in Locale(language).territories.values()}
