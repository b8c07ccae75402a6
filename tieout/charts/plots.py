"""How each kind of chart looks, as a Vega-Lite specification.

Names reach Vega only as data, never inside an expression. Every chart has one size, which fits a phone.
"""

import textwrap
from typing import Any, NamedTuple, Protocol

from rich.cells import cell_len

WIDTH, HEIGHT = 360, 232
MOST_BARS = 7
A_CROWD = 100
INK, QUIET, GRID, PAPER = "#1f2630", "#5f6670", "#e2e5e9", "#ffffff"
BLUE, RUST, GREY = "#1d5fa8", "#c2502f", "#aab3bf"
DARK = {
    INK: "#e8eaed",
    QUIET: "#a3aab4",
    GRID: "#3a4048",
    PAPER: "#16191d",
    BLUE: "#72aaf0",
    RUST: "#f08f6e",
    GREY: "#5d6775",
}
_LETTER = 6.6
_WIDEST_NAME = 19
_DOTTED_UP_TO = 17
Spec = dict[str, Any]


class Plot(Protocol):
    def spec(self) -> Spec: ...

    def said(self) -> list[tuple[str, str]]:
        """Its main values, by name."""


def _at(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", "axis": None, **options}


def _layer(rows: list[Spec], mark: Spec, **encoding: Spec) -> Spec:
    return {"data": {"values": rows}, "mark": mark, "encoding": encoding}


def _text(rows: list[Spec], x: Spec, y: Spec, field: str = "text", **style: Any) -> Spec:
    return _layer(rows, {"type": "text", "color": INK, **style}, x=x, y=y, text={"field": field})


def _lines(text: str, letters: int) -> list[str]:
    """At most two, keeping the end, where long names differ. A Chinese character is two letters wide."""
    width = max(2, letters * len(text) // max(1, cell_len(text)))
    lines = textwrap.wrap(text, width) or [""]
    return lines if len(lines) <= 2 else [lines[0], "…" + text[1 - width :].lstrip()]


_OWN_COLOUR = {"field": "colour", "type": "nominal", "scale": None}


class Point(NamedTuple):
    day: int
    name: str
    height: float
    text: str
    run: int
    """Points are joined only within a run of periods that has no gap."""


class Line(NamedTuple):
    points: list[Point]
    compared: Point | None
    limits: list[tuple[float, str]]

    def said(self) -> list[tuple[str, str]]:
        by_height = sorted(self.points, key=lambda point: point.height)
        chosen = sorted({self.points[0], by_height[0], by_height[-1], self.points[-1]})
        return [(point.name, point.text) for point in chosen]

    def spec(self) -> Spec:
        rows = [point._asdict() for point in self.points]
        heights = [*(point.height for point in self.points), *(height for height, _ in self.limits)]
        room = (max(heights) - min(heights)) * 0.08 or abs(heights[0]) * 0.1 or 1
        low = max(min(heights) - room, 0) if min(heights) >= 0 else min(heights) - room
        axis = {"title": None, "domain": False, "ticks": False, "tickCount": 4, "labelPadding": 8}
        axis |= {"gridColor": GRID, "labelColor": QUIET, "labelFontSize": 11}
        x = _at("day", scale={"zero": False, "nice": False, "padding": 5})
        y = _at("height", scale={"domain": [low, max(heights) + room], "nice": 4}, axis=axis)
        runs = [point.run for point in self.points]
        dotted = [row for row in rows if len(rows) <= _DOTTED_UP_TO or runs.count(row["run"]) == 1]
        limits = [{"height": height, "text": text} for height, text in self.limits]
        dot, foot = {"type": "point", "fill": BLUE, "stroke": BLUE, "opacity": 1}, {"value": "height"}
        date = {"field": "name", "color": QUIET, "fontSize": 11, "dy": 15}
        last = _lines(rows[-1]["text"], 9 if " " in rows[-1]["text"] else 30)
        right = max(max(map(cell_len, last)) * 7.2 + 8, cell_len(rows[-1]["name"]) * 3.2)
        left = 16 + 6.5 * max(3.5, *(len(f"{height:,.0f}") for height in heights))
        between = self._between(WIDTH - left - right - 10)
        compared = [row for row in between if self.compared and row["day"] == self.compared.day]
        stroke = {"type": "line", "color": BLUE, "strokeWidth": 2, "strokeJoin": "round"}
        # A limit's name goes on the side of it that the line does not start on.
        named = (
            _text([row], {"value": 2}, y, align="left", color=RUST, fontSize=11, dy=side, **halo)
            for row in limits
            for side in [9 if rows[0]["height"] > row["height"] else -8]
            for halo in ({"stroke": PAPER, "strokeWidth": 3}, {})
        )
        layers = [
            _layer(rows, stroke, x=x, y=y, detail={"field": "run", "type": "nominal"}),
            _layer(limits, {"type": "rule", "color": RUST, "strokeDash": [4, 3]}, y=y),
            _layer(compared, {"type": "rule", "color": GREY, "strokeDash": [1, 3]}, x=x, y=y, y2=foot),
            *named,
            _layer(dotted, dot | {"size": 10}, x=x, y=y),
            _layer(compared, dot | {"size": 44, "fill": PAPER}, x=x, y=y),
            _layer(rows[-1:], dot | {"size": 54}, x=x, y=y),
            _text(
                [rows[-1] | {"text": last}], x, y, align="left", dx=9, dy=7 - 7 * len(last), fontWeight="bold"
            ),
            _text(rows[:1], x, foot, align="left", dx=-5, **date),
            _text(between, x, foot, **date),
            _text(rows[-1:], x, foot, **date),
        ]
        return {"layer": layers, "padding": {"left": left, "right": right, "top": 12, "bottom": 26}}

    def _between(self, width: float) -> list[Spec]:
        """The one other point whose date there is room for: the compared one, or else the middle one."""
        first, last = self.points[0], self.points[-1]
        for point in filter(None, (self.compared, self.points[len(self.points) // 2])):
            at, half = width * (point.day - first.day) / (last.day - first.day), cell_len(point.name) * 3.1
            if 3 * half < at < width - 2 * half - 4:
                return [point._asdict()]
        return []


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
        names = [_lines(bar.name, _WIDEST_NAME) for bar in self.bars]
        places = max(len(bar.place) for bar in self.bars) * _LETTER
        indent = places + 9 * bool(places)
        widest = max(cell_len(line) for lines in names for line in lines) * _LETTER + 4
        left, right = indent + widest + 8, max(cell_len(bar.text) for bar in self.bars) * _LETTER + 14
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
            return _at(field, scale=None)

        def those(field: str, wanted: bool = True) -> list[Spec]:
            return [row for row in rows if row[field] == wanted]

        x, edge = _at("end", scale={"nice": False}), WIDTH - left - 1
        rule = {"type": "rule", "color": QUIET, "strokeWidth": 0.75}
        layers = [
            _layer([{"end": 0}], rule | {"color": GREY, "y": 2, "y2": step * len(rows) - 2}, x=x),
            _layer(those("joined"), rule, x=x, y=y("top"), y2={"field": "next"}),
            _layer(
                those("after_gap"),
                rule | {"color": GREY, "strokeDash": [1, 3], "x": -left, "x2": edge},
                y=y("above"),
            ),
            _layer(
                rows,
                {"type": "rect"},
                x=x,
                x2={"field": "start"},
                y=y("top"),
                y2={"field": "bottom"},
                color=_OWN_COLOUR,
            ),
            _text(rows, {"value": places - left}, y("middle"), "place", align="right", color=QUIET),
        ]
        for strong, weight in ((False, "normal"), (True, "bold")):
            name = {"align": "left", "limit": widest + 6, "lineHeight": 13, "fontWeight": weight}
            layers += [
                _text(those("strong", strong), {"value": indent - left}, y("first_line"), "lines", **name),
                _text(
                    those("strong", strong), {"value": edge}, y("middle"), align="right", fontWeight=weight
                ),
            ]
        return {"layer": layers, "padding": {"left": left, "right": right, "top": 2, "bottom": 2}}


class Columns(NamedTuple):
    """Two sides' scores, side by side for each period of play."""

    sides: list[str]
    scores: list[tuple[str, list[tuple[float, str]]]]

    def said(self) -> list[tuple[str, str]]:
        return [(name, "–".join(text for _, text in pair)) for name, pair in self.scores]

    def spec(self) -> Spec:
        step, colours = WIDTH / len(self.scores), (BLUE, RUST)
        width = min(30, step * 0.32)
        rows = [
            {"height": height, "text": text, "colour": colours[side], "zero": 0}
            | {"left": middle - width / 2, "middle": middle, "right": middle + width / 2}
            for i, (_, pair) in enumerate(self.scores)
            for side, (height, text) in enumerate(pair)
            for middle in [(i + 0.5) * step + (side - 0.5) * (width + 2)]
        ]
        names = [
            {"middle": (i + 0.5) * step, "text": _lines(name, int(step / _LETTER) - 2)}
            for i, (name, _) in enumerate(self.scores)
        ]
        second = min(WIDTH / 2, cell_len(self.sides[0]) * _LETTER + 40)
        key = [
            {"middle": at + 6, "text": name, "colour": colour}
            for at, name, colour in zip((0, second), self.sides, colours, strict=True)
        ]
        heights = [row["height"] for row in rows]
        x, y = (
            _at("middle", scale=None),
            _at("height", scale={"domain": [min(0, *heights), max(1, *heights)]}),
        )
        layers = [
            _layer(
                rows,
                {"type": "rect"},
                x=_at("left", scale=None),
                x2={"field": "right"},
                y=y,
                y2={"field": "zero"},
                color=_OWN_COLOUR,
            ),
            _layer([{"height": 0}], {"type": "rule", "color": GREY}, y=y),
            _text(rows, x, y, dy=-9),
            _text(names, x, {"value": "height"}, dy=13, color=QUIET, limit=step - 2, lineHeight=13),
            _layer(
                key, {"type": "square", "size": 110, "opacity": 1}, x=x, y={"value": -38}, color=_OWN_COLOUR
            ),
            _text(key, x, {"value": -38}, align="left", dx=11, limit=WIDTH / 2 - 24),
        ]
        return {"layer": layers, "padding": {"left": 0, "right": 0, "top": 50, "bottom": 36}}
