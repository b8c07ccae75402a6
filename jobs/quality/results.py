"""Keeps the result of each check, and carries out what a failure calls for."""

from dataclasses import dataclass

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.spark.columns import PROBLEM
from schemas.errors import DataError
from schemas.run import QualityResult


class FailedChecks(DataError):
    """Stops the run, with the results of the checks made so far."""

    def __init__(self, message: str, quality: list[QualityResult]) -> None:
        super().__init__(message)
        self.quality = quality


@dataclass
class Results:
    source: str
    found: list[QualityResult]
    """Shared by all of a run's sources, as the notices are."""
    notices: list[str]

    def met(self, check: str, detail: str = "") -> None:
        self.found.append(QualityResult(source=self.source, check=check, outcome="met", detail=detail))

    def set_aside(self, check: str, detail: str, rows: DataFrame, affected: Column) -> DataFrame:
        self.found.append(QualityResult(source=self.source, check=check, outcome="set_aside", detail=detail))
        self.notices.append(f"Set aside by a check of {self.source}: {check}. {detail}")
        reason = F.when(affected, F.lit(f"its rows in {self.source} fail the check: {check}"))
        return rows.withColumn(PROBLEM, F.coalesce(PROBLEM, reason))

    def stop(self, failures: dict[str, str]) -> FailedChecks:
        """Takes each failed check's message. The sample rows after its first line are not kept."""
        self.found += [
            QualityResult(source=self.source, check=check, outcome="stopped", detail=text.partition("\n")[0])
            for check, text in failures.items()
        ]
        message = "\n".join(f"Source {self.source}: {text}" for text in failures.values())
        return FailedChecks(message, self.found)
