"""Invented names, put together from parts."""

from itertools import product

import numpy as np

_PLACE_STARTS = (
    "Ald Bram Cor Dun Elm Fen Gar Hal Ives Kel Lark Mar Nor Oster Pell Quar Rook Sel Thorn Ver Wen Yar"
)
_PLACE_ENDS = "wick mere haven ford stead combe holt ness dale mouth gate brook"
_GIVEN = "Arlo Bastian Caius Dario Emeka Florin Goran Hiro Idris Joren Kofi Lucan Mateo Nilo Osric Rafi Teo"
_FAMILY_STARTS = "Aber Bal Cardo Dran Esk Fal Grev Hol Isk Jar Korv Lan Morv Nes Orl Prav Rud Stav Tor Vask"
_FAMILY_ENDS = "ane etti ovic ander ulo iro enko away esh orn"
NICKNAMES = "Herons Comets Otters Miners Foxes Pilots Ravens Sailors Bisons Lynxes Badgers Falcons".split()  # noqa: SIM905


def numbered(names: list[str], count: int) -> list[str]:
    """Repeats a list with numbers once it runs out."""
    rounds = (divmod(i, len(names)) for i in range(count))
    return [f"{names[i]} {lap + 1}" if lap else names[i] for lap, i in rounds]


def places(rng: np.random.Generator, count: int) -> list[str]:
    names = [start + end for start, end in product(_PLACE_STARTS.split(), _PLACE_ENDS.split())]
    rng.shuffle(names)
    return numbered(names, count)


def people(rng: np.random.Generator, count: int) -> list[str]:
    parts = (rng.choice(part.split(), count) for part in (_GIVEN, _FAMILY_STARTS, _FAMILY_ENDS))
    return [f"{given} {start}{end}" for given, start, end in zip(*parts, strict=True)]
