"""Works out which series a clause's words name. It looks at labels, never for a value that fits."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from nlg.check.glossary import Glossary
from nlg.check.labels import WHAT, WHO, Label, is_soft, says_total
from nlg.check.matching import Hit, Matcher, chosen
from nlg.check.signs import Signs
from nlg.check.tokens import Token
from nlg.logic.executor import ALL, Executor
from schemas.claim import Reason
from schemas.evidence import PEER
from schemas.fact import SUBJECT

_CACHED = 20_000
_MOST_DEFAULTS = 50


class Topic(NamedTuple):
    who: str = ""
    what: str = ""
    sign: int = 1
    """-1 if the text speaks of the size of something negative, such as a loss."""
    fault: Reason | None = None
    """Why the words name no one series."""
    axis: int = WHO
    """Along which to look first for others like it."""
    within: bool = False
    """The text names the row that it is part of, and so compares it only with the other parts."""
    good: int = 0
    flow: bool | None = None
    """Whether its periods add up, if that is known."""

    def id(self, axis: int) -> str:
        return self.who if axis == WHO else self.what


class Asked(NamedTuple):
    words: tuple[Token, ...]
    """The words of the clause's subject, known or not."""
    beside: tuple[Token, ...] = ()
    """Words nearby, which are used if they fit."""
    carried: Topic = Topic()
    sticky: bool = False
    """The clause goes on about the carried topic, as after a pronoun."""
    percent: bool | None = None
    """Whether its figures say that the series is a percentage."""
    total: bool = False
    """It asks for the whole that the carried topic is part of."""


def word_for(name: str) -> Token:
    """A word that means what a group of synonyms does."""
    word = Token(0, 0, "WORD", f"={name}")
    word.named, word.classes = True, ((name, 1),)
    return word


class _Option(NamedTuple):
    """One axis's part in a reading. Without a hit, the text leaves the axis unsaid."""

    id: str
    hit: Hit | None = None


Reading = tuple[_Option, _Option]


