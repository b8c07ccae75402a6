"""Named bars, one under another, for rankings and waterfalls."""

from typing import NamedTuple

from rich.cells import cell_len

from tieout.charts.plots import (
    GREY,
    HEIGHT,
    LETTER,
    OWN_COLOUR,
    QUIET,
    WIDTH,
    Spec,
    along,
    label,
    layer,
    wrapped,
)

MOST_BARS = 7
_WIDEST_NAME = 19


class Bar(NamedTuple):
    name: str
    start: float
    end: float
    text: str
    colour: str = GREY
    strong: bool = False
    place: str = ""
    joined: bool = False
    """A thread leads from its end to the next bar."""
    after_gap: bool = False
    """Bars are left out above it."""


class Bars(NamedTuple):
    bars: list[Bar]

    def said(self) -> list[tuple[str, str]]:
        return [(bar.name, bar.text) for bar in self.bars]

    def spec(self) -> Spec:
        names = [wrapped(bar.name, _WIDEST_NAME) for bar in self.bars]
        places = max(len(bar.place) for bar in self.bars) * LETTER
        indent = places + 9 * bool(places)
        widest = max(cell_len(line) for lines in names for line in lines) * LETTER + 4
        left, right = indent + widest + 8, max(cell_len(bar.text) for bar in self.bars) * LETTER + 14
        step = min(46, (HEIGHT - 4) / len(self.bars))
        half = min(11, step * 0.27)
        rows = [
            bar._asdict()
            | {"lines": lines, "middle": middle, "first_line": middle + 6.5 - 6.5 * len(lines)}
            | {"top": middle - half, "bottom": middle + half, "next": middle + step - half}
            | {"above": middle - step / 2}
            for i, (bar, lines) in enumerate(zip(self.bars, names, strict=True))
            for middle in [(i + 0.5) * step]
        ]

        def y(field: str) -> Spec:
            return along(field, scale=None)

        def those(field: str, wanted: bool = True) -> list[Spec]:
            return [row for row in rows if row[field] == wanted]

        x, edge = along("end", scale={"nice": False}), WIDTH - left - 1
        rule = {"type": "rule", "color": QUIET, "strokeWidth": 0.75}
        layers = [
            layer([{"end": 0}], rule | {"color": GREY, "y": 2, "y2": step * len(rows) - 2}, x=x),
            layer(those("joined"), rule, x=x, y=y("top"), y2={"field": "next"}),
            layer(
                those("after_gap"),
                rule | {"color": GREY, "strokeDash": [1, 3], "x": -left, "x2": edge},
                y=y("above"),
            ),
            layer(
                rows,
                {"type": "rect"},
                x=x,
                x2={"field": "start"},
                y=y("top"),
                y2={"field": "bottom"},
                color=OWN_COLOUR,
            ),
            label(rows, {"value": places - left}, y("middle"), "place", align="right", color=QUIET),
        ]
        for strong, weight in ((False, "normal"), (True, "bold")):
            name = {"align": "left", "limit": widest + 6, "lineHeight": 13, "fontWeight": weight}
            layers += [
                label(those("strong", strong), {"value": indent - left}, y("first_line"), "lines", **name),
                label(
                    those("strong", strong), {"value": edge}, y("middle"), align="right", fontWeight=weight
                ),
            ]
        return {"layer": layers, "padding": {"left": left, "right": right, "top": 2, "bottom": 2}}
