"""The templates of exports and digests."""

from base64 import b64encode

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tieout"),
    autoescape=jinja2.select_autoescape(),
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["base64"] = lambda text: b64encode(text.encode()).decode()
