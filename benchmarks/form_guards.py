"""What stands in for the gate on Logic2Text, whose tables of text the checker cannot read."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from benchmarks.form_drafts import FormDraft
from nlg.languages.en.reading import stem
from nlg.languages.interface import SLOT

Test = Callable[[FormDraft, str], bool]
_WORD = re.compile(r"(?<![{a-z])[a-z]+")
_USUALLY_KEPT, _COMMONLY_ADDED, _SEEN = 0.45, 0.03, 5
# What in a draft calls for which words.
_LOGIC = {
    r"\bonly one\b": "only|sole",
    r"^most ": "most|mostly|majority|usually",
    r"^all ": "all|every|each|always|none|no|never",
    r"\bthe average\b": "average|averaged|averages|mean",
    r"\bthe total\b": "total|totaled|sum|combined|altogether",
    r"\bhighest\b": r"(?!lowest|smallest|earliest|fewest|shortest)\w+est|most|last|top|best|maximum",
    r"\blowest\b": r"(?!largest|latest|biggest|greatest|longest)\w+est|least|first|worst|minimum|rank",
    r"\{rank\} lowest": r"rank\}(?! to last| highest| most| latest| largest) \w+",
    r" w\b": r"w|wins?|won|winning|victor\w+",
    r" l\b": "l|loss|losses|lost|losing|lose",
    r"\ba higher\b": "more|higher|greater|larger|bigger|longer|taller|later|after|better|worse|heavier|newer",
    r"\ba lower\b": "less|fewer|lower|smaller|shorter|earlier|before|prior|better|higher|faster|older|worse",
    r" over \{": r"over|more|above|greater|higher|after|larger|later|longer|bigger|taller|exceed\w*",
    r" under \{": "under|less|below|fewer|lower|before|prior|smaller|earlier|shorter|top",
    r" at least \{": "at least|or more|or higher|or later|or greater|or above|or over|or after",
    r" at most \{": "at most|or less|or fewer|or lower|or earlier|or below|or under|or before|or better|top",
    r" other than ": "not|n't|other than|non|no|outside|except|without|besides",
}


def keeps_the_logic(draft: FormDraft, wording: str) -> bool:
    """It has its draft's slots, categories and logical words."""
    used, offered = (Counter(SLOT.findall(text)) for text in (wording, draft.template))
    categories = (word[:4] for text in draft.categories for word in text.split() if len(word) > 2)
    return (
        used <= offered
        and draft.required <= used.keys()
        and all(word in wording for word in categories)
        and all(
            re.search(rf"\b(?:{ways})\b", wording)
            for cue, ways in _LOGIC.items()
            if re.search(cue, draft.claim)
        )
    )


def _stems(text: str) -> set[str]:
    return set(map(stem, _WORD.findall(text)))


class Habits:
    """A wording may drop only words that people mostly drop, and add only those that they often add."""

    def __init__(self, examples: Iterable[dict[str, Any]]) -> None:
        self._offered, self._kept, self._added = Counter[str](), Counter[str](), Counter[tuple[str, str]]()
        for example in examples:
            draft, wording = map(_stems, FormDraft(example).pair(example["sent"]))
            self._offered.update(draft)
            self._kept.update(draft & wording)
            self._added.update((word, new) for word in draft for new in wording - draft)

    def __call__(self, draft: FormDraft, wording: str) -> bool:
        offered, used = _stems(draft.template), _stems(wording)
        dropped = _stems(" ".join([*draft.columns, *draft.categories])) - used
        return all(self._kept[word] < _USUALLY_KEPT * self._offered[word] for word in dropped) and all(
            any(
                self._added[word, new] >= max(_SEEN, _COMMONLY_ADDED * self._offered[word])
                for word in offered
            )
            for new in used - offered
        )
