"""The selector: which records a report says, and in what order."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import asinh
from statistics import fmean, pstdev
from typing import NamedTuple, Self

import torch
from safetensors.torch import load, save
from torch import nn

from nlg.plan.records import HISTORY, Choice, Record

_WIDTH, _HEADS, _TRAITS = 48, 4, 4
_WIDEST = 6.0


class Table(NamedTuple):
    """The records of one report or more, end to end."""

    values: torch.Tensor
    histories: torch.Tensor
    """For each earlier period: whether there is one, its value, and the change since."""
    names: torch.Tensor
    """The numbers of a record's column and of its row's traits."""
    rows: torch.Tensor
    columns: torch.Tensor
    reports: torch.Tensor
    """This and the two above number each record's group, from zero."""

    @classmethod
    def joined(cls, tables: Sequence[Self], device: torch.device) -> Self:
        fields = [list(field) for field in zip(*tables, strict=True)]
        for groups in fields[3:]:
            for i in range(1, len(groups)):
                groups[i] = groups[i] + groups[i - 1].max() + 1
        return cls(*(torch.cat(field).to(device) for field in fields))


class Scores(NamedTuple):
    row: torch.Tensor
    """The logit that the record's row is mentioned."""
    cell: torch.Tensor
    """The logit that the record is said, if its row is mentioned."""
    place: torch.Tensor


def side_by_side(
    values: torch.Tensor, groups: torch.Tensor
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Each group on a padded line; where the lines are filled; and each value's place in its line."""
    counts, order = groups.bincount(), groups.argsort(stable=True)
    places = torch.empty_like(groups)
    places[order] = (
        torch.arange(len(groups), device=groups.device) - (counts.cumsum(0) - counts)[groups[order]]
    )
    lines = values.new_zeros(len(counts), int(counts.max()), *values.shape[1:])
    filled = torch.arange(lines.shape[1], device=groups.device) < counts[:, None]
    return lines.index_put((groups, places), values), filled, places


def _layer(inputs: int, outputs: int = _WIDTH) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, outputs))


class _Within(nn.Module):
    """Each vector attends to the others of its group."""

    def __init__(self) -> None:
        super().__init__()
        self.parts, self.mix, self.norm = (
            nn.Linear(_WIDTH, 3 * _WIDTH),
            _layer(2 * _WIDTH),
            nn.LayerNorm(_WIDTH),
        )

    def forward(self, vectors: torch.Tensor, groups: torch.Tensor) -> torch.Tensor:
        lines, filled, places = side_by_side(self.parts(vectors), groups)
        queries, keys, values = lines.unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        seen = nn.functional.scaled_dot_product_attention(queries, keys, values, filled[:, None, None])
        mixed = self.mix(torch.cat([vectors, seen.transpose(1, 2)[groups, places].flatten(1)], -1))
        found: torch.Tensor = self.norm(vectors + mixed)
        return found


