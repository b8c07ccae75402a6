"""One request by one user: what they may see of the store, and pages in their language."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import jinja2
from babel.dates import format_datetime, format_timedelta
from fastapi import Depends, Path, Query, Request
from fastapi.responses import HTMLResponse

from jobs.store import browsing
from jobs.store.database import Database
from jobs.store.reading import Search, Version, published
from nlg.languages.interface import capitalise
from schemas.legend import Legend
from tieout.charts import HEIGHT, WIDTH
from tieout.page import page_words, period_name
from tieout.portal.access import User
from tieout.portal.problems import Problem
from tieout.portal.words import COOKIE, LANGUAGES, language_of_request, words

REPORT = "/{definition}/{key}/{period}/{language}"
VersionNumber = Annotated[int | None, Query(ge=1, le=2**31 - 1, description="By default the current one.")]


@dataclass
class Visit:
    request: Request
    user: User

    @property
    def database(self) -> Database:
        database: Database = self.request.app.state.database
        return database

    @cached_property
    def language(self) -> str:
        return language_of_request(self.request)

    @cached_property
    def legends(self) -> dict[str, dict[str, Legend]]:
        """Of the definitions that the user may read, by name and language."""
        return {
            name: own for name, own in browsing.legends(self.database).items() if self.user.may_read(name)
        }

    @property
    def within(self) -> list[str] | None:
        """None if access is not limited."""
        return None if self.user.reads_all else list(self.legends)

    def legend(self, definition: str, language: str | None = None) -> Legend | None:
        """In that language, else in the user's, else in any."""
        own = self.legends.get(definition, {})
        return own.get(language or self.language) or next(iter(own.values()), None)

    def title(self, definition: str, language: str | None = None) -> str:
        return legend.title if (legend := self.legend(definition, language)) else definition

    def flag_title(self, definition: str, flag: str, language: str | None = None) -> str:
        legend = self.legend(definition, language)
        return (legend and flag in legend.flags and legend.flags[flag].title) or flag.replace("_", " ")

    def version(self, report_id: str, number: int | None = None) -> Version:
        if found := list(published(self.database, Search(id=report_id), number)):
            return found[0]
        raise Problem(404, "not_found")

    def page(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        return render(self.request, template, status, visit=self, **values)


async def _visit(request: Request) -> Visit:
    return Visit(request, request.app.state.sign_in.user(request))


Visitor = Annotated[Visit, Depends(_visit)]


async def _readable(
    visit: Visitor,
    definition: str,
    key: Annotated[str, Path(description="As in the report's id, or @overview.")],
    period: str,
    language: str,
) -> str:
    # The same answer as for a report that does not exist, so that its name does not leak.
    if not visit.user.may_read(definition):
        raise Problem(404, "not_found")
    return f"{definition}/{key}/{period}/{language}"


ReportId = Annotated[str, Depends(_readable)]


def link(*parts: str, **query: object) -> str:
    """A path on the portal. Parameters without a value are left out."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return quote(f"/{'/'.join(parts)}", safe="/@,") + (f"?{given}" if given else "")


def render(request: Request, template: str, status: int, **values: Any) -> HTMLResponse:
    language = language_of_request(request)
    response = HTMLResponse(
        _templates(language).get_template(template).render(values, request=request), status
    )
    if request.query_params.get("lang") in LANGUAGES:
        response.set_cookie(COOKIE, language, max_age=365 * 86_400, httponly=True)
    return response


def in_utc(moment: datetime) -> datetime:
    """The store's own times carry no zone."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _templates(language: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tieout.portal"),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    own = words(language)
    templates.globals.update(
        t=own,
        lang=language,
        languages=LANGUAGES,
        link=link,
        words=words,
        page_words=page_words,
        chart_size=(WIDTH, HEIGHT),
    )
    templates.filters.update(
        number="{:,}".format,
        capital=lambda text: capitalise(text) if text.strip() else text,
        period=period_name,
        utc=in_utc,
        moment=lambda moment: format_datetime(in_utc(moment), own["moment"], locale=language),
        ago=lambda moment: format_timedelta(
            in_utc(moment) - datetime.now(UTC), threshold=1.5, add_direction=True, locale=language
        ),
    )
    return templates
