"""The learned parts, one by one."""

import random
from itertools import permutations, product

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from nlg.learn.comparing import Comparison
from nlg.learn.editor import MAX_WORDS, Doubts, Editor
from nlg.learn.examples import Example
from nlg.learn.pairs import pairs_of
from nlg.learn.patterns import pattern_of
from nlg.learn.planning import Planner
from nlg.learn.selecting import Training
from nlg.learn.selector import Selector
from nlg.learn.tags import realise, tags_of
from nlg.learn.transfer import Transfer
from nlg.learn.wording import Usage, template_of, words_of
from nlg.plan.figures import Figures
from nlg.plan.planner import plan_report
from nlg.plan.records import Record, records_of
from nlg.write.assemble import assemble
from nlg.write.neighbours import editable_shapes, with_edited
from schemas.report import Wording, lay_out
from tests.builders import company, nets_at_kings
from tests.tiny import tiny_encoder

ACME = company(revenue=(4600, 4025), net_income=(460, 500), cash=(856, 1000))
WORDS = st.lists(st.sampled_from(["a", "b", "c", "d", ",", "{value}"]), max_size=12)


def figures_of(case):
    return Figures(case.legend, case.evidence, case.peers)


def example_of(case, text):
    return Example("", text, case.evidence, case.checker, case.peers)


@given(WORDS, WORDS)
def test_tags_rebuild_their_target(source, target):
    assert [word.lower() for word in realise(source, tags_of(source, target))] == target


def test_a_moved_slot_is_pointed_to_and_not_inserted():
    tags = tags_of(words_of("Sales rose in {period}."), words_of("In {period}, sales rose."))
    assert tags.order != sorted(tags.order) and not any(
        "{period}" in words for words in tags.inserted.values()
    )


@pytest.mark.parametrize(
    "template", ["{name}'s loan-to-deposit ratio ({value}) rose, again.", "{name}收入为{value}。"]
)
def test_words_make_their_template_again(template):
    assert template_of(words_of(template)) == template


def test_the_editor_learns_to_join_and_reorder(tmp_path):
    animals, verbs = ("cat", "dog", "fox", "hen"), ("sat", "ran", "slept")
    pairs = [
        (f"The {a} {one} . The {b} {two} .".split(), f"The {a} {one} , while the {b} {two} .".split())
        for (a, b), one, two in product(permutations(animals, 2), verbs, verbs)
    ]
    pairs += [
        (f"A {a} {verb} {{period}}".split(), f"{{period}} a {a} {verb}".split())
        for a in animals
        for verb in verbs
    ] * 4
    random.Random(0).shuffle(pairs)
    Editor.train(pairs[20:], str(tiny_encoder(tmp_path / "base")), passes=25).save(tmp_path / "editor")
    sources, targets = zip(*pairs[:20], strict=True)
    endless = ["a"] * (MAX_WORDS + 1)
    assert Editor.load(tmp_path / "editor").edit([*sources, endless], Doubts()) == [*targets, endless]


def table(chance):
    """The house names those who beat their last figure, the highest first."""
    rows = [(f"p{n}", chance.randrange(5, 60), chance.choice([0.5, 2])) for n in range(6)]
    records = [
        Record(who, "points", ("player",), now, [now, now * then], frozenset([who]))
        for who, now, then in rows
    ]
    return records, [who for who, _, then in sorted(rows, key=lambda row: -row[1]) if then < 1]


def test_the_selector_learns_from_history_and_magnitude():
    chance = random.Random(0)
    training = Training([table(chance) for _ in range(40)])
    for stage in (training.compare_magnitudes, training.imitate, training.reward):
        before = torch.nn.utils.parameters_to_vector(training.selector.parameters()).clone()
        stage()
        assert not torch.equal(before, torch.nn.utils.parameters_to_vector(training.selector.parameters()))
    selector, right = Selector.from_bytes(training.selector.to_bytes()), 0
    for records, told in (table(chance) for _ in range(50)):
        choice = selector.choose(records)
        assert {who for who, _ in choice} == set(told)
        right += [who for who, _ in sorted(choice, key=choice.get)] == told
    assert right >= 35


