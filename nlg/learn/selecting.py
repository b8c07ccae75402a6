"""Trains the selector: to compare magnitudes, then to imitate past reports, then on a reward."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from nlg.learn.relations import agreement
from nlg.learn.selector import Scores, Selector, Table, side_by_side
from nlg.learn.training import Schedule, fit
from nlg.plan.records import Record
from nlg.write.device import device

_BATCH = 8
_STEPS = {"magnitudes": 150, "imitation": 900, "reward": 250}
_MOST_PASSES = 60
_SAMPLED_PLANS = 24
_SHARPNESS, _JITTER = 4.0, 0.3


class Lesson(NamedTuple):
    table: Table
    said: list[int]
    """The records that a past report said, in its order."""


def lesson(selector: Selector, records: Sequence[Record], facts: Sequence[str]) -> Lesson:
    places = {fact: place for place, fact in enumerate(facts)}
    firsts = {
        number: min(places[fact] for fact in record.facts & places.keys())
        for number, record in enumerate(records)
        if not record.facts.isdisjoint(places)
    }
    return Lesson(selector.table(records), sorted(firsts, key=firsts.__getitem__))


def train_selector(examples: Sequence[tuple[Sequence[Record], Sequence[str]]]) -> Selector:
    """Each example is a report's records, and the facts that its text states."""
    training = Training(examples)
    training.compare_magnitudes()
    training.imitate()
    training.reward()
    return training.selector.cpu()


class Training:
    def __init__(self, examples: Sequence[tuple[Sequence[Record], Sequence[str]]]) -> None:
        torch.manual_seed(0)
        self.selector = Selector.suited_to(record for records, _ in examples for record in records).to(
            device()
        )
        self._lessons = [lesson(self.selector, *example) for example in examples if example[0]]

    def compare_magnitudes(self) -> None:
        """Of two values in a column, the larger must score higher by a margin."""
        judge = torch.nn.Linear(self.selector.named.embedding_dim, 1).to(device())

        def loss(batch: list[Lesson]) -> torch.Tensor:
            table = _joined(batch)
            both = torch.cat([table.values, judge(self.selector.magnitudes(table))], -1)
            lines, filled, _ = side_by_side(both, table.columns)
            gaps = lines[:, :, None] - lines[:, None]
            larger = (gaps[..., 0] > 0) & filled[:, :, None] & filled[:, None]
            return ((0.3 - gaps[..., 1]).relu() * larger).sum() / larger.sum().clamp(min=1)

        self._fit("magnitudes", loss, 3e-3, list(judge.parameters()))

    def imitate(self) -> None:
        def loss(batch: list[Lesson]) -> torch.Tensor:
            table = _joined(batch)
            return _imitation(self.selector(table), table, batch)

        self._fit("imitation", loss, 4e-3)
        self._calibrate()

    def reward(self) -> None:
        """Policy gradient on whole plans, each against the mean of the others drawn for its report."""

        def loss(batch: list[Lesson]) -> torch.Tensor:
            table = _joined(batch)
            scores = self.selector(table)
            choosing = torch.distributions.Bernoulli(logits=_SHARPNESS * self.selector.logits(scores))
            placing = torch.distributions.Normal(scores.place, _JITTER)
            chosen, places = choosing.sample([_SAMPLED_PLANS]), placing.sample([_SAMPLED_PLANS])
            rewards = torch.tensor([_rewards(*plan, batch) for plan in zip(chosen, places, strict=True)])
            advantages = (rewards - rewards.mean(0)).to(device())[:, table.reports]
            likelihoods = choosing.log_prob(chosen) + chosen * placing.log_prob(places)
            # A little imitation keeps it from forgetting what the reward seldom tests.
            return (
                _imitation(scores, table, batch) / 10 - torch.sum(advantages * likelihoods) / rewards.numel()
            )

        self._fit("reward", loss, 1e-3)

    @torch.no_grad()
    def _calibrate(self) -> None:
        """Saying only what is likelier than not would leave out too much."""
        scores = [self.selector(_joined([one])) for one in self._lessons]
        logits = [self.selector.logits(one) for one in scores]

        def mean_reward(keenness: float) -> float:
            plans = zip(logits, scores, self._lessons, strict=True)
            return fmean(_rewards(some + keenness > 0, one.place, [told])[0] for some, one, told in plans)

        self.selector.keenness.add_(max((step / 4 for step in range(8)), key=mean_reward))

    def _fit(
        self,
        stage: str,
        loss: Callable[[list[Lesson]], torch.Tensor],
        rate: float,
        more: Sequence[torch.Tensor] = (),
    ) -> None:
        passes = min(_MOST_PASSES, max(1, round(_STEPS[stage] * _BATCH / len(self._lessons))))
        parameters = [*self.selector.parameters(), *more]
        fit(parameters, self._lessons, loss, lambda one: 0, Schedule(passes, _BATCH, rate))


def _joined(batch: list[Lesson]) -> Table:
    return Table.joined([one.table for one in batch], device())


def _imitation(scores: Scores, table: Table, batch: list[Lesson]) -> torch.Tensor:
    said, start, disorder = torch.zeros_like(scores.cell), 0, []
    for one in batch:
        places = scores.place[numbers := [start + number for number in one.said]]
        disorder.append(softplus(places[:, None] - places).triu(1).sum() / max(1, len(places) ** 2 / 2))
        said[numbers], start = 1, start + len(one.table.rows)
    mentioned = (table.rows.bincount(said)[table.rows] > 0).float()
    of_rows = binary_cross_entropy_with_logits(scores.row, mentioned)
    of_cells = binary_cross_entropy_with_logits(scores.cell, said, mentioned, reduction="sum")
    return of_rows + of_cells / mentioned.sum().clamp(min=1) + torch.stack(disorder).mean()


def _rewards(chosen: torch.Tensor, places: torch.Tensor, batch: list[Lesson]) -> list[float]:
    """For each report, its plan's F1 for selection plus its score for order."""
    sizes, rewards = [len(one.table.rows) for one in batch], []
    for some, where, one in zip(chosen.split(sizes), places.split(sizes), batch, strict=True):
        numbers = some.nonzero()[:, 0]
        found = agreement(numbers[where[numbers].argsort()].tolist(), one.said)
        rewards.append(found.f1 + found.order)
    return rewards
