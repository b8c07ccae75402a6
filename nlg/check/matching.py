"""How a text's words match one label, and whether what is left over on either side matters."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from nlg.check.glossary import Glossary
from nlg.check.labels import Label, is_soft
from nlg.check.tokens import Token, at
from schemas.claim import Reason
from schemas.legend import Legend

NEVER_UNSAID = ("non", "target", "forecast")


class Hit:
    """Sets of the text's words, and of the label's, are held as bits."""

    __slots__ = ("exact", "inherited", "label", "places", "said", "slots", "weak")

    def __init__(self, label: Label) -> None:
        self.label = label
        self.said = self.weak = self.inherited = self.slots = self.exact = 0
        self.places: dict[int, int] = {}
        """For each of the text's words, those of the label that it answers for."""

    @property
    def missing(self) -> list[Token]:
        return chosen(self.label.words, self.label.required & ~self.slots)

    @property
    def complete(self) -> bool:
        return not self.label.required & ~self.slots

    @property
    def is_spelt_out(self) -> bool:
        """With even the words that it could do without."""
        return bool(self.said) and self.slots + 1 == 1 << len(self.label.words)


def chosen(words: Sequence[Token], bits: int) -> list[Token]:
    return [word for i, word in enumerate(words) if bits >> i & 1]


