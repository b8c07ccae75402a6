"""Turns a pair of sentences into edits of the first's words, and edits back into a sentence."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from nlg.languages.interface import SLOT, capitalise
from nlg.write.neighbours import STOPS

Words = Sequence[str]
Phrase = tuple[str, ...]
_SHORTEST_MOVE = 3
_LONGEST_PHRASE = 4


class Tags(NamedTuple):
    """The place after the last word stands for the end. It is always kept, and comes last."""

    order: list[int]
    """The places of the words that are kept, in their new order."""
    inserted: dict[int, Phrase]
    """What goes before a kept word."""
    lowered: set[int]
    """Words that lose their capital."""


def tags_of(source: Words, target: Words) -> Tags:
    ours: list[object] = [word.lower() for word in source]
    theirs: list[object] = [word.lower() for word in target]
    origin: dict[int, int] = {len(target): len(source)}
    # What is left after the first round has moved. A word or two that match there do so by chance.
    for shortest in (1, _SHORTEST_MOVE):
        for a, b, size in SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks():
            if size >= shortest or any(map(SLOT.fullmatch, source[a : a + size])):
                for i in range(size):
                    origin[b + i] = a + i
                    ours[a + i], theirs[b + i] = object(), object()
    tags, start = Tags([], {}, set()), 0
    for place, word in sorted(origin.items()):
        tags.order.append(word)
        if place > start:
            tags.inserted[word] = tuple(target[start:place])
        if word < len(source) and source[word][0].isupper() and target[place][0].islower():
            tags.lowered.add(word)
        start = place + 1
    return tags


def realise(source: Words, tags: Tags) -> list[str]:
    words: list[str] = []
    for place in tags.order:
        inserted = tags.inserted.get(place, ())
        words += inserted
        if place < len(source):
            word = source[place]
            opens = not words or (inserted and inserted[-1] in STOPS)
            words.append(capitalise(word) if opens else word.lower() if place in tags.lowered else word)
    return words


def phrase_list(every: Iterable[Tags], most: int) -> list[Phrase]:
    """The commonest insertions and starts of them, after the empty one."""
    insertions = [words for tags in every for words in tags.inserted.values()]
    counts = Counter(words for words in insertions if len(words) <= _LONGEST_PHRASE)
    counts.update(words[:1] for words in insertions if len(words) > 1 and words[0] in STOPS)
    listed = (words for words, n in counts.most_common() if n > 1 and not any(map(SLOT.fullmatch, words)))
    return [(), *listed][:most]


def divided(words: Phrase, listed: Collection[Phrase]) -> tuple[Phrase, Phrase]:
    """The longest start that is listed, and the rest, which infilling must supply."""
    end = next(n for n in range(len(words), -1, -1) if words[:n] in listed)
    return words[:end], words[end:]