class Binder:
    def __init__(self, executor: Executor, glossary: Glossary) -> None:
        self._executor = executor
        self._glossary = glossary
        self.declared = executor.legend.declared
        self.matcher = Matcher(glossary, executor.legend)
        self._signs = Signs(executor, glossary)
        self._flows = {group.means for group in executor.legend.synonyms if group.flow}
        self._cache: dict[object, Topic] = {}

    def bind(self, asked: Asked) -> Topic:
        key = _spelling(asked.words), _spelling(asked.beside), asked[2:]
        if (topic := self._cache.get(key)) is None:
            if len(self._cache) == _CACHED:
                self._cache.clear()
            if asked.beside:
                topic = self._best(asked._replace(words=(*asked.beside, *asked.words)), len(asked.beside))
            # "In Texas, GDP fell" is not about a report's own subject.
            if topic is None or (topic.fault and not (self.declared and topic.fault == "unknown_name")):
                topic = self._best(asked, 0)
            if topic.fault == "ambiguous" and asked.beside:
                near = self._best(Asked(asked.beside, carried=asked.carried), len(asked.beside))
                topic = (
                    self._best(asked._replace(carried=near._replace(fault=None)), 0) if near.who else topic
                )
            if self._is_grouped and self._names_another_group((*asked.beside, *asked.words)):
                topic = Topic(fault="unknown_name")
            self._cache[key] = topic
        return topic

    @cached_property
    def _is_grouped(self) -> bool:
        return not self.declared and any(e.total and e.parent for e in self._executor.entities.values())

    def _names_another_group(self, words: Sequence[Token]) -> bool:
        """As "Gay for the Nets" does, of a player of the Kings."""
        entities = self._executor.entities
        hits = [hit for hit in self.matcher.hits(words) if hit.label.axis == WHO and hit.said]
        groups = {hit.label.id: hit.said for hit in hits if hit.complete and entities[hit.label.id].total}
        for group, said in groups.items():
            # Rows that the other words name, in groups of the same kind.
            own = {entities[hit.label.id].parent for hit in hits if hit.said & ~said}
            alike = {id for id in own if id in entities and entities[id].parent == entities[group].parent}
            if entities[group].parent and alike and alike.isdisjoint(groups):
                return True
        return False

    def one_label(self, words: Sequence[Token]) -> bool:
        """Whether words on both sides of an "and" make one label."""
        wanted = sum(1 << i for i, word in enumerate(words) if not is_soft(word))
        hits = self.matcher.hits(words)
        return any(hit.label.joined and (hit.said | hit.weak) & wanted == wanted for hit in hits)

    def meaning(self, topic: Topic, name: str) -> Topic:
        """The series, as near to a topic as can be, that a group of synonyms names."""
        return self.bind(Asked((word_for(name),), carried=topic._replace(fault=None)))

    def has(self, name: str) -> bool:
        """Whether some label uses a group of synonyms."""
        return name in self._glossary.classes

    def unit(self, topic: Topic) -> str | None:
        return None if topic.fault else self._executor.unit(topic.who, topic.what)

    @cached_property
    def changing(self) -> str:
        """The measure whose change the table can tell, if there is only one."""
        periods: dict[str, set[str]] = {}
        for cell in self._executor.evidence.cells:
            stated = cell.states if cell.states and cell.states.op != "share" else None
            periods.setdefault((stated or cell).what, set()).update(
                (cell.when, stated.base if stated else cell.when)
            )
        found = [what for what, whens in periods.items() if len(whens) > 1]
        return found[0] if len(found) == 1 and not self.declared else ""

    def by_unit(self, who: str, unit: str) -> list[str]:
        return [what for what in self._executor.legend.measures if self._executor.unit(who, what) == unit]

    def first_part(self, topic: Topic) -> Topic | None:
        """One of the rows that a total is made of, to stand for them all."""
        executor = self._executor
        if not executor.entities[topic.who].total:
            return None
        parts = executor.op_members(topic.who, topic.what) or executor.op_members(ALL, topic.what)
        return (
            topic._replace(who=parts[0], axis=WHO, within=bool(executor.entities[topic.who].parent))
            if parts
            else None
        )

    def member(self, topic: Topic, level: str) -> Topic | None:
        """One of a report's members of some level, to stand for them all, or for all within the topic."""
        entities, within = self._executor.entities, topic.who
        if level == SUBJECT:
            level = PEER
        inside = within != SUBJECT and entities[within].level != level
        found = (e for e in entities.values() if e.level == level and (not inside or e.parent == within))
        who = next((e.id for e in found if self._executor.unit(e.id, topic.what)), None)
        return topic._replace(who=who, axis=WHO, within=inside) if who else None

    def stand_ins(self, axis: int) -> list[str]:
        """A few ordinary members of an axis."""
        ids = (
            [e.id for e in self._executor.members(SUBJECT)] if axis == WHO else self._executor.legend.measures
        )
        return [id for id in ids if not self._is_total(axis, id)][:_MOST_DEFAULTS]

    def _best(self, asked: Asked, loose: int) -> Topic:
        readings = self._readings(asked)
        # A reading that leaves an axis open is no answer to what rules the others out.
        if not (unsifted := len(readings) > _MOST_DEFAULTS):
            whole = [reading for reading in readings if reading[WHO].id and reading[WHAT].id]
            objections = [self._objection(reading, asked, loose) for reading in whole or readings]
            if objections and all(objections):
                return Topic(fault=objections[0])
            ruled_out = [reading for reading, said in zip(whole or readings, objections, strict=True) if said]
            readings = [reading for reading in readings if reading not in ruled_out]
        for preference in self._preferences(asked) if len(readings) > 1 else ():
            if len(readings := _keep_best(readings, preference(readings))) == 1:
                break
        found = {(who.id, what.id) for who, what in readings}
        if len(found) != 1:
            ids = ({series[axis] for series in found} for axis in (WHO, WHAT))
            who, what = (min(some) if len(some) == 1 else "" for some in ids)
            return Topic(who, what, fault="ambiguous" if found else "no_evidence")
        series, labels = found.pop(), self._labels_of(readings[0])
        topic = Topic(
            *series,
            axis=self._axis(readings[0]),
            within=bool((hit := readings[0][WHO].hit) and hit.inherited),
        )
        if not all(series) or (unsifted and self._objection(readings[0], asked, loose)):
            return topic._replace(fault="ambiguous")
        carried = asked.carried.sign if series == asked.carried[:2] else None
        sign = self._signs.sign(series, labels, asked.words, carried)
        return topic._replace(
            sign=sign, good=self._signs.good(series, labels, sign), flow=self._flow(series, labels)
        )

    def _flow(self, series: tuple[str, str], labels: list[Label]) -> bool | None:
        classes = {name for label in (*labels, *self._glossary.title.labels) for name in label.classes}
        if self._executor.legend.measures[series[1]].adds_up or classes & self._flows:
            return True
        stock = any(self.matcher.kinds.get(name) in ("quantity", "count") for name in classes)
        return False if stock or self._executor.legend.declared else None

    def _readings(self, asked: Asked) -> list[Reading]:
        """The series that account for the most words, and those that do so in the unit wanted."""
        goes_on = asked.sticky and not self.declared and any(word.han for word in asked.words)
        hits = self.matcher.hits(asked.words, asked.carried[:2] if goes_on else ())
        if self._executor.legend.declared:
            # A measure's whole name is never short for another's.
            named = {hit.said for hit in hits if hit.complete and hit.label.axis == WHAT}
            hits = [hit for hit in hits if hit.complete or hit.label.axis == WHO or hit.said not in named]
            # Nor is "spending rate" spending, whatever the figure's unit.
            spelt = [hit.said | hit.weak for hit in hits if hit.label.axis == WHAT and hit.is_spelt_out]
            hits = [
                hit
                for hit in hits
                if hit.label.axis == WHO or not any(_within(hit.said | hit.weak, longer) for longer in spelt)
            ]
        by_id = {hit.label.id: hit for hit in hits if hit.label.axis == WHO}
        groups: tuple[dict[int, list[_Option]], ...] = tuple(
            {0: self._unsaid(axis, asked)} for axis in (WHO, WHAT)
        )
        for hit in hits:
            if hit.label.axis == WHO:
                self._inherit(hit, by_id)
            groups[hit.label.axis].setdefault(hit.said | hit.inherited, []).append(_Option(hit.label.id, hit))
        found: dict[bool, tuple[int, list[Reading]]] = {}
        pairs = sorted(product(*groups), key=lambda masks: -(masks[WHO] | masks[WHAT]).bit_count())
        for who, what in pairs:
            covered = (who | what).bit_count()
            if (True in found and covered < found[True][0]) or (
                found and not covered and max(n for n, _ in found.values())
            ):
                break
            for reading in product(groups[WHO][who], groups[WHAT][what]):
                if (suits := self._suits(reading, asked)) is not None:
                    most, readings = found.setdefault(suits, (covered, []))
                    readings += [reading] * (most == covered)
        suiting, others = (found.get(suits, (-1, [])) for suits in (True, False))
        whole = [reading for reading in suiting[1] if all(not hit or hit.complete for _, hit in reading)]
        return [
            *(suiting[1] if suiting[0] >= others[0] else whole),
            *(others[1] if others[0] >= suiting[0] else []),
        ]

    def _inherit(self, hit: Hit, by_id: dict[str, Hit]) -> None:
        """A row may be named along with the row that it is part of."""
        entities, above, seen = self._executor.entities, 0, {hit.label.id}
        parent = entities[hit.label.id].parent
        while parent and parent not in seen:
            above |= by_id[parent].said if parent in by_id else 0
            seen.add(parent)
            parent = entities[parent].parent
        hit.inherited = above if hit.said & ~above else 0

    def _unsaid(self, axis: int, asked: Asked) -> list[_Option]:
        return [_Option(id) for id in dict.fromkeys([asked.carried.id(axis), *self._defaults[axis], ""])]

    def _suits(self, reading: Reading, asked: Asked) -> bool | None:
        """None if there is no such series."""
        who, what = reading[WHO].id, reading[WHAT].id
        unit = self._executor.unit(who, what) if who and what else None if who and what else "?"
        if unit is None:
            return None
        return unit != "?" and (asked.percent is None or not unit or asked.percent == (unit == "percent"))

    def _preferences(self, asked: Asked) -> Iterator[Callable[[list[Reading]], Callable[[Reading], Any]]]:
        """What settles a choice between readings, the weightiest first."""
        total = asked.total or says_total(asked.words)
        carried, keys = asked.carried, {word.key for word in asked.words}

        def each(score: Callable[[int, _Option], Any]) -> Any:
            return lambda _: lambda reading: sum(score(axis, option) for axis, option in enumerate(reading))

        def sure(axis: int, option: _Option) -> int:
            id, hit = option
            whole = self._is_total(axis, id) if id else False
            if (
                hit
                and hit.complete
                and not (whole and not total)
                and (hit.said or hit.label.required or total)
            ):
                return 6
            if id and id == carried.id(axis) and not (total and hit is None and asked.total):
                return 5 if asked.sticky else 3 if hit is None or not hit.complete else 4
            return 4 if hit and hit.complete else 2 if id and not hit else 1 if id else -9

        yield lambda _: lambda reading: bool(self._suits(reading, asked))
        yield (
            lambda _: (
                lambda reading: (
                    self._executor.unit(reading[0].id, reading[1].id) in keys
                    if all(id for id, _ in reading)
                    else 0
                )
            )
        )
        yield lambda _: lambda reading: _covered(reading)
        yield each(lambda axis, option: bool(option.hit and option.hit.is_spelt_out))
        yield each(sure)
        yield each(lambda axis, option: option.hit.exact if option.hit else 0)
        yield each(
            lambda axis, option: (
                -len(option.hit.label.words)
                if option.hit and option.hit.complete and option.hit.label.bracketed and axis == WHAT
                else 0
            )
        )
        for axis in (WHO, WHAT):
            yield lambda readings, axis=axis: _plainest(readings, axis)  # type: ignore[misc]
        yield lambda readings: self._parents(readings)
        near = {word.key for word in asked.beside}
        near |= {
            w.key
            for axis in (WHO, WHAT)
            if carried.id(axis)
            for w in self._glossary.first(axis, carried.id(axis)).words
        }
        yield each(
            lambda axis, option: sum(word.key in near for word in option.hit.missing) if option.hit else 0
        )
        yield each(lambda axis, option: bool(option.id) and self._is_total(axis, option.id))

    def _parents(self, readings: list[Reading]) -> Callable[[Reading], bool]:
        ids, entities = {who.id for who, _ in readings}, self._executor.entities
        return lambda reading: not reading[WHO].id or entities[reading[WHO].id].parent not in ids

    @cached_property
    def _defaults(self) -> list[list[str]]:
        """What an axis means if the text does not say: its only member, the unnamed one, or its total."""
        executor = self._executor
        if executor.legend.declared:
            own = [name for name, meaning in executor.legend.measures.items() if meaning.of == SUBJECT]
            return [ids * (len(ids) == 1) for ids in ([e.id for e in executor.members(SUBJECT)], own)]
        found = []
        for axis in (WHO, WHAT):
            ids = list(dict.fromkeys(series[axis] for series in executor.units))
            plain = [id for id in ids if not self._glossary.first(axis, id).required]
            if axis == WHAT:
                # Beside unnamed quarters, a column of totals is meant only if the text says so.
                plain = [id for id in plain if not self._is_total(axis, id)] or plain
            totals = [
                id
                for id in ids
                if self._is_total(axis, id) and (axis == WHAT or not executor.entities[id].parent)
            ]
            found.append(ids if len(ids) == 1 else (plain or totals)[:_MOST_DEFAULTS])
        return found

    def _is_total(self, axis: int, id: str) -> bool:
        return self._executor.entities[id].total if axis == WHO else self._executor.legend.measures[id].total

    def _labels_of(self, reading: Reading) -> list[Label]:
        return [
            hit.label if hit else self._glossary.first(axis, id)
            for axis, (id, hit) in enumerate(reading)
            if id
        ]

    def _objection(self, reading: Reading, asked: Asked, loose: int) -> Reason | None:
        implied = any(
            not id
            or (not hit and self._glossary.first(axis, id).required)
            or (self._is_total(axis, id) and not says_total(asked.words))
            for axis, (id, hit) in enumerate(reading)
        )
        hits = [hit for _, hit in reading if hit]
        return self.matcher.objection(asked.words, loose, hits, self._labels_of(reading), implied)

    def axes(self, words: Sequence[Token]) -> set[int]:
        return {hit.label.axis for hit in self.matcher.hits(words) if hit.said}

    def _axis(self, reading: Reading) -> int:
        """Subjects lie along the rows, unless the rows' labels are measures and the columns' are not."""
        labels = [self._glossary.first(axis, id) if id else None for axis, (id, _) in enumerate(reading)]
        measures = [
            label and all(word.classes for word in chosen(label.words, label.required)) for label in labels
        ]
        return WHAT if measures[WHO] and not measures[WHAT] else WHO


