"""Pairs of columns."""

from typing import NamedTuple

from rich.cells import cell_len

from tieout.charts.plots import (
    BLUE,
    GREY,
    LETTER,
    OWN_COLOUR,
    QUIET,
    RUST,
    WIDTH,
    Spec,
    along,
    label,
    layer,
    wrapped,
)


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
            {"middle": (i + 0.5) * step, "text": wrapped(name, int(step / LETTER) - 2)}
            for i, (name, _) in enumerate(self.scores)
        ]
        second = min(WIDTH / 2, cell_len(self.sides[0]) * LETTER + 40)
        key = [
            {"middle": at + 6, "text": name, "colour": colour}
            for at, name, colour in zip((0, second), self.sides, colours, strict=True)
        ]
        heights = [height for _, pair in self.scores for height, _ in pair]
        x, y = (
            along("middle", scale=None),
            along("height", scale={"domain": [min(0, *heights), max(1, *heights)]}),
        )
        layers = [
            layer(
                rows,
                {"type": "rect"},
                x=along("left", scale=None),
                x2={"field": "right"},
                y=y,
                y2={"field": "zero"},
                color=OWN_COLOUR,
            ),
            layer([{"height": 0}], {"type": "rule", "color": GREY}, y=y),
            label(rows, x, y, dy=-9),
            label(names, x, {"value": "height"}, dy=13, color=QUIET, limit=step - 2, lineHeight=13),
            layer(
                key, {"type": "square", "size": 110, "opacity": 1}, x=x, y={"value": -38}, color=OWN_COLOUR
            ),
            label(key, x, {"value": -38}, align="left", dx=11, limit=WIDTH / 2 - 24),
        ]
        return {"layer": layers, "padding": {"left": 0, "right": 0, "top": 50, "bottom": 36}}
