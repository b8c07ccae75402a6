"""Every figure must be one that the files give for the measure, and the members, that its sentence names."""

import re
from fractions import Fraction
from itertools import takewhile
from statistics import median

from tests.recompute.text import Expected, figures, sentences, with_names_marked

_PERIOD = re.compile(
    r"(?i)the (?:first|second|third|fourth) quarter of (?:fiscal )?\d{4}|[A-Z][a-z]+ \d\d?, \d{4}"
    r"|(?:fiscal|since|in|from|least) \d{4}\b|\d{4}年"
)


def ratio(top, bottom):
    return top / bottom if top is not None and (bottom or 0) > 0 else None


def growth(now, before):
    return None if (times := ratio(now, before)) is None or now < 0 else times - 1


def below(number, limit):
    return number is not None and number < limit


def above(number, limit):
    return number is not None and number > limit


def percent(number, is_change=False):
    return Expected(number, "%", is_change)


class Series:
    """A subclass fills `values`, by who, measure and period. A member's `who` is a path from its subject."""

    labels = {}
    """A pattern for each measure, the lead first."""
    percentages = ()
    limits = {}
    targets = {}
    periods = []
    """The report's, then each before it."""
    bases = (1,)
    """How many periods back each comparison is, the main one first."""
    per_year = 1
    parent = None

    def __init__(self):
        self.values, self.members = {}, {}

    def add(self, path, measure, period, number):
        """To a member, and to all that it is part of."""
        for depth in range(1, len(path) + 1):
            key = path[:depth], measure, period
            self.values[key] = self.values.get(key, 0) + number
            self.members.setdefault(path[: depth - 1], {})[path[:depth]] = None

    def get(self, who, measure, back=0):
        known = back < len(self.periods)
        return self.values.get((who, measure, self.periods[back]), 0 if who[1:] else None) if known else None

    def growth(self, who, measure, back=0, base=None):
        return growth(self.get(who, measure, back), self.get(who, measure, back + (base or self.bases[0])))

    def who(self, report):
        return (report["subject"],)

    def peers(self, who):
        return self.members[()]

    def flags(self, who):
        raise NotImplementedError

    def name(self, member):
        return member[-1]

    def own_names(self, report):
        return [report["subject"]]

    def differences(self, report):
        who = self.who(report)
        if set(report["flags"]) != {name for name, raised in self.flags(who).items() if raised}:
            yield "flags"
        members = [*self.members.get(who, ())]
        members += [part for member in members for part in self.members.get(member, ())]
        text, names = with_names_marked(report["text"], [*self.own_names(report), *map(self.name, members)])
        label = re.compile("|".join(f"(?P<{name}>{words})" for name, words in self.labels.items()), re.I)
        measure, levels = next(iter(self.labels)), 0
        for paragraph in _PERIOD.sub("then", text).split("\n\n"):
            said = []
            for sentence in sentences(paragraph):
                named = [m for m in members if self.name(m) in {names.get(mark) for mark in sentence}]
                said += named
                labels = list(label.finditer(sentence))
                for shown in figures(sentence):
                    before = [found for found in labels if found.start() < shown.found.start()]
                    near = {found.lastgroup for found in (*before[-1:], *labels[len(before) :][:1])}
                    near |= set() if before else {measure}
                    expected = (e for name in near for e in self._expected(who, name, sentence, named, said))
                    if not any(e.value is not None and shown.fits(e) for e in expected):
                        yield f"{shown.found[0]} in: {sentence}"
                    levels += any(self._is_level(shown, who, name) for name in near)
                measure = labels[-1].lastgroup if labels else measure
        if not levels:
            yield "no level"

    def _is_level(self, shown, who, measure):
        now = self.get(who, measure)
        return now is not None and abs(abs(shown.value) - abs(now)) <= shown.step / 2

    def _expected(self, who, measure, sentence, named, said):
        if re.search(rf"(?i)for {self.parent}|{self.parent}'s", sentence):
            yield from self._changes((self.parent,), measure, sentence)
            yield percent(ratio(self.get(who, measure), self.get((self.parent,), measure)))
            return
        yield from self._changes(who, measure, sentence)
        if re.search("threshold|limit|floor|警戒线", sentence):
            yield from self.limits.get(measure, ())
        yield from self._history(who, measure, sentence)
        if re.search(r"rank|median|居|中位|省份|\d+ (states|offices|companies)", sentence):
            yield from self._standing(who, measure, sentence)
        for whole in (who, *named):
            yield from self._parts(whole, measure, said)
        for member in named:
            yield from self._changes(member, measure, sentence)

    def _changes(self, who, measure, sentence):
        now, unit = self.get(who, measure), "%" if measure in self.percentages else ""
        others = [self.get(who, measure, base) for base in self.bases]
        others += [self.get(who, self.targets[measure])] if measure in self.targets else []
        for sign in (1, -1) if "loss" in sentence else (1,):
            levels = (now, *others) if re.search(r"from \D*\d|budget of|由|上年为", sentence) else (now,)
            yield from (Expected(sign * level, unit) for level in levels if level is not None)
            for other in (other for other in others if None not in (now, other)):
                yield Expected(sign * (now - other), unit, is_change=True)
                yield percent(None if unit else growth(sign * now, sign * other), is_change=True)

    def _history(self, who, measure, sentence):
        levels = [self.get(who, measure, back) for back in range(len(self.periods))]
        levels = list(takewhile(lambda level: level is not None, levels))
        if re.search("compound|年均", sentence):
            for years, level in enumerate(levels[self.per_year :: self.per_year], 1):
                times = ratio(levels[0], level)
                yield percent(Fraction(float(times) ** (1 / years) - 1) if above(times, 0) else None, True)
        for base in self.bases if re.search("straight|running|first (rise|fall)|连续", sentence) else ():
            ways = [(a > b) - (a < b) for a, b in zip(levels, levels[base:], strict=False)]
            yield Expected(next((i for i, way in enumerate(ways) if way != ways[0]), len(ways)))

    def _standing(self, who, measure, sentence):
        if not re.search("rank|居", sentence):
            rates = self.ranked(who, self.growth, measure, 0)
            yield from map(Expected, (sum(rate > 0 for rate in rates), sum(rate < 0 for rate in rates)))
        for figure in (self.get, self.growth):
            everyone, rank = self.ranked(who, figure, measure, 0), self._rank(who, figure, measure, 0)
            if rank:
                yield from map(Expected, (rank, len(everyone), median(everyone)))
                yield percent(median(everyone))
            if rank and (before := self._rank(who, figure, measure, self.bases[0])):
                yield from (Expected(before - rank, is_change=True), Expected(before))

    def _rank(self, who, figure, measure, back):
        own, everyone = figure(who, measure, back), self.ranked(who, figure, measure, back)
        return 1 + sum(other > own for other in everyone) if own is not None and everyone else None

    def ranked(self, who, figure, measure, back):
        return [found for peer in self.peers(who) if (found := figure(peer, measure, back)) is not None]

    def _parts(self, whole, measure, said):
        def present(part):
            return any((part, measure, self.periods[back]) in self.values for back in (0, self.bases[0]))

        parts = {
            part: self.get(part, measure) - self.get(part, measure, self.bases[0])
            for part in filter(present, self.members.get(whole, ()))
        }
        rest = [change for part, change in parts.items() if part not in said]
        rose, fell = sum(c > 0 for c in parts.values()), sum(c < 0 for c in parts.values())
        if parts:
            yield from map(Expected, (len(parts), len(rest), rose, fell))
            yield Expected(sum(rest), is_change=True)
            total = sum(parts.values())
            yield from (percent(parts[part] / total) for part in said if part in parts and total)
            largest = sorted((self.get(part, measure) for part in parts), reverse=True)
            for count in (1, 3):
                yield from (Expected(count), percent(ratio(sum(largest[:count]), sum(largest))))