class Matcher:
    def __init__(self, glossary: Glossary, legend: Legend) -> None:
        self._glossary = glossary
        self.kinds = {group.means: group.kind for group in legend.synonyms if group.kind}
        self._declared = legend.declared
        self._quantities = {name for name, kind in self.kinds.items() if kind != "qualifier"}
        self._known: dict[object, tuple[bool, list[tuple[Label, int, int]]]] = {}

    def hits(self, words: Sequence[Token], spoken_of: Collection[str] = ()) -> list[Hit]:
        """Any word of a label that is being spoken of may stand for it."""
        found: dict[Label, Hit] = {}
        for i, word in enumerate(words):
            weak, labels = self._labels_with(word) if word.named else (False, [])
            for label, mask, how in labels:
                hit = found.get(label) or found.setdefault(label, Hit(label))
                hit.slots |= mask
                hit.places[i] = hit.places.get(i, 0) | mask
                if how and not weak:
                    hit.said |= 1 << i
                else:
                    hit.weak |= 1 << i
                if how == 2:
                    hit.exact += 1 + (i > 0 and (words[i - 1].key, word.key) in label.pairs)
        return [hit for hit in found.values() if hit.label.id in spoken_of or self._could_be(hit, words)]

    def _labels_with(self, word: Token) -> tuple[bool, list[tuple[Label, int, int]]]:
        """Whether a word says little, and the labels that it may be of."""
        key = (
            word.key,
            word.kind,
            word.capital,
            word.classes,
            word.value in ("owner", "initials") and word.value,
        )
        if (known := self._known.get(key)) is None:
            # What the title says is true of every row, and tells none apart.
            weak = is_soft(word) or self._glossary.in_title(word)
            known = self._known[key] = weak, list(self._glossary.hits(word))
        return known

    def is_quantity(self, word: Token) -> bool:
        return bool(word.classes) and any(mode and name in self._quantities for name, mode in word.classes)

    def _is_general(self, said: Sequence[Token]) -> bool:
        """The words name only a kind of quantity, such as revenue, which any other word would narrow."""
        return all(map(self.is_quantity, said))

    def _could_be(self, hit: Hit, words: Sequence[Token]) -> bool:
        """Whether the words that the text leaves out of a label can be spared."""
        if hit.complete:
            return True
        missing, said = (
            hit.missing,
            [word for word in chosen(words, hit.said | hit.weak) if not is_soft(word)],
        )
        if not said or any(name in NEVER_UNSAID for word in missing for name, _ in word.classes):
            return False
        if not self._is_general(said):
            return True
        other_thing = any(
            self.is_quantity(word) or word.kind in ("MOVE", "CHANGE") or ("per", 1) in word.classes
            for word in missing
        )
        return not other_thing and not (hit.label.joined and hit.slots.bit_count() == 1)

    def objection(
        self, words: Sequence[Token], loose: int, hits: list[Hit], labels: list[Label], implied: bool
    ) -> Reason | None:
        """Whether a word that a series' labels lack shows that the text means something else.

        The first `loose` words came from nearby, and may be unknown. `implied` says that a label was
        chosen though the text does not name it.
        """
        explained = 0
        for hit in hits:
            explained |= hit.said | hit.weak | hit.inherited
        own = [word for label in labels for word in label.words]
        said = [word for word in chosen(words, explained) if not is_soft(word)]
        general = self._is_general(said) and (not said or not said[0].han or len(said) <= 2)
        partial = any(not hit.complete for hit in hits)
        # "Spent $5 on fuel" names "energy cost" by no more than its kind.
        general = general or any(
            not hit.complete and self._is_general(chosen(words, hit.said)) and hit.said
            for hit in hits
            if not hit.label.words[0].han
        )
        for i, word in enumerate(words):
            if explained >> i & 1:
                continue
            # A report knows its subject, so any other name is a stranger's.
            if self._declared and word.capital and not word.named and word.kind == "WORD":
                return "unknown_name"
            replaces = any(_replaces(i, words, hit) for hit in hits)
            if self._harmless(word, own, replaces) or (i < loose and not word.named):
                continue
            qualifies = any(mode and self.kinds.get(name) == "qualifier" for name, mode in word.classes)
            after = at(words, i + 1)
            narrows = general or (
                after in said and self.is_quantity(after) and after.start - word.end == 1 and not word.han
            )
            if i < loose or word.kind == "NAME":
                return "ambiguous"
            if qualifies or (replaces and "NARROWS" in word.senses):
                return "no_evidence"
            if self.is_quantity(word):
                if self._is_another_quantity(word, words[-1], own, said):
                    return "no_evidence"
            elif word.named:
                if narrows or replaces or word.capital or self._is_a_label(word):
                    return "ambiguous"
            elif word.capital:
                if implied or replaces or (partial and general) or _beside_name(word, said):
                    return "unknown_name"
            elif (
                narrows
                or replaces
                or (word.han and ((implied and _begins_a_name(i, words)) or self._modifies(i, words)))
            ):
                return "no_evidence"
        return None

    def _modifies(self, i: int, words: Sequence[Token]) -> bool:
        """As 核心一级 does 资本充足率, and 工业 does in 广东工业GDP."""
        end = next((j for j in range(i, len(words)) if words[j].named), i)
        if end - i < 2 or words[end].start - words[i].start != end - i:
            return False
        return end - i >= 4 or (at(words, i - 1).named and self.is_quantity(words[end]))

    def _harmless(self, word: Token, own: list[Token], replaces: bool) -> bool:
        if replaces and (word.kind == "FIGURE" or "NARROWS" in word.senses):
            return False
        if (
            is_soft(word)
            or word.kind not in ("WORD", "NAME", "PER", "NOT", "PLAIN")
            or self._glossary.explains(word)
        ):
            return True
        if word.classes and not any(mode for _, mode in word.classes):
            return not (replaces and word.han)
        # Another spelling of one of the label's words, as Munich is of München.
        shared = 1 if word.han else 3 if word.capital else 5
        return (word.han or not word.named) and any(word.key[:shared] == other.key[:shared] for other in own)

    def is_a_measure(self, word: Token) -> bool:
        """Whether a word for a kind of row is rather a label of its own, as "Stores" may be."""
        return not self._declared and self._is_a_label(word, whole=True) and not self._glossary.in_title(word)

    def in_a_label(self, word: Token) -> bool:
        return any(self._glossary.hits(word))

    def _is_a_label(self, word: Token, whole: bool = False) -> bool:
        """With `whole`, the word must be one that the label cannot do without."""
        return any(
            how and not label.required & ~mask and (label.required or not whole)
            for label, mask, how in self._glossary.hits(word)
        )

    def _is_outgoing(self, word: Token) -> bool:
        return any(mode and self.kinds.get(name) == "outgoing" for name, mode in word.classes)

    def _is_another_quantity(self, word: Token, head: Token, own: list[Token], said: list[Token]) -> bool:
        if ("cost", 1) in word.classes and any(map(self._is_outgoing, said)):
            # "Depreciation expense" is depreciation.
            return False
        if any(map(self.is_quantity, (*own, *self._glossary.title_words))):
            return True
        if self._is_outgoing(head) and head is word and ("cost", 1) not in head.classes:
            # "Goodwill impairment" is not goodwill.
            return bool(said) and said[-1].end + 1 == head.start
        # The labels say what the table measures, and this is none of it.
        strange = not head.named and any(self.kinds.get(name) == "quantity" for name, _ in head.classes)
        return strange and any(self.kinds.get(name) == "quantity" for name in self._glossary.classes)


def _replaces(i: int, words: Sequence[Token], hit: Hit) -> bool:
    """Whether a word stands just where the text lacks one of the label, as North for South Dakota."""
    missing = hit.label.required & ~hit.slots
    before, after = hit.places.get(i - 1, 0), hit.places.get(i + 1, 0)
    follows = before << 1 & missing and words[i].start - words[i - 1].end <= 4
    return bool(follows or (after >> 1 & missing and words[i + 1].start - words[i].end <= 1))


def _begins_a_name(i: int, words: Sequence[Token]) -> bool:
    """Chinese has no capitals, but two unknown characters just before a label are likely whose it is."""
    after = at(words, i + 1)
    # So long a run of them is some measure that the table lacks.
    run = list(takewhile(lambda word: word.han and not word.named, words[i : i + 5]))
    if run and sum(word.end - word.start for word in run) == run[-1].end - run[0].start >= 5:
        return True
    return (
        after.han
        and not after.named
        and after.start == words[i].end
        and any(word.named for word in words[i + 2 :])
    )


def _beside_name(word: Token, said: Sequence[Token]) -> bool:
    """As West is to Virginia."""
    return word.value != "owner" and any(
        other.capital and 1 in (other.start - word.end, word.start - other.end) for other in said
    )
