"""The Chinese model path. No model at hand writes Chinese, so the server is scripted."""

import pytest

from nlg.languages.interface import SLOT
from nlg.write.adopt import Adoption, Shape
from nlg.write.compose.outline import Outline
from nlg.write.local import LocalWriter
from nlg.write.request import request_for
from nlg.write.vllm import VllmWriter
from schemas.report import Plan
from tests.builders import COMPANY, Case, company
from tests.test_compose import composed, draft, moved

LABELS = {"revenue": "营业收入", "cash": "现金"}
MEASURES = {
    name: meaning.model_copy(update={"label": LABELS.get(name, meaning.label), "synonyms": []})
    for name, meaning in COMPANY.measures.items()
}
CASE = Case(
    COMPANY.model_copy(update={"language": "zh", "measures": MEASURES}),
    company("华光", revenue=(963, 1000), cash=(856, 1000)).evidence,
)
REVENUE = {"name": "华光", **moved("revenue", "3.7%", "963美元")}
WORDS = ["营业收入", "为", "的", "同比", "比上年同期", "较上年同期", "下降"]
LEAD = draft(
    CASE, 1, "{period}，{name}营业收入为{value}，同比下降{change}。", period="2026年第二季度", **REVENUE
).model_copy(update={"words": WORDS, "movable": ["name", "period", "change"]})
GOOD = "{name}{period}营业收入较上年同期下降{change}，为{value}。"


def adopt(server, reply):
    server.reply = lambda draft: [reply]
    adoption = Adoption(VllmWriter(server.url, None, None, concurrency=1, timeout=5), CASE.checker)
    [(_, wordings)] = adoption.round([Shape(LEAD, [], CASE.evidence)], budget=1)
    return wordings, set(+adoption.outcomes) - {"sampled"}


def test_a_faithful_rewrite_is_adopted(scripted):
    assert adopt(scripted, GOOD) == ([GOOD], {"usable"})
    asked = next(body for path, body in scripted.requests if "chat" in path)
    assert "统计公报" in asked["messages"][0]["content"] and "华光" not in str(asked)


def test_a_stray_particle_is_edited_out(scripted):
    assert adopt(scripted, GOOD.replace("下降", "的下降"))[0] == [GOOD]


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("{period}，{name}营业收入为{value}，较上年同期下降{change}。", "near_copy"),
        ("{name}{period}营业收入较上年同期增长{change}，为{value}。", "misread"),
        ("{name}{period}营业收入较上年同期下降{value}，为{change}。", "misread"),
        ("{name}{period}营业收入下降{change}，为{value}。", "misread"),
        ("{name}{period}营业收入受市场影响同比下降{change}，为{value}。", "misread"),
        ("{name}{period}营业收入下降同比{change}，为{value}。", "misread"),
        ("营业收入{name}为{period}同比下降{change}，为{value}。", "misread"),
        ("{name}{period}营业收入同比下降{change}，为{value}，排第三。", "malformed"),
        (GOOD.replace("。", "."), "malformed"),
    ],
)
def test_other_rewrites_are_not(scripted, reply, outcome):
    assert adopt(scripted, reply) == ([], {outcome})


def test_a_rewrite_less_fluent_than_the_draft_is_not_adopted(scripted):
    scripted.logprob = lambda text: -2.0 if "较上年" in text else -1.0
    assert adopt(scripted, GOOD) == ([], {"less_fluent"})


def test_a_real_model_is_held_to_the_chinese_grammar():
    [samples] = LocalWriter().sample([request_for(LEAD, CASE.legend, 8)._replace(max_tokens=120)])
    assert samples
    for sample in samples:
        assert sorted(SLOT.findall(sample)) == sorted(LEAD.slots) and sample.endswith("。")
        assert set(SLOT.sub("", sample)) <= {*"".join(WORDS), "，", "。"}


def test_a_composition_is_judged_sentence_by_sentence():
    drafts = [
        draft(CASE, 0, "{name}营业收入下降{change}", name="华光", change=REVENUE["change"]),
        LEAD,
        draft(CASE, 1, "现金为{value}，下降{change}。", **moved("cash", "14.4%", "856美元")),
    ]
    plan = Plan(id="test", subject="华光", notes=[], fingerprint="", drafts=drafts)
    edited, text = composed(
        "{name}营业收入同比下降{revenue_change}\n\n"
        "{period}，{name}实现营业收入{revenue_value}，比上年同期下降{revenue_change}，主要受需求疲软影响。"
        "现金增长{revenue_value}。营业收入比现金多{revenue_value - cash_value}。",
        CASE,
        plan,
    )
    assert [s.fate for s in edited.sentences] == ["survived", "repaired", "replaced", "survived"]
    assert text == (
        "华光营业收入同比下降3.7%\n\n2026年第二季度，华光实现营业收入963美元，比上年同期下降3.7%。"
        "现金为856美元，下降14.4%。营业收入比现金多107美元。"
    )
    assert composed(Outline(plan, CASE.legend).text, CASE, plan)[0].counts()["copied"] == 3
