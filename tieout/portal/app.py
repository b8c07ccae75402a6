"""Puts the portal together, and serves it."""

import logging
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.sessions import SessionMiddleware

from jobs.store.database import Database
from schemas.errors import ServiceError, TieoutError, UsageError
from tieout.charts import warm_up
from tieout.portal import api
from tieout.portal.access import load_grants
from tieout.portal.guard import HEALTH, Guard
from tieout.portal.pages import editing, finding, operations, reports, tracing, versions
from tieout.portal.problems import Problem
from tieout.portal.settings import PortalSettings
from tieout.portal.signin import SESSION_SECONDS, SignIn
from tieout.portal.visit import link, render
from tieout.portal.words import language_of_request, words

_log = logging.getLogger(__name__)


def build_app(database: Database, settings: PortalSettings) -> FastAPI:
    # FastAPI's own pages load their scripts from outside, and ask nobody to sign in.
    app = FastAPI(title="Tieout", version="1", description=api.__doc__ or "", openapi_url=None)
    sign_in = SignIn(settings, load_grants(settings.access))
    app.state.database, app.state.settings, app.state.sign_in = database, settings, sign_in
    for module in (finding, reports, tracing, versions, editing, operations):
        app.include_router(module.router, include_in_schema=False)
    app.include_router(api.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))

    @app.get(HEALTH, include_in_schema=False)
    def health() -> Response:
        with database.reading() as connection:
            connection.exec_driver_sql("SELECT 1")
        return PlainTextResponse("ok")

    if settings.oidc_issuer:
        app.include_router(sign_in.oidc_routes())
        app.add_middleware(
            SessionMiddleware,
            secret_key=settings.secret.get_secret_value() if settings.secret else secrets.token_urlsafe(32),
            session_cookie="tieout_session",
            max_age=SESSION_SECONDS,
            https_only=str(settings.url).startswith("https:"),
        )
    app.add_middleware(Guard, settings=settings)
    for kind in (Problem, TieoutError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    problem, path = _problem(error), request.scope["path"]
    message = words(language_of_request(request))["problems"][problem.kind].format(**problem.details)
    if path.startswith("/api/"):
        challenge = {"WWW-Authenticate": "Bearer"} if problem.status == 401 else None
        return JSONResponse({"error": problem.kind, "message": message}, problem.status, challenge)
    at_door = problem.status == 401 and request.app.state.settings.oidc_issuer
    if at_door and request.method == "GET" and not path.startswith("/auth/"):
        then = link(path[1:]) + (f"?{query}" if (query := request.scope["query_string"].decode()) else "")
        return RedirectResponse(link("auth", "login", then=then), 303)
    return render(request, "problem.html", problem.status, visit=None, problem=problem, message=message)


def _problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case ServiceError():
            # Its message names the store's address, which is for the operator alone.
            _log.error("%s", error)
            return Problem(503, "store_failed")
        case RequestValidationError():
            wrong = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
            return Problem(400, "bad_request", why=wrong)
        case HTTPException(status_code=404):
            return Problem(404, "not_found")
        case HTTPException():
            return Problem(error.status_code, "bad_request", why=error.detail)
    return Problem(400, "bad_request", why=error)


def serve(database: Database, settings: PortalSettings, announce: Callable[[str], None]) -> None:
    app, host = build_app(database, settings), settings.host.strip("[]")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, settings.port), family=family)
    except OSError as error:
        raise UsageError(
            f"Cannot listen on {host} port {settings.port}: {error.strerror}. Choose another with --port."
        ) from None
    # Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    warm_up()
    announce(settings.origin or f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
    # The proxy is known by its own address, so no header may replace that.
    config = uvicorn.Config(app, log_level="warning", proxy_headers=False, server_header=False, ws="none")
    uvicorn.Server(config).run([listener])
