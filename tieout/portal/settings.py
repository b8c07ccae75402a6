"""The portal's settings, from flags or TIEOUT_PORTAL_* variables."""

from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from schemas.errors import UsageError

_SIGN_IN = (
    "Set TIEOUT_PORTAL_OIDC_ISSUER for OpenID Connect, or TIEOUT_PORTAL_PROXY_USER_HEADER behind a proxy "
    "that signs people in."
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


class PortalSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TIEOUT_PORTAL_", env_ignore_empty=True, validate_default=True
    )

    host: str = Field(default="127.0.0.1", min_length=1)
    port: int = Field(default=8080, ge=0, le=65535)
    url: HttpUrl | None = None
    access: Path | None = None
    secret: SecretStr | None = Field(default=None, min_length=32)
    oidc_issuer: HttpUrl | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: SecretStr | None = None
    oidc_scopes: str = "openid email profile"
    oidc_user_claim: str = "email"
    oidc_groups_claim: str = "groups"
    proxy_user_header: str | None = None
    proxy_groups_header: str | None = None
    proxy_addresses: Annotated[list[IPvAnyNetwork], NoDecode] = [ip_network("127.0.0.1"), ip_network("::1")]

    @field_validator("proxy_addresses", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    @model_validator(mode="after")
    def _is_safe(self) -> Self:
        public = [host for host in (self.host, self.url and self.url.host) if host and not is_loopback(host)]
        if self.oidc_issuer and self.proxy_user_header:
            raise ValueError("Set TIEOUT_PORTAL_OIDC_ISSUER or TIEOUT_PORTAL_PROXY_USER_HEADER, not both.")
        if public and not self.signs_in:
            raise ValueError(f"Anyone who reached {public[0]} could read and edit every report. {_SIGN_IN}")
        if self.access and not self.signs_in:
            raise ValueError(f"TIEOUT_PORTAL_ACCESS limits nothing until people sign in. {_SIGN_IN}")
        if (public or self.oidc_issuer) and not self.url:
            raise ValueError("Set TIEOUT_PORTAL_URL to the address that people open.")
        if self.url and (self.url.path != "/" or self.url.query or self.url.username):
            raise ValueError("TIEOUT_PORTAL_URL takes no path. Give the portal a host name of its own.")
        if issuer := self.oidc_issuer:
            if issuer.scheme != "https" and not is_loopback(issuer.host or ""):
                raise ValueError("TIEOUT_PORTAL_OIDC_ISSUER must begin with https://.")
            if not self.oidc_client_id:
                raise ValueError("Set TIEOUT_PORTAL_OIDC_CLIENT_ID to the id that the provider gave.")
            if not self.access:
                raise ValueError(
                    "A provider may sign in strangers. Set TIEOUT_PORTAL_ACCESS to a file of who may read."
                )
        return self

    @property
    def signs_in(self) -> bool:
        return bool(self.oidc_issuer or self.proxy_user_header)

    @property
    def origin(self) -> str | None:
        return str(self.url).removesuffix("/") if self.url else None


def load_portal_settings(**flags: Any) -> PortalSettings:
    try:
        return PortalSettings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problems = (
            f"TIEOUT_PORTAL_{str(e['loc'][0]).upper()}: {e['msg']}." if e["loc"] else str(e["ctx"]["error"])
            for e in error.errors()
        )
        raise UsageError("\n".join(problems)) from None
