"""Drafts clauses about the members that a measure breaks down into, and about an overview's subjects."""

from nlg.languages.zh.phrases import Phrases
from nlg.logic.statements import Breadth, Concentration, Contribution, Effects, Leader
from schemas.calendar import NOW
from schemas.fact import form


def breadth(p: Phrases, b: Breadth) -> str:
    p.fix()
    noun, label = p.label(p.legend.noun_of(b.level).one), p.label(p.legend.measures[b.measure].label)
    nominal = "名义" * (p.legend.measures[b.measure].prices == "current")
    moved = (p.compared(b.base) if b.says_base else "") + nominal + p.verb(b.measure, "growth", b.direction)
    period = f"{p.period()}，" if b.says_period else ""
    if b.count.value == b.size.value:
        p.says(form("eq", b.count.form, b.size.form))
        return f"{period}{p.count(b.size)}个{noun}{label}均{moved}"
    return f"{period}{p.count(b.size)}个{noun}中，有{p.count(b.count)}个{noun}{label}{moved}"


def leader(p: Phrases, s: Leader) -> str:
    p.fix().says(*s.holds)
    text = (f"{p.period()}，" if s.says_period else "") + (f"{p.member(s.within)}中，" if s.within else "")
    if s.who.level in p.legend.nouns and not (s.within or s.again):
        text += f"分{p.label(p.legend.nouns[s.who.level].one)}看，"
    text += p.member(s.who) + (p.label(p.legend.measures[s.measure].label) if not s.again else "")
    if not s.base:
        level = f"{p.basis(s.measure)}为{p.amount('value', s.amount, s.measure)}"
        return f"{text}最{'高' if s.largest else '低'}，{level}"
    text += p.compared(s.base) if s.says_base else ""
    if s.amount.form.op == "growth":
        text += f"{'增幅' if s.amount.sign > 0 else '降幅'}最{'大' if s.largest else '小'}"
    else:
        text += f"{p.verb(s.measure, 'diff', s.amount.sign)}最{'多' if s.largest else '少'}"
    text += f"，为{p.amount('change', s.amount, s.measure, unsigned=True)}"
    return text + (f"，贡献率为{p.amount('share', s.share, s.measure)}" if s.share else "")


def contribution(p: Phrases, c: Contribution) -> str:
    p.fix().says(c.holds)
    if c.who:
        subject = p.member(c.who) + (p.label(p.legend.measures[c.measure].label) if not c.again else "")
    else:
        subject = (
            f"其余{p.count(c.others)}个{p.label(p.legend.nouns[c.level].one)}合计"
            if c.others
            else "未分配部分"
        )
    text = f"{subject}{p.compared(c.base) if c.base and c.says_base else ''}"
    text += p.verb(c.measure, "diff", c.amount.sign) + p.amount("change", c.amount, c.measure, unsigned=True)
    if c.absent:
        p.says(c.absent)
        text += "，本期不再列示" if c.absent.args[2] == NOW else "，为本期新增"
    return text


def effects(p: Phrases, e: Effects) -> str:
    rate, mix = (p.fix().amount("change", part, e.measure) for part in (e.rate, e.mix))
    base = p.compared(e.base) if e.says_base else ""
    return f"分{p.label(p.legend.nouns[e.level].one)}看，{base}比率效应为{rate}，结构效应为{mix}"


def concentration(p: Phrases, c: Concentration) -> str:
    noun, label = p.fix().label(p.legend.noun_of(c.level).one), p.label(p.legend.measures[c.measure].label)
    return f"{label}最高的{p.count(c.count)}个{noun}合计占比为{p.amount('share', c.share, c.measure)}"
