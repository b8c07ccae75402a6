"""Makes a pattern of a reference report: its sentences, with a blank for each name, period and figure."""

import re
from collections.abc import Iterator
from fractions import Fraction

from nlg.languages import reading_of
from nlg.learn.examples import Example, Written, slot_names
from nlg.logic.executor import Executor
from schemas.calendar import NOW
from schemas.evidence import Entity
from schemas.fact import form, parse_form, value
from schemas.style import Blank, Pattern, PatternSentence, Role

_IN_A_LIST = re.compile(r",? and |, ")
_OWNS = re.compile(r"(?<=\})(?:’s\b|['’](?= [a-z]))")
_Placed = tuple[int, int, Blank]


def spellings(entity: Entity, executor: Executor) -> list[str]:
    """The same kinds of name for every entity, in the same order."""
    legend, name = executor.legend, entity.name
    called = legend.contest.called(name, legend.language) if legend.contest else [name]
    start, _, end = name.rpartition(" ")
    return [name, called[0], called[-1], reading_of(legend.language).short_name(name), end, start or name]


def ranked(executor: Executor, level: str, parent: str | None) -> list[Entity]:
    """By score or performance or, outside a contest, by how far they moved a measure."""
    legend, contest = executor.legend, executor.legend.contest

    def size(entity: Entity) -> Fraction:
        if contest:
            main = value(
                contest.score if level == contest.sides else contest.performance or "", NOW, entity.id
            )
            return executor.number(main) or Fraction()
        name = next((name for name, m in legend.measures.items() if level in m.by), "")
        moves = (
            form("diff", value(name, NOW, entity.id), value(name, base, entity.id)) for base in legend.bases
        )
        return abs(next(filter(None, map(executor.number, moves)), Fraction()))

    return sorted(executor.members(level, parent), key=size, reverse=True)


def pattern_of(example: Example) -> Pattern:
    sentences = []
    for written in example.sentences:
        placed = dict(zip(slot_names(), _blanks(example, written), strict=False))
        template = example.with_slots(
            written.span, {name: (start, end) for name, (start, end, _) in placed.items()}
        )
        if template and written.claims:
            blanks = {name: blank for name, (_, _, blank) in placed.items()}
            sentences.append(
                PatternSentence(
                    paragraph=written.paragraph, template=_OWNS.sub("'s", template), blanks=blanks
                )
            )
    executor, roles = example.figures, {}
    named = (
        mention.key for written in example.sentences for mention in written.mentions if mention.kind == "name"
    )
    sides = executor.members(executor.legend.contest.sides) if executor.legend.contest else []
    for entity in (*sides, *map(executor.entities.__getitem__, named)):
        rank = ranked(executor, entity.level, entity.parent).index(entity)
        roles[entity.id] = Role(level=entity.level, parent=entity.parent, rank=rank)
    return Pattern(sentences=sentences, roles=roles)


def _blanks(example: Example, written: Written) -> Iterator[_Placed]:
    text, executor = example.text, example.figures
    for start, end, kind, key in written.mentions:
        if kind != "measure":
            names = spellings(executor.entities[key], executor) if kind == "name" else []
            said = text[start:end]
            yield (
                start,
                end,
                Blank(kind=kind, said=said, key=key, spelling=names.index(said) if said in names else 0),
            )
    labels = {mention.start - 1: mention.end for mention in written.mentions if mention.kind == "measure"}
    taken = {at for mention in written.mentions if mention.kind != "measure" for at in range(*mention[:2])}
    found: list[_Placed] = []
    for claim in written.claims:
        # A number that is not what the checker took it for, such as a note's, stands for nothing.
        if not claim.proof or claim.start in taken or claim.verdict == "contradicted":
            continue
        stated, said = parse_form(claim.proof.form), text[claim.start : claim.end]
        # One that the reference's own table cannot tell may still be in the next.
        if stated.op != "value" and not isinstance(executor.evaluate(stated), Fraction):
            continue
        taken.update(range(claim.start, claim.end))
        who, what, *_ = *map(str, stated.args), ""
        contest = executor.legend.contest
        of_member = contest and stated.op == "value" and executor.entities[who].level != contest.sides
        if (
            not of_member
            or claim.end not in labels
            or text[claim.end] != " "
            or executor.legend.measures[what].out_of
        ):
            found.append((claim.start, claim.end, Blank(kind="figure", said=said, key=str(stated))))
            continue
        start, end, items = claim.start, labels[claim.end], []
        if found and found[-1][2].key == who and _IN_A_LIST.fullmatch(text, found[-1][1], start):
            start, items = found[-1][0], found.pop()[2].items
        items = [*items, (what, said, text[claim.end + 1 : end])]
        found.append((start, end, Blank(kind="list", said=text[start:end], key=who, items=items)))
    yield from found
