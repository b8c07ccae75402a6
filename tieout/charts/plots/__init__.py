"""The size, colours and Vega-Lite layers that all plots share.

Names reach Vega only as data, never inside an expression. Every chart has one size, which fits a phone.
"""

import textwrap
from typing import Any, Protocol

from rich.cells import cell_len

WIDTH, HEIGHT = 360, 232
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
LETTER = 6.6
Spec = dict[str, Any]


class Plot(Protocol):
    def spec(self) -> Spec: ...

    def said(self) -> list[tuple[str, str]]:
        """Its main values, by name."""


def along(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", "axis": None, **options}


def layer(rows: list[Spec], mark: Spec, **encoding: Spec) -> Spec:
    return {"data": {"values": rows}, "mark": mark, "encoding": encoding}


def label(rows: list[Spec], x: Spec, y: Spec, field: str = "text", /, **style: Any) -> Spec:
    return layer(rows, {"type": "text", "color": INK, **style}, x=x, y=y, text={"field": field})


def wrapped(text: str, letters: int) -> list[str]:
    """At most two, keeping the end, where long names differ. A Chinese character is two letters wide."""
    width = max(2, letters * len(text) // max(1, cell_len(text)))
    lines = textwrap.wrap(text, width) or [""]
    return lines if len(lines) <= 2 else [lines[0], "…" + text[1 - width :].lstrip()]


OWN_COLOUR = {"field": "colour", "type": "nominal", "scale": None}
