"""What a new table puts in a pattern's blanks."""

from contextlib import suppress
from fractions import Fraction

from babel.dates import format_date

from nlg.fix.edits import respelt
from nlg.languages import reading_of
from nlg.languages.en.words import listed, number_of, singular
from nlg.learn.patterns import ranked, spellings
from nlg.plan.figures import Figures
from nlg.plan.records import Choice
from schemas.calendar import NOW
from schemas.fact import Form, parse_form, value
from schemas.style import Blank, Pattern, PatternSentence


class Blanks:
    def __init__(self, pattern: Pattern, figures: Figures, choice: Choice) -> None:
        self._pattern, self._figures, self._choice = pattern, figures, choice
        self._cast = self._casting()

    def filled(self, sentence: PatternSentence) -> dict[str, str]:
        return {name: self._filling(blank, sentence) for name, blank in sentence.blanks.items()}

    def meant(self, sentence: PatternSentence) -> set[str]:
        """The forms that its figures stand for."""
        return {
            str(_recast(form, self._cast)) for blank in sentence.blanks.values() for form in _forms(blank)
        }

    def _casting(self) -> dict[str, str]:
        """For each of the reference's entities, the one with most of its figures, and the nearest in rank."""
        cast: dict[str, str] = {}
        blanks = [blank for sentence in self._pattern.sentences for blank in sentence.blanks.values()]
        forms = [form for blank in blanks for form in _forms(blank)]
        for old, role in self._pattern.roles.items():
            parent = cast.get(
                role.parent or "", role.parent if role.parent in self._figures.entities else None
            )
            fits = {
                entity.id: (
                    sum(
                        self._number(form, {old: entity.id}) is not None for form in forms if old in form.args
                    ),
                    -abs(rank - role.rank),
                )
                for rank, entity in enumerate(ranked(self._figures, role.level, parent))
                if entity.id not in cast.values()
            }
            cast |= {old: max(fits, key=fits.__getitem__)} if fits else {}
        return cast

    def _number(self, form: Form, cast: dict[str, str]) -> Fraction | None:
        # A form may name a member that this table lacks.
        with suppress(KeyError):
            return self._figures.number(_recast(form, cast))
        return None

    def _filling(self, blank: Blank, sentence: PatternSentence) -> str:
        """What the new table lacks stays as it was, for the checker to refuse."""
        figures, reading = self._figures, reading_of(self._figures.legend.language)
        if blank.kind == "figure":
            number = self._number(parse_form(blank.key), self._cast)
            return (
                blank.said
                if number is None
                else next(respelt(blank.said, number, figures.legend), blank.said)
            )
        if blank.kind in ("period", "weekday"):
            period = figures.evidence.periods.get(blank.key)
            if period and blank.kind == "weekday":
                return format_date(period.start, "EEEE", self._figures.legend.language)
            return reading.format_period(period) if period else blank.said
        if blank.key not in self._cast:
            return blank.said
        who = figures.entities[self._cast[blank.key]]
        if blank.kind == "list":
            return self._list(blank, who.id, sentence) or blank.said
        name = spellings(who, figures)[blank.spelling]
        shared = any(name in other.name.split() for other in figures.entities.values() if other != who)
        return who.name if shared else name

    def _list(self, blank: Blank, who: str, sentence: PatternSentence) -> str:
        """It loses what the member has none of. The member's last list gains what was chosen."""
        legend, items = self._figures.legend, {what: (said, label) for what, said, label in blank.items}
        own = [other for other in sentence.blanks.values() if other.kind == "list" and other.key == blank.key]
        elsewhere = {
            form.args[1:2]
            for other in sentence.blanks.values()
            for form in _forms(other)
            if blank.key in form.args
        }
        shots = {
            one
            for name, meaning in legend.measures.items()
            if meaning.out_of
            for one in (name, meaning.out_of)
        }
        for row, what in sorted(self._choice, key=self._choice.__getitem__) if blank is own[-1] else ():
            if row == who and (what,) not in elsewhere and what not in shots:
                items[what] = blank.items[-1][1], legend.measures[what].label
        parts = []
        for what, (said, label) in items.items():
            if number := self._figures.number(value(what, NOW, who)):
                label = label if number_of(label) == "plural" else legend.measures[what].label
                figure = next(respelt(said, number, legend), number)
                parts.append(f"{figure} {singular(label) if number == 1 else label}")
        return listed(parts) if parts else ""


def _forms(blank: Blank) -> list[Form]:
    return (
        [parse_form(blank.key)]
        if blank.kind == "figure"
        else [value(what, NOW, blank.key) for what, *_ in blank.items]
    )


def _recast(form: Form, cast: dict[str, str]) -> Form:
    return Form(
        form.op,
        tuple(cast.get(arg, arg) if isinstance(arg, str) else _recast(arg, cast) for arg in form.args),
    )
