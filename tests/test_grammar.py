"""The grammar of a request admits only what could be adopted."""

import random
import re

import llguidance
import pytest

from nlg.languages.en.syntax import well_formed
from nlg.languages.en.wordings import wordings
from nlg.languages.interface import SLOT, capitalise
from nlg.write.grammar import tight_grammar
from nlg.write.prompt import Script
from tests.builders import company, nets_at_kings

CASES = [company(revenue=(110, 100, 105), cash=(90, 100), rivals=[5, 500]), nets_at_kings()]
DRAFTS = [(case, draft) for case in CASES for draft in case.plan().drafts if draft.words]
DEBT = company(revenue=1, debt=(8_300_000_000, 7_912_000_000))


def admits(grammar, text):
    matcher = llguidance.LLMatcher(
        llguidance.LLTokenizer("byte"), llguidance.grammar_from("gbnf", grammar), log_level=0
    )
    return matcher.consume_tokens(list(text.encode())) and matcher.is_accepting()


@pytest.mark.parametrize(("case", "draft"), DRAFTS, ids=[draft.template[:40] for _, draft in DRAFTS])
def test_every_path_has_each_slot_once_and_is_well_formed(case, draft):
    paths, draw = wordings(draft, case.legend), random.Random(0)
    for _ in range(10):
        node, words = paths[-1], []
        while step := draw.choice([*sorted(node.steps), *[None] * node.may_end]):
            words.append(step[0])
            node = paths[step[1]]
        wording = capitalise(" ".join(words).replace(" ,", ","))
        assert sorted(SLOT.findall(wording)) == sorted(draft.slots)
        assert not re.search(r"\d", wording)
        assert well_formed(wording, draft, case.legend), wording


@pytest.mark.parametrize(
    ("wording", "is_admitted"),
    [
        ("Debt stood at {value}, up {change} year over year.", True),
        ("Debt came in at {value}, up {change} year over year.", False),  # seen before
        ("Debt rose {change} from a year earlier to {value}.", False),  # a near copy
        ("Debt stood at {change}, up {value} year over year.", False),
        ("Debt stood at {value}, up {change}.", False),
        ("Debt stood at {value}, up {change} year over year from a year earlier.", False),
    ],
)
def test_copies_repeats_and_lost_facts_are_ruled_out(wording, is_admitted):
    draft = DEBT.plan().drafts[-1]
    seen = ["Debt came in at {value}, up {change} year over year."]
    grammar = tight_grammar(draft, Script(), wordings(draft, DEBT.legend), seen)
    assert admits(grammar, wording) == is_admitted


def test_there_is_no_grammar_once_every_wording_has_been_seen():
    case = company(revenue=1, debt=5)
    draft = next(draft for draft in case.plan().drafts if draft.template == "Debt was {value}.")
    paths, seen = wordings(draft, case.legend), ["Debt stood at {value}."]
    assert tight_grammar(draft, Script(), paths, seen)
    assert tight_grammar(draft, Script(), paths, [*seen, "Debt came in at {value}."]) is None
