"""What kind of quantity a heading names, as far as the vocabulary knows."""

import re
from collections.abc import Iterable

from jobs.tables.headings import Heading
from schemas.vocabulary import Synonyms

_RATE = re.compile(r"(?i)\b(rate|margin|share)\b|率|比重")
_NO_SUM = re.compile(r"(?i)\b(average|avg|mean|median|ratio|index|max\w*|min\w*)\b|均|指数")
_ADDS_UP = {"points", "rebounds", "assists", "scored", "conceded", "sold"}
_NEVER_ADDS_UP = {"per", "capita", "eps", "price", "margin", "wages"}


def is_rate(heading: Heading) -> bool:
    return bool(_RATE.search(heading.label))


class Kinds:
    """Names of groups of synonyms."""

    def __init__(self, synonyms: Iterable[Synonyms]) -> None:
        groups = list(synonyms)
        self.counts = {group.means for group in groups if group.kind == "count"}
        self.amounts = {group.means for group in groups if group.kind in ("quantity", "outgoing")}
        self._adding = self.counts | self.amounts | _ADDS_UP | {group.means for group in groups if group.flow}

    def adds_up(self, *headings: Heading) -> bool:
        """Whether the figures of several subjects are known to make a total."""
        classes = frozenset[str]().union(*(heading.classes for heading in headings))
        relative = any(is_rate(heading) or _NO_SUM.search(heading.label) for heading in headings)
        return bool(classes & self._adding) and not classes & _NEVER_ADDS_UP and not relative