@pytest.mark.parametrize("case", [ACME, nets_at_kings()], ids=["series", "contest"])
def test_whatever_is_chosen_makes_a_report_that_passes(case):
    chance, records = random.Random(0), records_of(figures_of(case))
    for _ in range(60):
        choice = {
            record.key: chance.random() for record in chance.sample(records, chance.randrange(len(records)))
        }
        plan = plan_report("", case.legend, case.evidence, case.peers, choice)
        passages, verdict, _ = assemble(plan, case.evidence, {}, case.checker)
        assert not verdict.faults(lay_out(passages)[0]), lay_out(passages)[0]


def test_a_sentence_is_paired_with_the_draft_that_says_the_same():
    text = "Cash declined 14.4% to $856. Revenue soared on strong demand. Net income was $1."
    [(draft, wording)] = pairs_of(example_of(ACME, text)).wordings
    assert wording == "Cash declined {change} to {value}." and draft.startswith("Cash ") and draft != wording


def transferred(old, text, new):
    pattern = pattern_of(example_of(old, text))
    transfer = Transfer(pattern, new.checker, figures_of(new), {})
    for sentence in pattern.sentences:
        transfer.take(sentence)
    return lay_out(transfer.passages)[0]


def test_a_pattern_takes_the_new_names_figures_and_directions():
    new = company("Globex", revenue=(3000, 3300), net_income=(330, 300), cash=(1200, 1000))
    text = "Acme's revenue rose 14% to $4,600, helped by a mild winter. "
    text += "Cash fell 14.40%. Net income fell a modest 8%. Morale is high."
    assert (
        transferred(ACME, text, new)
        == "Globex's revenue fell 9% to $3,000. Cash rose 20.00%. Net income rose 10%."
    )


def test_only_word_order_that_was_written_is_allowed():
    draft = next(d for d in ACME.plan().drafts if d.slots.keys() == {"change", "value"})
    usage = Usage(
        ["Cash climbed {other_change} to {other_value}.", "Cash climbed a modest {change} to {value}."], "en"
    )
    assert usage.allows("Cash climbed {change} to {value}.", draft)
    for clumsy in (
        "Cash climbed to {change} {value}.",
        "Cash climbed {change}.",
        "Cash climbed a modest {change} to {value}.",
        "Cash climbed {change} to {value}",
    ):
        assert not usage.allows(clumsy, draft)


def test_a_join_that_says_something_else_gives_way_to_its_drafts():
    plan = ACME.plan()
    shape = next(name for name in editable_shapes(plan.drafts) if name.count("+") == 2)
    both = next(draft for draft in with_edited(plan.drafts, {shape}) if draft.shape == shape)
    plain = lay_out(assemble(plan, ACME.evidence, {}, ACME.checker).passages)[0]
    false = Wording(shape=shape, template=both.template.replace("{value}", "{change}"), model="editor")
    passages, verdict, mismatched = assemble(plan, ACME.evidence, {shape: [false]}, ACME.checker)
    assert (lay_out(passages)[0], verdict.publishable, mismatched) == (plain, True, [false.id])


@pytest.mark.parametrize(
    ("default", "learned", "better", "worse", "wins"),
    [
        (10, 20, 9, 1, True),
        (10, 20, 5, 4, False),
        (10, 20, 2, 0, False),
        (20, 10, 9, 1, False),
        (10, 10, 0, 0, False),
    ],
)
def test_a_win_must_be_more_than_chance(default, learned, better, worse, wins):
    assert Comparison("BLEU", default, learned, better, worse).wins == wins


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Revenue rose 14%, but net income fell 8%.", "Revenue rose 9%, and net income rose 10%."),
        ("However, cash fell 14% to only $856.", "Cash rose 800% to $9,000."),
        ("Revenue rose 14% to $4,600 (see note 3).", "Revenue rose 9% to $3,600."),
        ("Acmes' revenue was $4,600.", "Globex's revenue was $3,600."),
    ],
)
def test_what_suited_only_the_reference_goes(text, expected):
    old = company("Acmes", revenue=(4600, 4025), net_income=(460, 500), cash=(856, 1000))
    new = company("Globex", revenue=(3600, 3300), net_income=(330, 300), cash=(9000, 1000))
    assert transferred(old, text, new) == expected


def test_a_game_leads_with_its_result_whatever_the_reference_does():
    case = nets_at_kings()
    planner = Planner(None, pattern_of(example_of(case, "Casspi scored 13 points for the Kings.")), "en")
    _, lead, last = planner.plan("", case.checker, case.evidence, case.peers).drafts
    assert "107-99" in lead.slots["text"] and last.slots["text"] == "Casspi scored 13 points for the Kings."
