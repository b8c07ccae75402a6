"""One chart: its words, and its picture on demand."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import vl_convert

from nlg.languages import READ, reading_of
from tieout.charts.plots import DARK, HEIGHT, WIDTH, Plot
from tieout.charts.plots.bars import Bar, Bars
from tieout.page import PageWords, page_words

_FOR_PRINT = 3
_IN_THE_DARK = "".join(
    f'[{paint}="{light}"]{{{paint}:{dark}}}' for light, dark in DARK.items() for paint in ("fill", "stroke")
)


@dataclass(frozen=True)
class Chart:
    name: str
    """Unique in its report, and safe in a URL."""
    title: str
    subtitle: str
    words: PageWords
    plot: Callable[[], Plot]
    of_a_crowd: bool = False
    """Its plot looks at every subject, which takes too long to do for a page."""

    @property
    def description(self) -> str:
        """For those who cannot see it."""
        said = [] if self.of_a_crowd else self.plot().said()
        pairs = (self.words.charts["pair"].format(name=name, value=value) for name, value in said)
        return self.words.stop.join([self.title, self.subtitle, *pairs])

    def svg(self, dark: bool = True) -> str:
        """With `dark`, it follows the colour scheme of the page that shows it."""
        font = ", ".join([*(f"'{name}'" for name in self.words.fonts.sans), "sans-serif"])
        frame = {"width": WIDTH, "height": HEIGHT, "autosize": {"type": "none", "contains": "padding"}}
        config = {"font": font, "view": {"stroke": None}, "aria": False, "text": {"fontSize": 12}}
        spec = self.plot().spec() | frame | {"background": None, "config": config}
        drawn = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
        style = f"<style>@media (prefers-color-scheme: dark){{{_IN_THE_DARK}}}</style>" if dark else ""
        return drawn.replace(">", f">{style}", 1)


def as_png(svg: str) -> bytes:
    """On white, so that it can be read where a dark page is behind it."""
    on_paper = svg.replace(">", '><rect width="100%" height="100%" fill="white"/>', 1)
    return vl_convert.svg_to_png(on_paper, scale=_FOR_PRINT)


def warm_up() -> None:
    """Starts the drawing engine and loads each language, which a first page would otherwise wait for."""
    for language in READ:
        page_words(language)
        reading_of(language).format_figure(Fraction(1), "USD", ())
    Chart("", "", "", page_words("en"), lambda: Bars([Bar("a", 0, 1, "1")])).svg()
