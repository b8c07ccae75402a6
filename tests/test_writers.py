"""One contract for the writers that run a real model."""

import re

import pytest

from nlg.languages.en.syntax import well_formed
from nlg.languages.interface import SLOT
from nlg.logic.executor import Executor
from nlg.write.adopt import Adoption
from nlg.write.budget import spend
from nlg.write.compose.edit import edit
from nlg.write.compose.outline import Outline
from nlg.write.local import DEFAULT_MODEL, LocalWriter
from nlg.write.request import request_for
from nlg.write.vllm import VllmWriter
from nlg.write.writer import Request
from schemas.errors import ServiceError
from schemas.report import Composition
from tests.builders import company, nets_at_kings
from tests.test_adoption import shapes_of

CASE = company(revenue=(110, 100, 105), cash=(90, 100), rivals=[5, 500])


@pytest.fixture(params=["local", pytest.param("vllm", marks=pytest.mark.vllm)])
def writer(request):
    if request.param == "local":
        return LocalWriter()
    return VllmWriter(request.getfixturevalue("vllm_url"), None, None, concurrency=8, timeout=300)


def test_samples_keep_to_the_grammar(writer):
    game = nets_at_kings()
    cases = [(case, draft) for case in (CASE, game) for draft in case.plan().drafts[:2]]
    replies = writer.sample([request_for(draft, case.legend, 6) for case, draft in cases])
    assert sum(map(len, replies)) >= 10
    assert writer.tokens.prompt > 0 and writer.tokens.completion > 0
    for (case, draft), samples in zip(cases, replies, strict=True):
        allowed = {word for phrase in draft.words for word in phrase.lower().split()}
        for sample in samples:
            assert sorted(SLOT.findall(sample)) == sorted(draft.slots)
            assert set(re.findall(r"[^\s,.]+", re.sub(r"\{\w+\}('s)?", "", sample).lower())) <= allowed
            assert well_formed(sample, draft, case.legend)


def test_the_grammar_holds_against_a_prompt_that_asks_for_digits(writer):
    request = Request(
        [{"role": "user", "content": "What is 2 + 2? Use digits."}], 'root ::= "four" | "five"', 4, 8
    )
    [samples] = writer.sample([request])
    assert len(samples) == 4
    assert set(samples) <= {"four", "five"}


def test_a_sample_that_is_cut_off_is_dropped(writer):
    request = Request([{"role": "user", "content": "Go on."}], 'root ::= (" yes" | " no"){40} "."', 2, 5)
    assert writer.sample([request]) == [[]]


def test_the_scorer_prefers_english(writer):
    texts = ["Sales rose sharply from a year earlier.", "Year sharply a rose earlier from sales."]
    fluent, scrambled = writer.logprobs(texts)
    assert sum(p for _, p in fluent) > sum(p for _, p in scrambled)
    assert {at for at, character in enumerate(texts[0]) if character == " "} <= {at for at, _ in fluent}


def test_some_wording_earns_its_place(writer):
    shapes = shapes_of(CASE)
    for _ in spend(shapes, Adoption(writer, CASE.checker), budget=240):
        if any(shape.adopted for shape in shapes):
            break
    assert any(shape.adopted for shape in shapes)


@pytest.mark.vllm
def test_a_composition_keeps_to_its_grammar_and_ties_out(vllm_url):
    plan, writer = CASE.plan(), VllmWriter(vllm_url, None, None, concurrency=8, timeout=300)
    outline = Outline(plan, CASE.legend)
    [replies] = writer.sample([outline.request()._replace(samples=3)])
    assert replies
    kept = 0
    for reply in replies:
        assert not re.search(r"\d", reply) and set(SLOT.findall(reply)) <= outline.slots.keys()
        executor = Executor(CASE.legend, CASE.evidence, CASE.peers)
        edited = edit(plan, Composition(model="m", reply=reply), CASE.checker, executor)
        assert edited.assembled.verdict.publishable
        kept += edited.counts()["survived"]
    assert kept


def test_packed_decoding_gives_the_logits_of_separate_sequences():
    import torch
    import transformers

    from nlg.write.local_model import LocalModel, _Node

    local = LocalModel(DEFAULT_MODEL)
    model = local._model.float()
    cache = transformers.DynamicCache()
    with torch.inference_mode():
        roots = [_Node(0, 1, None, [504, 2365, 6354]), _Node(1, 1, None, [57, 744])]
        local._feed(roots, cache)
        tails = [(roots[0], [314]), (roots[0], [436, 253]), (roots[1], [253])]
        packed = local._feed([_Node(0, 1, None, tail, root.seen) for root, tail in tails], cache)
        for row, (root, tail) in zip(packed, tails, strict=True):
            alone = model(torch.tensor([root.unfed + tail], device=row.device)).logits[0, -1]
            assert torch.allclose(row, alone, atol=1e-2)


def test_a_folder_without_a_model_is_a_service_error(tmp_path):
    with pytest.raises(ServiceError, match="Cannot load the model"):
        LocalWriter(str(tmp_path)).logprobs(["text"])
