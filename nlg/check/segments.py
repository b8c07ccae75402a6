"""Splits a sentence into the stretches that each assert one thing."""

from itertools import takewhile
from typing import NamedTuple

from nlg.check.phrases import BOUNDARIES
from nlg.check.tokens import NOTHING, Token, at

SUPERLATIVES = ("MOST", "FASTEST", "BEST", "PLACE", "RECORD")
JOIN = Token(0, 0, "JOIN")
"""Marks where an opening phrase was joined to its clause."""
_PREDICATES = frozenset(
    (
        "FIGURE",
        "PAIR",
        "ORDINAL",
        "MOVE",
        "STEADY",
        "SWING",
        "TIED",
        "GROWTH",
        "STEP",
        "DITTO",
        "PRESENCE",
        *SUPERLATIVES,
    )
)
_COMPARES = ("VS", "FROM", "MOVE", "SHARE")


class Segment(NamedTuple):
    opening: Token
    aside: bool
    """It is in brackets."""
    items: list[Token]


def segments(items: list[Token]) -> list[Segment]:
    return _joined(_split(items))


def _split(items: list[Token]) -> list[Segment]:
    found, depth = [Segment(NOTHING, False, [])], 0
    for i, item in enumerate(items):
        kind, current = item.kind, found[-1].items
        if kind == "WITH" and at(items, i - 1).kind in SUPERLATIVES and item.key == "of which":
            continue
        if (
            kind == "FOLLOWED"
            and current
            and (
                at(items, i + 1).kind in ("", "COMMA", "WITH", "AT")
                or (item.key == "next" and at(items, i - 1).kind == "BE")
            )
        ):
            # "With Ohio next" and 乙紧随其后 name the subject first.
            found[-1] = found[-1]._replace(opening=item)
        elif current and _subordinates(current, items, i):
            item.kind = "BREAK" if kind == "AS" else "CAUSE"
            found.append(Segment(item, depth > 0, []))
        elif kind in BOUNDARIES or (kind == "AMONG" and item.han):
            depth = max(depth + (kind == "OPEN") - (kind == "CLOSE"), 0)
            if not current:
                opening = found.pop().opening
                kept = kind in ("COMMA", "CLOSE") and opening.kind not in ("CLOSE", "")
                item = opening if kept and not (item.key == "which" and opening.kind == "COMMA") else item
            found.append(Segment(item, depth > 0, []))
        elif current and _starts_anew(current, items, i):
            found.append(Segment(NOTHING, depth > 0, [item]))
        else:
            current.append(item)
    return found


def _subordinates(current: list[Token], items: list[Token], i: int) -> bool:
    """As in "profit fell as costs rose" and "profit fell on lower sales"."""
    if items[i].kind not in ("AS", "IN") or not any(item.kind in ("MOVE", "BE", "SWING") for item in current):
        return False
    if items[i].kind == "IN":
        after, then = at(items, i + 1), at(items, i + 2)
        changed = (after.kind == "MOVE" and then.named) or (after.named and then.kind == "GROWTH")
        return items[i].key == "on" and changed
    subject = list(takewhile(lambda item: item.kind in ("MENTION", "PRONOUN"), items[i + 1 :]))
    verb = at(items, i + 1 + len(subject))
    finite = verb.kind in ("BE", "SWING") or (verb.kind == "MOVE" and not verb.value.past)
    return finite and any(item.named for item in subject) and not any(item.kind == "AS" for item in current)


