"""A line over time, with its last value and any limits."""

from typing import NamedTuple

from rich.cells import cell_len

from tieout.charts.plots import (
    BLUE,
    GREY,
    GRID,
    PAPER,
    QUIET,
    RUST,
    WIDTH,
    Spec,
    along,
    label,
    layer,
    wrapped,
)

_DOTTED_UP_TO = 17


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
        axis: Spec = {"title": None, "domain": False, "ticks": False, "tickCount": 4, "labelPadding": 8}
        axis |= {"gridColor": GRID, "labelColor": QUIET, "labelFontSize": 11}
        x = along("day", scale={"zero": False, "nice": False, "padding": 5})
        y = along("height", scale={"domain": [low, max(heights) + room], "nice": 4}, axis=axis)
        runs = [point.run for point in self.points]
        dotted = [row for row in rows if len(rows) <= _DOTTED_UP_TO or runs.count(row["run"]) == 1]
        limits = [{"height": height, "text": text} for height, text in self.limits]
        dot, foot = {"type": "point", "fill": BLUE, "stroke": BLUE, "opacity": 1}, {"value": "height"}
        date = {"color": QUIET, "fontSize": 11, "dy": 15}
        last = wrapped(rows[-1]["text"], 9 if " " in rows[-1]["text"] else 30)
        right = max(max(map(cell_len, last)) * 7.2 + 8, cell_len(rows[-1]["name"]) * 3.2)
        left = 16 + 6.5 * max(3.5, *(len(f"{height:,.0f}") for height in heights))
        between = self._between(WIDTH - left - right - 10)
        compared = [row for row in between if self.compared and row["day"] == self.compared.day]
        stroke = {"type": "line", "color": BLUE, "strokeWidth": 2, "strokeJoin": "round"}
        # A limit's name goes on the side of it that the line does not start on, over a halo.
        named = (
            label([row], {"value": 2}, y, align="left", color=RUST, fontSize=11, dy=side, **halo)
            for row in limits
            for side in [9 if rows[0]["height"] > row["height"] else -8]
            for halo in ({"stroke": PAPER, "strokeWidth": 3}, {})
        )
        layers = [
            layer(rows, stroke, x=x, y=y, detail={"field": "run", "type": "nominal"}),
            layer(limits, {"type": "rule", "color": RUST, "strokeDash": [4, 3]}, y=y),
            layer(compared, {"type": "rule", "color": GREY, "strokeDash": [1, 3]}, x=x, y=y, y2=foot),
            *named,
            layer(dotted, dot | {"size": 10}, x=x, y=y),
            layer(compared, dot | {"size": 44, "fill": PAPER}, x=x, y=y),
            layer(rows[-1:], dot | {"size": 54}, x=x, y=y),
            label(
                [rows[-1] | {"text": last}], x, y, align="left", dx=9, dy=7 - 7 * len(last), fontWeight="bold"
            ),
            label(rows[:1], x, foot, "name", align="left", dx=-5, **date),
            label(between, x, foot, "name", **date),
            label(rows[-1:], x, foot, "name", **date),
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
