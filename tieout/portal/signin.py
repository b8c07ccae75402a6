"""Finds out who is asking: the lone user on loopback, a proxy's header, OpenID Connect or a token."""

import getpass
import hashlib
import logging
import re
import time
from ipaddress import ip_address
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from joserfc.errors import JoseError

from tieout.portal.access import Grant, User
from tieout.portal.problems import Problem
from tieout.portal.settings import PortalSettings

SESSION_SECONDS = 12 * 3600
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]{0,1000}")
_log = logging.getLogger(__name__)


class SignIn:
    def __init__(self, settings: PortalSettings, grants: list[Grant]) -> None:
        self._settings, self._grants = settings, grants

    def user(self, request: Request) -> User:
        if not self._settings.signs_in:
            return User(getpass.getuser(), [Grant(role="editor")])
        if holder := self._token_holder(request):
            return holder
        name, groups = (
            self._from_session(request) if self._settings.oidc_issuer else self._from_proxy(request)
        )
        if not name:
            raise Problem(401, "signed_out")
        if not (grants := [grant for grant in self._grants if grant.is_for(name, groups)]):
            raise Problem(403, "no_access", name=name)
        return User(name, grants)

    def _token_holder(self, request: Request) -> User | None:
        """A token only reads, since an edit needs a person's name."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        hashed = hashlib.sha256(token.encode()).hexdigest() if scheme.lower() == "bearer" and token else None
        grants = [Grant(definitions=grant.definitions) for grant in self._grants if hashed in grant.tokens]
        return User("API", grants) if grants else None

    def _from_session(self, request: Request) -> tuple[str, list[str]]:
        session = request.session
        return (session["user"], session["groups"]) if session.get("until", 0) > time.time() else ("", [])

    def _from_proxy(self, request: Request) -> tuple[str, list[str]]:
        settings = self._settings
        peer = ip_address(request.client.host) if request.client else None
        peer = getattr(peer, "ipv4_mapped", None) or peer
        if not peer or not any(peer in network for network in settings.proxy_addresses):
            raise Problem(403, "not_the_proxy")

        def given(header: str | None) -> str:
            # A second value means that the proxy passed on the client's own.
            values = request.headers.getlist(header) if header else []
            return values[0].encode("latin-1").decode(errors="replace") if len(values) == 1 else ""

        groups = given(settings.proxy_groups_header).split(",")
        return given(settings.proxy_user_header).strip(), [group.strip() for group in groups]

    def oidc_routes(self) -> APIRouter:
        settings, router = self._settings, APIRouter(prefix="/auth", include_in_schema=False)
        secret = settings.oidc_client_secret
        provider = OAuth().register(
            "provider",
            server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
            client_id=settings.oidc_client_id,
            client_secret=secret.get_secret_value() if secret else None,
            client_kwargs={"scope": settings.oidc_scopes, "code_challenge_method": "S256"},
        )

        async def ask(step: Any) -> Any:
            try:
                return await step
            except (AuthlibBaseError, JoseError) as error:
                _log.warning("Sign-in was refused: %r", error)
                raise Problem(403, "sign_in_failed") from None
            except Exception as error:  # Authlib passes on the errors of whichever HTTP client it found.
                _log.error("The provider at TIEOUT_PORTAL_OIDC_ISSUER failed: %r", error)
                raise Problem(502, "provider_failed") from None

        @router.get("/login")
        async def login(request: Request, then: str = "/") -> Any:
            request.session["then"] = then if _OWN_PATH.fullmatch(then) else "/"
            return await ask(provider.authorize_redirect(request, f"{settings.origin}/auth/callback"))

        @router.get("/callback")
        async def callback(request: Request) -> Response:
            claims = (await ask(provider.authorize_access_token(request))).get("userinfo") or {}
            then = request.session.get("then", "/")
            request.session.clear()
            request.session.update(self._session(claims))
            return RedirectResponse(then, 303)

        @router.post("/logout")
        async def logout(request: Request) -> Response:
            request.session.clear()
            return RedirectResponse("/auth/signed-out", 303)

        @router.get("/signed-out")
        async def signed_out() -> Response:
            raise Problem(401, "signed_out")

        return router

    def _session(self, claims: dict[str, Any]) -> dict[str, Any]:
        settings = self._settings
        name, groups = claims.get(settings.oidc_user_claim), claims.get(settings.oidc_groups_claim) or []
        unverified = settings.oidc_user_claim == "email" and claims.get("email_verified") in (False, "false")
        if not isinstance(name, str) or unverified:
            raise Problem(403, "no_name", claim=settings.oidc_user_claim)
        # A cookie has no room for all the groups that a directory may list.
        known = {group for grant in self._grants for group in grant.groups}
        groups = sorted(known.intersection([groups] if isinstance(groups, str) else map(str, groups)))
        return {"user": name, "groups": groups, "until": time.time() + SESSION_SECONDS}