def _spelling(words: Sequence[Token]) -> tuple[object, ...]:
    """All that binding can tell from some words, wherever they stand."""
    ends = [0, *(word.end for word in words)]
    return tuple(
        (w.key, w.kind, w.named, w.capital, w.classes, w.value == "owner", min(w.start - end, 5))
        for w, end in zip(words, ends, strict=False)
    )


def _within(some: int, more: int) -> bool:
    return some != more and not some & ~more


def _keep_best(readings: list[Reading], score: Callable[[Reading], Any]) -> list[Reading]:
    scores = list(map(score, readings))
    best = max(scores)
    return [reading for reading, own in zip(readings, scores, strict=True) if own == best]


def _covered(reading: Reading) -> tuple[int, int]:
    said = weak = 0
    for _, hit in reading:
        if hit:
            said, weak = said | hit.said | hit.inherited, weak | hit.weak
    return said.bit_count(), (weak & ~said).bit_count() if said else 0


def _plainest(readings: list[Reading], axis: int) -> Callable[[Reading], bool]:
    """Prefers a label whose missing words every other label lacks too."""

    def missing(reading: Reading) -> set[str]:
        hit = reading[axis].hit
        return {word.key for word in hit.missing} if hit else set()

    least = min(map(missing, readings), key=len)
    shared = all(least <= missing(reading) for reading in readings)
    return lambda reading: shared and missing(reading) == least