def _starts_anew(current: list[Token], items: list[Token], i: int) -> bool:
    """Whether an item begins a new assertion, though no punctuation says so."""
    item, before, after = items[i], current[-1], at(items, i + 1)
    if item.kind not in ("MOVE", "BE", "VERB", "FIGURE", "MENTION"):
        return False
    kinds = [other.kind for other in current]
    if item.kind == "MOVE":
        moved = any(other.kind == "MOVE" and other.value.verb for other in current)
        # "Growth of 5% lifted profit" goes on to another thing.
        moved = moved or ("FIGURE" in kinds and before.kind == "FIGURE" and after.named and not item.han)
        return moved and before.kind not in ("MOVE", "ARTICLE") and item.value.verb
    if not any(kind == "FIGURE" and at(current, j - 1).kind != "PLACE" for j, kind in enumerate(kinds)):
        return False
    if item.kind in ("BE", "VERB"):
        # "The rise of $5 in sales was due to..." is complete before its verb.
        complete = (
            "MOVE" in kinds
            and "MENTION" in kinds
            and "VS" not in kinds
            and "FROM" not in kinds
            and "PRONOUN" not in kinds
        )
        return (
            complete
            and not item.han
            and after.kind not in ("FIGURE", "MOVE", "AT", "TO")
            and before.kind != "PRONOUN"
        )
    since = kinds[len(kinds) - kinds[::-1].index("FIGURE") :]
    counted = item.kind == "FIGURE" and since[:1] == ["MENTION"]
    if any(kind in _COMPARES or (kind in ("TO", "AS") and not counted) for kind in since) or any(
        o.kind == "MOVE" and o.value.past for o in current
    ):
        return False
    if item.kind == "MENTION" and item.value[0].han and since == ["MENTION"] and before.end == item.start:
        return after.kind == "FIGURE"
    if item.kind == "FIGURE":
        return after.kind == "MENTION" and after.named and not item.value.unit and "MOVE" not in kinds
    return (
        item.named
        and after.kind == "OF"
        and at(items, i + 2).kind == "FIGURE"
        and "MOVE" not in kinds
        and before.kind != "OF"
    )


def _joined(found: list[Segment]) -> list[Segment]:
    """A stretch that asserts nothing belongs to its neighbour."""
    joined: list[Segment] = []
    waiting: Segment | None = None
    for i, segment in enumerate(found):
        kinds = {item.kind for item in segment.items}
        asserts = bool(kinds & _PREDICATES) or ("COUNT" in kinds and "BE" in kinds and not _scopes(found, i))
        # 从增量看 only says what the next clause is about.
        asserts = asserts and not (_scopes(found, i) and kinds & _PREDICATES <= {"GROWTH", "STEP"})
        if waiting and not asserts and _describes(waiting, found, i):
            waiting.items.append(Token(segment.items[0].start, segment.items[-1].end, "UNREAD"))
            continue
        if (
            waiting
            and segment.opening.kind in ("CAUSE", "BREAK")
            and "MENTION" in kinds
            and not waiting.opening.han
        ):
            joined.append(waiting)
        elif waiting:
            segment = waiting._replace(items=[*waiting.items, JOIN, *segment.items])
        waiting, last, first = None, i + 1 == len(found), at(segment.items, 0)
        trails = (
            "MENTION" not in kinds
            and first.kind in ("VS", "FROM", "RESPECTIVELY", "ON", "BASIS")
            and not first.han
        )
        trails = trails or (last and (first.kind in ("VS", "IN") or "MENTION" not in kinds))
        if asserts or (segment.opening.kind == "FOLLOWED" and (last or found[i + 1].opening.kind == "BREAK")):
            joined.append(segment)
        elif trails and joined and segment.opening.kind in ("COMMA", "CLOSE", "OPEN"):
            next((host for host in reversed(joined) if not host.aside), joined[-1]).items.extend(
                segment.items
            )
        else:
            waiting = segment
    return [*joined, waiting] if waiting and waiting.items else joined


def _describes(subject: Segment, found: list[Segment], i: int) -> bool:
    """As in "product revenue, which is mostly hardware, rose"."""
    opening, _, items = found[i]
    verb = at(found[i + 1].items, 0) if i + 1 < len(found) else NOTHING
    plain = items and all(
        item.kind in ("MENTION", "VERB", "BE", "OF", "IN", "FROM", "ARTICLE") for item in items
    )
    named = any(item.named for item in subject.items)
    return bool(opening.key == "which" and plain and named and verb.kind in ("MOVE", "BE", "SUM"))


def _scopes(found: list[Segment], i: int) -> bool:
    """As 31个省份中 does for what follows."""
    return i + 1 < len(found) and found[i + 1].opening.kind == "AMONG"
