"""The charts that a report's facts call for, drawn by Vega-Lite from its stored evidence."""

from jobs.store.database import Database
from jobs.store.reading import stored_legend
from schemas.report import Report
from tieout.charts.chart import Chart, warm_up
from tieout.charts.plots import HEIGHT, WIDTH
from tieout.charts.rank import ranks
from tieout.charts.score import scores
from tieout.charts.trend import trends
from tieout.charts.waterfall import waterfalls
from tieout.told import Told

__all__ = ["HEIGHT", "WIDTH", "Chart", "charts_of", "warm_up"]
_MOST = 4


def charts_of(database: Database, report: Report) -> list[Chart]:
    """Quick: nothing is drawn, and no population read, until a chart's picture is asked for."""
    told = Told(report, stored_legend(database, report.legend))
    if told.legend.contest:
        return list(scores(told, told.legend.contest))
    kinds = [list(trends(told)), list(waterfalls(told)), list(ranks(told, database))]
    # One of each kind comes before a second of any.
    kept = sorted((place, kind) for kind, charts in enumerate(kinds) for place in range(len(charts[:2])))
    return [kinds[kind][place] for place, kind in sorted(kept[:_MOST], key=lambda pair: pair[::-1])]
