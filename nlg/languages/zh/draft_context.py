"""Drafts what puts a measure in context: its limits, its past, its target and its peers."""

from nlg.languages.zh import words
from nlg.languages.zh.numbers import format_exact, format_figure, format_ordinal
from nlg.languages.zh.periods import format_period
from nlg.languages.zh.phrases import Phrases
from nlg.logic.statements import Breach, Compound, FlagNews, Mark, Pace, Rank, Variance
from schemas.fact import SUBJECT, form

_SIDES = {"greater": "高于", "less": "低于", "eq": "处于"}
_STATES = {"new": "新触发", "continuing": "持续", "cleared": "解除"}
_PACES = {(1, True): "最高增速", (1, False): "最低增速", (-1, False): "最大降幅"}
_STEPS = {(1, True): "最大升幅", (1, False): "最小升幅", (-1, False): "最大降幅"}


def breach(p: Phrases, b: Breach) -> str:
    limit, state = b.limit, b.state.args[1] if b.state else None
    side, size, subject = _SIDES[b.holds.op], limit.value, "同时" * p.opens
    if b.threshold.aspect != "value":
        subject = "增速" if b.threshold.aspect == "growth" else "变动"
        if b.says_value:
            label = p.label(p.legend.measures[b.threshold.measure].label)
            subject = (
                f"{label}{subject}为{p.amount('change', b.watched, b.threshold.measure, [limit.value])}，"
            )
        elif limit.sign and b.holds.op == ("greater" if limit.sign > 0 else "less"):
            subject, side, size = "增幅" if limit.sign > 0 else "降幅", "超过", abs(size)
    p.fix().says(b.holds, *filter(None, [b.state]))
    apart = [b.watched.value * (1 if size == limit.value else -1)]
    shown = format_figure(size, limit.unit, apart) if b.threshold.peers else format_exact(size, limit.unit)
    named = f"{p.figure('limit', limit, shown)}的{p.label(p.legend.flags[b.flag].label)}"
    subject += f"连续第{p.count(b.run)}{words.SPANS[p.legend.grain]}" if b.run else ""
    text = f"{subject}{'仍' * (state == 'continuing')}{side}{named}"
    return text + {"new": "，触发预警", "cleared": "，预警解除"}.get(str(state), "")


def flag_news(p: Phrases, news: FlagNews) -> str:
    flag, (state, count), *others = f"“{p.fix().label(p.legend.flags[news.flag].title)}”预警", *news.states
    if count is None:
        p.says(form("flag_is", news.flag, state, SUBJECT))
        return flag + _STATES[state]
    rest = "".join(f"，{p.count(more)}个{_STATES[state]}" for state, more in others if more)
    first = f"{p.count(count)}个{p.label(p.legend.noun)}"
    return (
        f"{first}的{flag}{_STATES[state]}" if state == "continuing" else f"{first}{_STATES[state]}{flag}"
    ) + rest


def mark(p: Phrases, m: Mark) -> str:
    """One slot, so that a rewrite of the sentence keeps it whole."""
    move, since = p.verb(m.measure, "growth", m.direction), ""
    p.says(*m.holds, *([m.count.form] if m.count else []))
    if m.since:
        p.says(form("compared", m.since))
        since = f"{'至少' * m.at_least}{format_period(p.evidence.periods[m.since])}以来"
    if m.kind == "extreme":
        end = "高" if m.highest else "低"
        text = f"创历史新{end}" if p.headline else f"{'是' if p.opens else '为'}{since or '历史'}最{end}水平"
    elif m.kind == "pace":
        text = f"为{since}{(_PACES if m.relative else _STEPS)[m.direction, m.highest]}"
    elif m.count and m.kind == "streak":
        text = f"连续第{m.count.value}{words.SPANS[p.legend.grain]}{move}"
    elif m.count:
        text = f"是{m.count.value}个{p.legend.noun}中唯一{move}的{p.legend.noun}"
    else:
        text = f"为{since}首次{move}"
    subject = "" if not p.opens else p.fix().name() if m.kind == "only" else p.fix().allow("这")
    return subject + p.slot("record" if m.kind == "extreme" else m.kind, text)


def compound(p: Phrases, c: Compound) -> str:
    p.fix().says(c.holds, form("compared", c.start))
    start, meaning = (
        p.slot("period", format_period(p.evidence.periods[c.start])),
        p.legend.measures[c.measure],
    )
    rate = p.amount("change", c.rate, c.measure, unsigned=True)
    return f"与{start}相比，{p.label(meaning.label)}年均{'增长' if c.rate.sign > 0 else '下降'}{rate}"


def variance(p: Phrases, v: Variance) -> str:
    p.fix().says(v.holds)
    measures = p.legend.measures
    subject = (p.member(v.who) if v.who else "") + (p.label(measures[v.measure].label) if p.opens else "")
    reference = p.label(measures[v.target].label) if v.target else "季节性基准"
    if not v.gap.value:
        return f"{subject}与{reference}持平"
    gap = p.amount("change", v.gap, v.measure, unsigned=True)
    return f"{subject}比{reference}{'高' if v.gap.sign > 0 else '低'}{gap}"


def pace(p: Phrases, s: Pace) -> str:
    label, target = (p.fix().label(p.legend.measures[name].label) for name in (s.measure, s.target))
    reached, elapsed = (p.amount("value", part, s.measure) for part in (s.reached, s.elapsed))
    return f"{label}占{target}的{reached}，时间进度为{elapsed}"


def rank(p: Phrases, r: Rank) -> str:
    p.fix()
    text = f"在{p.count(r.peers)}个{p.label(p.legend.noun)}中，" if r.says_peers else ""
    text += p.name() if p.opens else ""
    text += "" if r.again and r.base else p.label(p.legend.measures[r.measure].label)
    if r.base:
        text += f"{p.compared(r.base) if r.says_base else ''}增速"
    text += p.says(r.tied).allow("并列") if r.tied else "居"
    text += p.figure("rank", r.rank, format_ordinal(int(r.rank.value)))
    if r.median:
        text += f"，中位数为{p.amount('value', r.median, r.measure)}"
    if r.moved and r.moved_holds:
        p.says(r.moved_holds, form("compared", p.legend.bases[0]))
        base = words.compared(p.legend.bases[0], p.legend, False)[-1]
        places = p.figure("count", r.moved, str(abs(r.moved.value)))
        text += f"，{base}{'上升' if r.moved.sign > 0 else '下降'}{places}位"
    return text
