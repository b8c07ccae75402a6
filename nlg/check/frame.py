"""What a clause is about, once the words before it are taken into account."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nlg.check.binding import Topic
from nlg.check.quantities import Limit, Quantity
from nlg.check.tokens import Token
from schemas.fact import Form, form


class Aspect(NamedTuple):
    """What of a series is meant, if not its level."""

    op: str
    """`growth`, `diff`, or `change` for either; `share`, `contribution`, `rate` or `mix`."""
    direction: int = 1
    """-1 for the size of a fall, and 0 if either way will do."""


class Ranked(NamedTuple):
    """A ranking in progress, which "followed by" goes on with."""

    highest: bool
    axis: int
    aspect: Aspect | None
    places: int
    """How many of the top places the text has given out."""


@dataclass(slots=True)
class Context:
    """What a reader carries from one clause to the next."""

    when: str
    topics: list[Topic] = field(default_factory=list)
    base: Token | None = None
    on: Token | None = None
    ranked: Ranked | None = None
    pair: list[Topic] = field(default_factory=list)
    """The two things last compared."""
    named: list[Topic] = field(default_factory=list)
    """All that the paragraph has spoken of."""
    # The rest lasts only to the end of a sentence.
    whens: list[str] = field(default_factory=list)
    group: Quantity | None = None
    """A sum or mean that the sentence is about."""
    aspect: Aspect | None = None
    percent: Aspect | None = None
    """What the last percentage was."""
    whole: Topic | None = None
    direction: int = 0
    limit: Limit | None = None

    def next_sentence(self) -> "Context":
        return Context(self.when, self.topics, self.base, self.on, self.ranked, self.pair, self.named)


@dataclass(slots=True)
class Frame:
    own: Quantity
    other: Quantity
    when: str
    base: str
    """The period of what it is compared with."""
    on: tuple[str, int] | None = None
    """How far back its growth is measured from, if the clause compares rates of growth."""
    aspect: Aspect | None = None

    def read(
        self, quantity: Quantity, when: str, aspect: Aspect | None, base: str | None = None
    ) -> Form | None:
        if quantity.median:
            return self._median(replace(quantity, median=False), when, aspect, base)
        if aspect is None or quantity.limit:
            return quantity.at(when)
        if aspect.op == "share":
            return quantity.share(when)
        if base is None:
            base = quantity.given.times.earlier(when, *self.on) if self.on else quantity.usual_base(when)
        if aspect.op == "contribution":
            return quantity.contribution(when, base, aspect.direction)
        if aspect.op in ("rate", "mix"):
            who, what = quantity.topic[:2]
            return form(f"{aspect.op}_effect", form("members", who, what), what, when, base)
        return quantity.change("growth" if aspect.op == "growth" else "diff", when, base)

    def _median(self, each: Quantity, when: str, aspect: Aspect | None, base: str | None) -> Form | None:
        axis = each.axis
        found = self.read(each if axis is None else each.along(axis), when, aspect, base)
        if found is None or axis is None:
            return found and form("peer_median", found)
        return form("median", each.among(axis, found), found)

    @property
    def over_time(self) -> bool:
        """Whether it compares a series with its own past."""
        own, other = self.own, self.other
        return own is other or (own.topic[:2] == other.topic[:2] and own.plain and other.plain)
