"""Times charts and exports over the store that TIEOUT_HOME or TIEOUT_STORE names.

python -m benchmarks.exports
"""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice

from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.reading import Search, Version, published, stored_legend
from tieout.charts import charts_of, warm_up
from tieout.export import FORMATS, export
from tieout.export.sheet import MOST_IN_A_DOCUMENT
from tieout.key_figures import key_figures


def sample() -> tuple[Database, list[Version]]:
    """A full document's worth. A smaller store's reports are repeated."""
    database = Database.open(load_settings())
    return database, list(islice(cycle(published(database, Search())), MOST_IN_A_DOCUMENT))


def for_a_page() -> str:
    database, versions = sample()
    warm_up()
    listing, drawing = [], []
    for _, report, *_ in versions:
        started = time.perf_counter()
        key_figures(report, stored_legend(database, report.legend))
        charts = [chart for chart in charts_of(database, report) if chart.description]
        listing.append(time.perf_counter() - started)
        for chart in charts:
            started = time.perf_counter()
            chart.svg()
            drawing.append(time.perf_counter() - started)
    listed, drawn = (1000 * statistics.quantiles(times, n=20)[-1] for times in (listing, drawing))
    return (
        f"95th percentile: {listed:.0f} ms for key figures and a list of charts, {drawn:.0f} ms to draw one"
    )


def for_a_file(form: str) -> str:
    database, versions = sample()
    started = time.perf_counter()
    size = sum(map(len, export(database, versions, form)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return (
        f"{form}: {time.perf_counter() - started:.1f} s, {size / 1e6:.1f} MB, peak memory {peak / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    # A process for each, so that each peak is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        print(pool.submit(for_a_page).result())
        print(f"{MOST_IN_A_DOCUMENT} reports:", *pool.map(for_a_file, FORMATS), sep="\n")
