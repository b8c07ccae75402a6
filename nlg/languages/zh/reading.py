"""Chinese, as the checker reads it."""

from pathlib import Path

from nlg.languages.reading import Reading
from nlg.languages.zh.numbers import NUMBER_STARTS, format_figure, format_ordinal, scan_number
from nlg.languages.zh.periods import PERIOD_STARTS, format_period, scan_period
from nlg.languages.zh.words import short_name

_OPPOSITES = (
    "增长/下降 增加/减少 上升/下降 上涨/下跌 提高/降低 扩大/收窄 高于/低于 高/低 多/少 "
    "最高/最低 最大/最小 最多/最少 最快/最慢 加快/放缓 领先/落后"
)

READING = Reading(
    cues=Path(__file__).with_name("cues.yaml"),
    inflect=lambda word: [word],
    short_name=short_name,
    stem=str,
    number_starts=NUMBER_STARTS,
    scan_number=scan_number,
    period_starts=PERIOD_STARTS,
    scan_period=scan_period,
    format_figure=format_figure,
    format_ordinal=format_ordinal,
    format_period=format_period,
    opposites=[pair.split("/") for pair in _OPPOSITES.split()],
)