class Selector(nn.Module):
    def __init__(self, names: list[str], scales: dict[str, tuple[float, float]]) -> None:
        super().__init__()
        self._numbers, self._scales = {name: i for i, name in enumerate(names, 1)}, scales
        self.named = nn.Embedding(len(names) + 1, _WIDTH, padding_idx=0)
        nn.init.normal_(self.named.weight[1:], std=0.2)
        self.valued, self.by_column, self.by_row, self.among_rows = _layer(1), _Within(), _Within(), _Within()
        self.past, self.lags = _layer(2), nn.Parameter(torch.zeros(HISTORY, _WIDTH))
        self.recall, self.fusion = nn.Linear(_WIDTH, _WIDTH), _layer(_WIDTH, 1)
        self.of_row, self.of_cell = _layer(_WIDTH, 2), _layer(2 * _WIDTH, 2)
        self.keenness = nn.Parameter(torch.zeros(()))

    @classmethod
    def suited_to(cls, records: Iterable[Record]) -> Self:
        names: dict[str, None] = {}
        values = defaultdict(list)
        for record in records:
            names |= dict.fromkeys(_names(record))
            values[_series(record)].append(asinh(record.value))
        return cls(list(names), {key: (fmean(some), pstdev(some) or 1) for key, some in values.items()})

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        tensors = load(saved)
        selector = cls(**json.loads(bytes(tensors.pop("settings").tolist())))
        selector.load_state_dict(tensors)
        return selector

    def to_bytes(self) -> bytes:
        """One safetensors file."""
        settings = json.dumps({"names": list(self._numbers), "scales": self._scales}).encode()
        return save({**self.state_dict(), "settings": torch.tensor(list(settings), dtype=torch.uint8)})

    def table(self, records: Sequence[Record]) -> Table:
        def scaled(record: Record, number: float) -> float:
            mean, spread = self._scales.get(_series(record), (0, 1))
            return (asinh(number) - mean) / spread

        def past(record: Record) -> list[tuple[float, float, float]]:
            now, *earlier = record.history or [0]
            # A series' own record holds a change, so its levels have no scale here.
            steps = [
                (
                    1.0,
                    scaled(record, then) * (now == record.value),
                    asinh(20 * (now - then) / (abs(now) + abs(then) or 1)),
                )
                for then in earlier[:HISTORY]
            ]
            return steps + [(0, 0, 0)] * (HISTORY - len(steps))

        names = (
            [self._numbers.get(name, 0) for name in _names(record)] + [0] * _TRAITS for record in records
        )
        return Table(
            torch.tensor([[scaled(record, record.value)] for record in records]).clamp(-_WIDEST, _WIDEST),
            torch.tensor([past(record) for record in records], dtype=torch.float).clamp(-_WIDEST, _WIDEST),
            torch.tensor([numbers[: _TRAITS + 1] for numbers in names]),
            _numbered(record.row for record in records),
            _numbered(record.column for record in records),
            torch.zeros(len(records), dtype=torch.long),
        )

    def magnitudes(self, table: Table) -> torch.Tensor:
        """Each value, as it stands among those of its column."""
        vectors: torch.Tensor = self.by_column(
            self.valued(table.values) + self.named(table.names).sum(1), table.columns
        )
        return vectors

    def forward(self, table: Table) -> Scores:
        column = self.magnitudes(table)
        there, past = table.histories[..., 0], self.past(table.histories[..., 1:]) + self.lags
        weights = ((past * self.recall(column)[:, None]).mean(-1) + 20 * there).softmax(-1) * there
        views = torch.stack(
            [column, self.by_row(column, table.rows), column + (weights[..., None] * past).sum(1)], 1
        )
        cells = (self.fusion(views).softmax(1) * views).sum(1)
        count = int(table.rows.max()) + 1
        rows = cells.new_zeros(count, _WIDTH).index_add(0, table.rows, cells) / table.rows.bincount()[:, None]
        rows = self.among_rows(rows, table.rows.new_zeros(count).index_put((table.rows,), table.reports))
        of_row, of_cell = (
            self.of_row(rows)[table.rows],
            self.of_cell(torch.cat([cells, rows[table.rows]], -1)),
        )
        return Scores(of_row[:, 0], of_cell[:, 0], 2 * of_row[:, 1] + of_cell[:, 1])

    def logits(self, scores: Scores) -> torch.Tensor:
        """A record is said if its logit is above zero."""
        return (scores.row.sigmoid() * scores.cell.sigmoid()).logit(1e-6) + self.keenness

    @torch.inference_mode()
    def choose(self, records: Sequence[Record]) -> Choice:
        if not records:
            return {}
        scores = self(Table.joined([self.table(records)], self.keenness.device))
        judged = zip(records, self.logits(scores).tolist(), scores.place.tolist(), strict=True)
        return {record.key: place for record, logit, place in judged if logit > 0}


def _series(record: Record) -> str:
    return f"{record.traits[0]}/{record.column}"


def _names(record: Record) -> list[str]:
    return [f"column {record.column}", *record.traits]


def _numbered(groups: Iterable[Hashable]) -> torch.Tensor:
    numbers: dict[Hashable, int] = {}
    return torch.tensor([numbers.setdefault(group, len(numbers)) for group in groups])
