"""Groups a sentence's tokens into mentions of things, counts of things, and lists."""

from nlg.check.binding import Binder
from nlg.check.numbers import numbered
from nlg.check.rereading import reread
from nlg.check.tokens import Token, at, kind_set

BOUNDARIES = kind_set("COMMA BREAK AND OR OPEN CLOSE COLON WITH CAUSE AFTERWARDS FOLLOWED")
_SAYS = frozenset({"FIGURE", "MOVE", "BE", "STEADY", "VERB", "ORDINAL", "RANK", "PLACE"})
_LISTED = ("MENTION", "FIGURE", "TIME", "ORDINAL")
_ALSO_CUES = ("SUM", "CLASS", "EVERY", "SPAN")


def phrases(tokens: list[Token], binder: Binder) -> list[Token]:
    items = _mentions(numbered(reread(tokens), binder.matcher), binder)
    if any(item.kind == "AND" for item in items):
        _comparisons(items)
        items = _lists(items, binder)
    return items


def words_of(mentions: list[Token], member: int = 0) -> tuple[Token, ...]:
    """With one member of each list."""
    return tuple(
        word
        for mention in mentions
        for word in (mention.listed[member] if member < len(mention.listed) else mention).value
    )


def _mentions(tokens: list[Token], binder: Binder) -> list[Token]:
    measures = binder.matcher.kinds
    items: list[Token] = []
    run: Token | None = None
    for i, token in enumerate(tokens):
        kind = token.kind
        if kind == "WORD" and not token.named:
            if "RECENT" in token.senses or ("PLAIN" in token.senses and not token.classes):
                continue
            if (
                token.value == "verb"
                and not any(mode < 0 or (mode and name in measures) for name, mode in token.classes)
                and not (token.capital and i)
                and not _modifies(tokens, i)
            ):
                kind = token.kind = "VERB"
        # "Without" may begin a qualifier.
        if (
            token.named
            or kind in ("WORD", "NAME")
            or (kind == "NOT" and token.classes)
            or _may_narrow(tokens, i)
        ):
            if run is None:
                items.append(run := Token(token.start, token.end, "MENTION", value=[], senses={}))
            # A capital says nothing at the start of a sentence, unless the word stands alone or owns.
            if not i and token.value not in ("owner", "initials") and not _is_verb(after := at(tokens, 1)):
                is_name = (
                    after.capital or after.kind in ("COMMA", "COLON") or (binder.declared and after.named)
                )
                token.capital = token.capital and (token.named or is_name)
            run.value.append(token)
            run.end, run.named = token.end, run.named or token.named
            if kind in _ALSO_CUES and not (token.han and len(token.key) == 1):
                run.senses = {**run.senses, kind: token}
            if token.value == "owner" or _is_a_counter(tokens, i):
                run = None
        elif kind != "PLAIN" or (token.han and "HEDGE" in token.senses):
            token.kind = "HEDGE" if kind == "PLAIN" else kind
            run = None
            items.append(token)
    return items


def _is_a_counter(tokens: list[Token], i: int) -> bool:
    """The first 球 of 进33球失58球 ends one thing, and 失 begins another."""
    word = tokens[i]
    if not (word.classes and word.han and at(tokens, i - 1).kind == "FIGURE"):
        return False
    return not any(mode for _, mode in word.classes) and any(mode for _, mode in at(tokens, i + 1).classes)


def _may_narrow(tokens: list[Token], i: int) -> bool:
    """ "Net profit" may be "profit", but is not "operating profit"."""
    return "NARROWS" in tokens[i].senses and tokens[i].kind == "PLAIN" and at(tokens, i + 1).named


def _is_verb(token: Token) -> bool:
    return (
        token.kind in ("BE", "RANK", "SWING", "SHARE")
        or token.value == "verb"
        or (token.kind == "MOVE" and token.value.verb)
    )


