"""What all the tables of one check hold."""

from jobs.tables.kinds import Kinds
from jobs.tables.periods import Periods
from nlg.check.lexer import lexer_for
from schemas.contest import Contest
from schemas.errors import DataError
from schemas.evidence import Cell, Entity, Evidence
from schemas.fact import SUBJECT
from schemas.legend import Legend, Meaning
from schemas.vocabulary import Vocabulary

GAP = "no period"
"""Where a series with no readable figure has its one cell. No text can name it, but it keeps the row
among its peers, whose ranks, sums and shares then cannot be worked out."""


def id_of(label: str, nth: int = 1) -> str:
    """A label as a logical form can hold it."""
    plain = " ".join(label.translate(dict.fromkeys(map(ord, "{};*"), " ")).split()) or "unnamed"
    return plain if nth == 1 else f"{plain} #{nth}"


class Book:
    """A name in two tables is one subject."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._legend = Legend.blank(vocabulary)
        self.lexer = lexer_for(self._legend)
        self.kinds = Kinds(vocabulary.synonyms)
        self.entities: dict[str, Entity] = {}
        self.measures: dict[str, Meaning] = {}
        self.periods = Periods()
        self.cells: dict[tuple[str, str, str], Cell] = {}
        self.titles: list[str] = []
        self.wholes: list[str] = []
        self.scores: list[str] = []
        self.contest: Contest | None = None

    def add(self, cell: Cell) -> None:
        known = self.cells.setdefault((cell.who, cell.what, cell.when), cell)
        if known.value != cell.value:
            raise DataError(
                f"The tables disagree on {cell.who}, {cell.what}, {cell.when}: "
                f"{known.value:,f} in {known.origin}, and {cell.value:,f} in {cell.origin}."
            )

    def change(self, id: str, **fields: object) -> None:
        self.entities[id] = self.entities[id].model_copy(update=fields)

    def finish(self) -> tuple[Legend, Evidence]:
        entities, periods, contest = list(self.entities.values()), self.periods.marked(), self.contest
        sides = [e for e in entities if e.level == SUBJECT and not e.parent and not e.total]
        # Two rows with a score, at one time, are a game.
        if not contest and self.scores and len(sides) == 2 >= len(periods) + 1:
            contest = Contest(sides=SUBJECT, score=self.scores[0])
        filled = {(who, what) for who, what, when in self.cells if when != GAP}
        cells = [
            cell for cell in self.cells.values() if cell.when != GAP or (cell.who, cell.what) not in filled
        ]
        said = {"title": " ; ".join(self.titles), "note": " ; ".join(self.wholes)}
        return (
            self._legend.model_copy(update={**said, "measures": self.measures, "contest": contest}),
            Evidence.model_construct(
                key="", periods=periods, entities=entities, cells=cells, whole_history=True
            ),
        )
