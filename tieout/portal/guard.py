"""Checks every request's Host and every write's origin, and sets the headers that confine a page."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.portal.settings import PortalSettings, is_loopback

HEALTH = "/healthz"
_LARGEST_BODY = 500_000
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: PortalSettings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        # A load balancer asks for the health page by address.
        refusal = self._refusal(scope) if scope["type"] == "http" and scope["path"] != HEALTH else None
        app = PlainTextResponse(refusal[1], refusal[0]) if refusal else self._app
        await app(scope, receive, confined)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers, public = Headers(scope=scope), self._settings.origin
        host = headers.get("host", "").lower()
        local = is_loopback(re.sub(r":\d+$", "", host))
        if not local and not (public and host == public.partition("://")[2]):
            return 400, "The portal does not answer to this host name. It is set by TIEOUT_PORTAL_URL."
        if not self._settings.signs_in and any(name in headers for name in ("forwarded", "x-forwarded-for")):
            return 403, "Behind a proxy, the portal needs sign-in. Set TIEOUT_PORTAL_PROXY_USER_HEADER."
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            return 400, "The address holds a null character."
        if scope["method"] in ("GET", "HEAD"):
            return None
        own = [public, f"http://{host}" if local else None]
        if headers.get("origin", "") not in own:
            return 403, "Changes must come from the portal's own pages."
        length = headers.get("content-length", "")
        if not length.isdecimal() or int(length) > _LARGEST_BODY or "transfer-encoding" in headers:
            return 413, f"A request must state its length, which is limited to {_LARGEST_BODY:,} bytes."
        return None