def _modifies(tokens: list[Token], i: int) -> bool:
    """As "recurring" does in "recurring revenue was", and "posted" does not in "Acme posted revenue"."""
    before = at(tokens, i - 1)
    opens = (
        before.kind in ("", "IN", "OF", "ARTICLE")
        or (before.kind == "PLAIN" and before.key != "we")
        or (before.kind == "BE" and not before.key.startswith(("was", "is", "were", "are", "ha")))
    )
    return opens and at(tokens, i + 1).named and not tokens[i].key.endswith("li")


def _comparisons(items: list[Token]) -> None:
    """与上年相比 and 与乙持平 put the word for "and" before what is compared."""
    for i, item in enumerate(items):
        if item.kind == "AND" and item.han:
            thing, after = at(items, i + 1), at(items, i + 2)
            opens = at(items, i - 1).kind in ("", "COMMA", "BREAK")
            closed = after.kind == "VS" and at(items, i + 3).kind not in ("AGO", "TIME", "MENTION")
            dated = thing.kind == "TIME" and at(items, i - 1).kind != "TIME"
            if (
                thing.kind == "AGO"
                or dated
                or closed
                or after.kind == "STEADY"
                or (opens and after.kind in ("TIED", "GAP"))
            ):
                item.kind = "VS"
                after.kind = "PLAIN" if closed else after.kind


def _lists(items: list[Token], binder: Binder) -> list[Token]:
    done: list[Token] = []
    said, i = False, 0
    while i < len(items):
        item = items[i]
        members, after = _members(items, i, said) if item.kind in _LISTED else ([item], i + 1)
        if len(members) > 1 and item.kind == "MENTION" and binder.one_label(words_of(members)):
            item.value, item.end = list(words_of(members)), members[-1].end
        elif len(members) > 1 and _is_list(members, items, after, said):
            item.listed = members
        else:
            after = i + 1
        said = item.kind in _SAYS or (said and item.kind not in BOUNDARIES)
        done.append(item)
        i = after
    return done


def _members(items: list[Token], first: int, said: bool) -> tuple[list[Token], int]:
    """The members from `first` up to the one after "and", and where they end."""
    members, closed, i = [items[first]], (1, first + 1), first + 1
    kind = items[first].kind
    # "In Europe, sales and profit rose" lists two things.
    fronted = kind == "MENTION" and not said and at(items, first - 1).kind in ("IN", "AT", "AMONG")
    while True:
        links: list[Token] = []
        while at(items, i).kind in ("COMMA", "AND") and len(links) < 2:
            links.append(items[i])
            i += 1
        i += kind == "TIME" and bool(links) and at(items, i).kind == "IN"
        joined = any(link.kind == "AND" for link in links)
        clause_comma = kind != "FIGURE" and links and links[0].key == "\N{FULLWIDTH COMMA}"
        if not links or at(items, i).kind != kind or clause_comma or (fronted and not joined):
            break
        members.append(items[i])
        i += 1
        if joined:
            closed = len(members), i
            if links[-1].key.isascii():
                break
    return members[: closed[0]], closed[1]


def _is_list(members: list[Token], items: list[Token], after: int, said: bool) -> bool:
    following = at(items, after)
    if members[0].kind == "MENTION":
        new_clause = said and following.kind in _SAYS - {"VERB"}
        own_figure = following.kind == "OF" and at(items, after + 1).kind == "FIGURE" and said
        paired = any(item.kind == "RESPECTIVELY" for item in items[after:])
        return (paired or not (new_clause or own_figure)) and any(member.named for member in members)
    if members[0].kind == "TIME":
        return not (
            said
            and following.kind in ("MENTION", "BE", "FIGURE", "COMMA")
            and members[-1].start - members[-2].end > 6
        )
    units = {member.value.unit in ("percent", "points") for member in members}
    others = (item for item in items if item.kind == "RESPECTIVELY" or len(item.listed) == len(members))
    timed = [item.kind for item in items[after : after + 4]] == ["IN", "TIME", "AND", "TIME"]
    return len(units) == 1 and (timed or any(others))
