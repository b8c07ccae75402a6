"""What the model is given: a report's drafts in order, with slots that are named across the report."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_lowercase

from nlg.languages.interface import SLOT
from nlg.write.compose.style import style_of
from nlg.write.grammar import quote
from nlg.write.prompt import prompt_of
from nlg.write.request import most_tokens
from nlg.write.writer import Request, chat
from schemas.legend import Legend
from schemas.report import Draft, Passage, Plan, lay_out

# One sample has to be right, where a shape's many have to differ.
_TEMPERATURE = 0.5
_SPARE_SENTENCES = 2


class Outline:
    def __init__(self, plan: Plan, legend: Legend) -> None:
        self.drafts = plan.drafts
        self.legend = legend
        self.slots: dict[str, str] = {}
        self.figures: dict[str, tuple[str, str]] = {}
        """The form and unit of each slot that a formula may use."""
        self._names: dict[tuple[str, str], str] = {}
        self.templates = [self._renamed(draft) for draft in plan.drafts]

    @property
    def text(self) -> str:
        pairs = zip(self.drafts, self.templates, strict=True)
        return lay_out(Passage(paragraph=draft.paragraph, text=template) for draft, template in pairs)[0]

    def request(self) -> Request:
        """The model sees slots, never their values, so no warehouse text reaches a prompt."""
        style = style_of(self.legend.language)
        messages = chat(style.instruction, style.examples, self.text)
        return Request(messages, self._grammar(), 1, 2 * most_tokens(self.text), _TEMPERATURE)

    def _renamed(self, draft: Draft) -> str:
        return SLOT.sub(lambda slot: f"{{{self._name(draft, slot[1])}}}", draft.template)

    def _name(self, draft: Draft, slot: str) -> str:
        """Such as revenue_change. What two drafts both say has one name."""
        text, figure, role = draft.slots[slot], draft.figures.get(slot), slot.rpartition("_")[2]
        meant = (figure[0] if figure else role, text)
        if meant not in self._names:
            words = re.findall(r"\w+", figure[0]) if figure else []
            measure = next((word for word in words if word in self.legend.measures), "")
            stem = "_".join([*re.findall("[a-z]+", measure), role])
            name = self._names[meant] = next(name for name in _variants(stem) if name not in self.slots)
            self.slots[name] = text
            if figure:
                self.figures[name] = figure
        return self._names[meant]

    def _grammar(self) -> str:
        """GBNF for a headline and paragraphs of any words but no digit, with this report's slots."""
        script, style = prompt_of(self.legend.language).script, style_of(self.legend.language)
        own = set(SLOT.sub("", "".join(self.templates))) - {script.stop}
        others = sorted(c for c in own if not re.match(f"[{style.letters}]", c))
        stop, between = quote(script.stop), quote(script.space) if script.space else ""
        slots = [quote(name) for name in self.slots]
        rules = [
            # Under one rule, llguidance compiles it all as one token.
            "root ::= report",
            f'report ::= words "\\n\\n" words {stop} (pause words {stop})'
            f"{{0,{len(self.drafts) + _SPARE_SENTENCES}}}",
            f'pause ::= "\\n\\n" | {between}' if between else 'pause ::= "\\n\\n"?',
            "words ::= (letter | slot)+" if slots else "words ::= letter+",
            f"letter ::= {' | '.join([f'[{style.letters}]', *map(quote, others)])}",
        ]
        if self.figures:
            slots.append('figure (" + " | " - " | " / ") figure')
            rules.append(f"figure ::= {' | '.join(map(quote, self.figures))}")
        if slots:
            rules.append(f'slot ::= "{{" ({" | ".join(slots)}) "}}"')
        return "\n".join(rules)


def _variants(stem: str) -> Iterator[str]:
    """A slot's name has no digit, so later ones are told apart by letters."""
    yield stem
    for length in count(1):
        yield from (f"{stem}_{''.join(letters)}" for letters in product(ascii_lowercase[1:], repeat=length))
