"""Exports, as files that a browser saves."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from jobs.store.reading import Version
from tieout.export import FORMATS, export
from tieout.portal.problems import Problem
from tieout.portal.visit import Visit


def download(visit: Visit, versions: Iterable[Version], form: str, name: str) -> StreamingResponse:
    if form not in FORMATS:
        raise Problem(404, "not_found")
    stem = re.sub(r"\W+", "-", name).strip("-")[-100:]
    return StreamingResponse(
        export(visit.database, versions, form),
        media_type=FORMATS[form].media_type,
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem)}.{form}"},
    )
