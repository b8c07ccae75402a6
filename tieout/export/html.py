"""One HTML file that loads nothing from outside."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from jobs.store.database import Database
from jobs.store.reading import Version
from tieout.charts import HEIGHT, WIDTH
from tieout.export.sheet import MOST_IN_A_DOCUMENT, sheet_of, title_of
from tieout.page import page_words
from tieout.templating import TEMPLATES


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    """The page takes its first report's language, and each report carries its own."""
    rest = iter(versions)
    ahead = list(islice(rest, MOST_IN_A_DOCUMENT + 1))
    few = len(ahead) <= MOST_IN_A_DOCUMENT
    first = [sheet_of(database, version, few) for version in ahead]
    language = first[0].language if first else "en"
    words = page_words(language)
    page = TEMPLATES.get_template("export.html").stream(
        language=language,
        title=title_of(first) if first else words.title,
        notice="" if few else words.marks["no_charts"].format(count=MOST_IN_A_DOCUMENT),
        empty=words.marks["none"],
        sheets=chain(first, (sheet_of(database, version, few) for version in rest)),
        width=WIDTH,
        height=HEIGHT,
    )
    page.enable_buffering(500)
    return (piece.encode() for piece in page)
