"""The notes under a report: its scope, its basis and its source."""

from collections.abc import Iterator

from nlg.languages.zh import words
from nlg.languages.zh.periods import format_day, format_period
from nlg.logic.statements import Effects, Mark, Rank, Statement, Variance
from schemas.evidence import OVERVIEW, Evidence
from schemas.fact import SUBJECT
from schemas.legend import Legend


def notes(legend: Legend, evidence: Evidence, said: list[Statement]) -> Iterator[str]:
    period, overview = evidence.period, evidence.key == OVERVIEW
    if period.fiscal and not overview:
        yield f"本期截至{format_day(period.end)}。"
    for key in ("now", *legend.bases):
        if (found := evidence.periods.get(key)) and found.extra_week:
            yield f"{format_period(found)}共{found.weeks}周。"
    if any(isinstance(s, Rank) for s in said):
        yield f"排名按数值从高到低，范围为本期有数据的{legend.noun}。"
    if overview:
        yield f"比较范围为有相应数据的{legend.noun}。"
    if (count := evidence.peers_left_out) and (overview or any(isinstance(s, Rank) for s in said)):
        yield f"另有{count}个{legend.noun}因数据不可用未计入。"
    if any(isinstance(s, Mark) and s.kind == "extreme" and not s.since for s in said):
        yield f"历史数据始于{format_period(min(evidence.periods.values(), key=lambda p: p.end))}。"
    if any(isinstance(s, Variance) and not s.target for s in said):
        yield "季节性基准按上一季节周期的数值和近期增速的中位数推算。"
    if any(isinstance(s, Effects) for s in said):
        yield "比率效应来自各部分自身比率的变化，结构效应来自其权重的变化。"
    for flag in (flag for flag in evidence.flags if flag.who == SUBJECT):
        rule = legend.flags[flag.name]
        if flag.state == "not_evaluated":
            yield f"因缺少数据，“{rule.title}”预警本期未评估。"
        elif flag.raised and rule.periods > 1:
            yield f"“{rule.title}”预警在连续{rule.periods}{words.SPANS[legend.grain]}越线时触发。"
    if legend.note:
        yield legend.note
    if legend.credit:
        yield f"数据来源：{legend.credit.rstrip('。.')}。"
