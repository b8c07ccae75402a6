"""English word forms, and the fixed phrases that drafts and the lexer share."""

import re
from typing import Literal

from schemas.calendar import Base
from schemas.evidence import Entity, Evidence
from schemas.legend import Legend

Number = Literal["singular", "plural"]
BASES = {"annual_rate": ["at an annual rate"], "year_to_date": ["for the year to date"]}
RELATIONS = {"greater": ["above", "over"], "less": ["below", "under"], "eq": ["at"]}
STEADY = {"eq": ["unchanged"], "steady": ["little changed", "about flat", "nearly unchanged"]}
COMPARED = ["compared with", "compared to"]
_LEGAL_FORM = re.compile(
    r"(?<=\w\w)(?:,? (?:(?:&|and) Co(?:mpany)?|Inc|Incorporated|Corp|Corporation|Co|Company|Ltd|Limited"
    r"|plc|PLC|LLC|L\.?P|N\.V|S\.A)\.?)*"
    r"(?: \(The\))?$"
)
_PLACES = {
    "state",
    "province",
    "region",
    "county",
    "city",
    "country",
    "district",
    "market",
    "area",
    "segment",
    "fund",
    "sector",
    "category",
    "territory",
    "town",
}
_ORGANISATIONS = {
    "company",
    "firm",
    "bank",
    "branch",
    "store",
    "plant",
    "site",
    "office",
    "department",
    "agency",
    "hospital",
    "school",
    "club",
    "division",
    "unit",
}

# Plain, third-person, past and -ing forms, by token kind.
VERBS = {
    "REPORT": [
        "report reports reported reporting",
        "post posts posted posting",
        "record records recorded recording",
    ],
    "RECORD": ["record records recorded recording"],
    "IMPROVE": ["improve improves improved improving"],
    "WORSEN": ["worsen worsens worsened worsening"],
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
    head = re.split(
        r"(?: (?:spent|sold|paid|made|held|\w{3,}ed))?(?: (?:per|of|in|for|on|from|to|at|by|with) |\s*\(|$)",
        label,
    )[0]
    return "plural" if head.endswith("s") and not head.endswith(("ss", "us", "is")) else "singular"


def singular(label: str) -> str:
    return label.removesuffix("s") if number_of(label) == "plural" else label


def possessive(name: str) -> str:
    if name.endswith(("'s", "s'")):
        return name
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def name_in_prose(entity: Entity, legend: Legend) -> str:
    return f"the {entity.name}" if entity.level in legend.with_article else entity.name


def short_name(name: str) -> str:
    return _LEGAL_FORM.sub("", name)


def preposition(noun: str) -> str:
    head = noun.rpartition(" ")[2].lower()
    return "in" if head in _PLACES else "at" if head in _ORGANISATIONS else "for"


def listed(parts: list[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]


def _span(base: Base, legend: Legend) -> str:
    return "year" if base == "year_ago" else legend.grain


def ago(base: Base, legend: Legend) -> list[str]:
    closed = legend.trading_days and base == "prior"
    return [] if closed else [f"a {_span(base, legend)} earlier", f"a {_span(base, legend)} before"]


def previous(base: Base, legend: Legend) -> list[str]:
    if base == "year_ago" and legend.grain != "year":
        return [] if legend.grain == "day" else [f"the same {legend.grain} a year earlier"]
    span = "trading day" if legend.trading_days else legend.grain
    return [f"the previous {span}", f"the prior {span}"]


def period_on_period(base: Base, legend: Legend) -> list[str]:
    span = _span(base, legend)
    return [f"{span} over {span}", f"{span} on {span}"]


def earlier(base: Base, legend: Legend, evidence: Evidence) -> list[str]:
    """What follows "from"."""
    if evidence.period.through:
        return [f"the same days a {_span(base, legend)} earlier"]
    return ago(base, legend) if base == "year_ago" else previous(base, legend)
