"""English word forms, and the fixed phrases that drafts and the lexer share."""

import re

from nlg.languages.interface import Number
from schemas.calendar import Base, Grain
from schemas.evidence import Entity
from schemas.legend import Legend

BASES = {"annual_rate": ["at an annual rate"], "year_to_date": ["for the year to date"]}
RELATIONS = {"greater": ["above", "over"], "less": ["below", "under"], "eq": ["at"]}
STEADY = {"eq": ["unchanged"], "steady": ["little changed", "about flat", "nearly unchanged"]}
COMPARED = ["compared with", "compared to"]

# Plain, third-person, past and -ing forms, by token kind.
VERBS = {
    "REPORT": [
        "report reports reported reporting",
        "post posts posted posting",
        "record records recorded recording",
    ],
    "EARN": ["earn earns earned earning", "secure secures secured securing", "claim claims claimed claiming"],
    "REACH": ["reach reaches reached reaching"],
    "STAND": ["stand stands stood standing", "come_in comes_in came_in coming_in"],
    "STAY": ["stay stays stayed staying", "remain remains remained remaining"],
    "SEE": ["see sees saw seeing"],
    "HAVE": ["have has had having"],
    "HOLD": ["hold holds held holding"],
    "RANK": ["rank ranks ranked ranking", "place places placed placing", "come comes came coming"],
    "TAKE": ["win wins won winning", "take takes took taking"],
    "OUTSCORE": ["outscore outscores outscored outscoring"],
}


def verb_forms(kind: str) -> list[tuple[str, ...]]:
    return [tuple(form.replace("_", " ") for form in verb.split()) for verb in VERBS[kind]]


def bare(label: str) -> str:
    return label.removeprefix("the ")


def number_of(label: str) -> Number:
    head = re.split(r" (?:per|of|in|for|on|from|to) |\s*\(", label)[0]
    return "plural" if head.endswith("s") and not head.endswith(("ss", "us", "is")) else "singular"


def singular(label: str) -> str:
    return label.removesuffix("s") if number_of(label) == "plural" else label


def possessive(name: str) -> str:
    if name.endswith(("'s", "s'")):
        return name
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def name_in_prose(entity: Entity, legend: Legend) -> str:
    return f"the {entity.name}" if entity.level in legend.with_article else entity.name


def _span(base: Base, grain: Grain) -> str:
    return "year" if base == "year_ago" else grain


def ago(base: Base, grain: Grain) -> list[str]:
    return [f"a {_span(base, grain)} earlier", f"a {_span(base, grain)} before"]


def previous(base: Base, grain: Grain) -> list[str]:
    if base == "year_ago" and grain != "year":
        return [f"the same {grain} a year earlier"]
    return [f"the previous {grain}", f"the prior {grain}"]


def period_on_period(base: Base, grain: Grain) -> list[str]:
    span = _span(base, grain)
    return [f"{span} over {span}", f"{span} on {span}"]
