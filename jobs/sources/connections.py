"""Finds a named connection: in Airflow if it supplies a lookup, else in the environment."""

import json
import os
import re
from collections.abc import Callable
from urllib.parse import quote, unquote, urlencode

from schemas.errors import UsageError


def _from_environment(name: str) -> str:
    """Reads both of the forms that Airflow does, a URI and JSON."""
    variable = f"AIRFLOW_CONN_{name.upper()}"
    if not (text := os.environ.get(variable, "").strip()):
        raise UsageError(f"There is no connection {name!r}. Outside Airflow, set {variable} to its URL.")
    if not text.startswith("{"):
        return text
    try:
        fields = {key: value for key, value in json.loads(text).items() if value}
        extra = fields.get("extra", {})
        query = urlencode(json.loads(extra) if isinstance(extra, str) else extra)
        protocol, _, host = fields.get("host", "").rpartition("://")
        scheme = protocol or fields["conn_type"]
    except (ValueError, TypeError, KeyError, AttributeError):
        raise UsageError(f"{variable} is neither a URL nor JSON with a conn_type.") from None

    def part(prefix: str, key: str) -> str:
        return prefix + quote(str(fields[key]), safe="") if key in fields else ""

    login = part("", "login") + part(":", "password")
    place = host + part(":", "port") + part("/", "schema")
    if scheme in ("sqlite", "duckdb"):
        place = f"/{place}"
    return f"{scheme}://{login and f'{login}@'}{place}{query and f'?{query}'}"


_lookup: Callable[[str], str] = _from_environment


def use_connections(lookup: Callable[[str], str]) -> None:
    """`lookup` gives the URI of the connection of that name."""
    global _lookup
    _lookup = lookup


def connection_uri(name: str) -> str:
    uri = _lookup(name)
    # Airflow escapes a host that is a path or a URL, and puts the connection's type before it.
    if file := re.fullmatch(r"(sqlite|duckdb)://([^/?]+)/?(\?.*)?", uri):
        return f"{file[1]}:///{unquote(file[2])}"
    if nested := re.fullmatch(r"[\w-]+://([\w:]+://)([^@/]*@)?(.*)", uri):
        return nested[1] + (nested[2] or "") + unquote(nested[3])
    return uri
