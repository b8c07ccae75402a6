"""What a user may ask for when finding reports, on a page or through the API."""

from typing import Annotated, Literal, NamedTuple

import sqlalchemy as sa
from fastapi import Depends
from fastapi import Query as Parameter
from pydantic import BaseModel, Field

from jobs.store.search import Query, find
from tieout.portal.visit import Visit

_Text = Annotated[str, Field(max_length=200)]


class Filters(BaseModel):
    q: _Text = Field("", description="Words or figures that must all be in the text.")
    definition: _Text = Field("", description="A definition's name.")
    subject: _Text = Field("", description="Words of the subject's name, or their beginnings.")
    period: _Text = Field("", description="Such as 2026-Q2, or a year for all of its periods.")
    flag: _Text = Field("", description="The name of a raised flag.")
    severity: Literal["", "critical", "warning", "info"] = Field("", description="Of any raised flag.")
    new: Literal["", "yes"] = Field("", description="Only reports with a newly raised flag.")
    language: _Text = Field("", description="en or zh.")
    status: Literal["", "current", "outdated", "withdrawn"] = Field(
        "", description="By default not withdrawn."
    )
    before: int | None = Field(None, ge=0, lt=2**63, description="The `next` of the page before.")


class Found(NamedTuple):
    rows: list[sa.RowMapping]
    next: int | None


async def _filters(filters: Annotated[Filters, Parameter()]) -> Filters:
    return filters


Asked = Annotated[Filters, Depends(_filters)]


def search(visit: Visit, filters: Filters, limit: int) -> Found:
    query = Query(filters.q, new=bool(filters.new), **filters.model_dump(exclude={"q", "new", "before"}))
    rows = find(visit.database, query, visit.within, limit + 1, filters.before)
    return Found(rows[:limit], rows[limit - 1]["position"] if len(rows) > limit else None)
