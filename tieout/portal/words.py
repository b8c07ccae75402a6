"""The portal's own words, in each language."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from babel import negotiate_locale
from fastapi import Request

LANGUAGES = {"en": "English", "zh": "中文"}
COOKIE = "tieout_language"


@cache
def words(language: str, topic: str = "pages") -> dict[str, Any]:
    path = files("tieout.portal") / "wording" / f"{topic}.{language}.yaml"
    return dict(yaml.safe_load(path.read_bytes()))


def language_of_request(request: Request) -> str:
    """As the address says, else as last chosen, else as the browser prefers."""
    accepted = (
        tag.partition(";")[0].strip() for tag in request.headers.get("accept-language", "").split(",")
    )
    asked = [request.query_params.get("lang", ""), request.cookies.get(COOKIE, ""), *accepted]
    return (negotiate_locale(asked, LANGUAGES, sep="-", aliases={}) or "en").lower()
