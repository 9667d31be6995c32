"""Every error as `{"error": {"message": ...}}`, with the status that its kind has."""

import json
import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.response.base import ASGIResponse

from forge_core import ConfigError, ForgeError, InputError, Runtime, SessionBusy, SessionNotFound, StoreError
from forge_core.plugin import SandboxError, SandboxGone
from forge_registry import Conflict, Forbidden, NotFound
from forge_server._http.host_paths import without_host_paths
from forge_workspace import SandboxNotFound

logger = logging.getLogger("forge")

_STATUSES: dict[type[Exception], int] = {
    NotFound: 404,
    SessionNotFound: 404,
    SandboxNotFound: 404,
    Forbidden: 403,
    Conflict: 409,
    SessionBusy: 409,
    InputError: 400,
    ConfigError: 422,
    SandboxGone: 410,
    StoreError: 503,
    ForgeError: 424,  # A provider, an MCP server or a sandbox failed. Clients would repeat a 5xx.
}
_SANDBOX_STATUSES = {"no_file": 404, "bad_path": 400, "too_large": 413, "too_many": 422}
_RENAMED_IN_PYTHON_3_13 = {413: "content_too_large", 414: "uri_too_long", 422: "unprocessable_content"}


class Refusal(ForgeError):
    """Answers a request with this status. Forge's other errors each have their own."""

    def __init__(self, status: int, message: str, *, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, dict(headers or {})


def error_reply(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    status, message = explain_error(request, error)
    headers = error.headers if isinstance(error, Refusal | HTTPException) else None
    return Response(error_body(status, message), status_code=status, headers=headers)


def bare_error_reply(refusal: Refusal) -> ASGIResponse:
    """For what stands in front of the routes."""
    body = json.dumps(error_body(refusal.status, str(refusal)))
    return ASGIResponse(body=body, status_code=refusal.status, headers=refusal.headers)


def explain_error(request: Request[Any, Any, Any], error: Exception) -> tuple[int, str]:
    """Its status, and a message that is fit to show. One that nobody expected is logged."""
    status, message = _explained(request, error)
    return status, fit_to_show(request.app.state.runtime, message)


def error_body(status: int, message: str) -> dict[str, Any]:
    type = _RENAMED_IN_PYTHON_3_13.get(status) or HTTPStatus(status).name.lower()
    return {"error": {"message": message, "type": type}}


def fit_to_show(runtime: Runtime, message: str) -> str:
    """With no secret, and without any path of this machine."""
    resources = runtime.resources
    return without_host_paths(resources.secrets.clean(message), resources.directory)


def _explained(request: Request[Any, Any, Any], error: Exception) -> tuple[int, str]:
    match error:
        case Refusal():
            return error.status, str(error)
        case StoreError():
            logger.error(str(error))
            return 503, "The server's database cannot be used just now. Its log says why. Try again later."
        case SessionNotFound() if not isinstance(error, NotFound):  # The runtime offers ids of others.
            return 404, "The session was deleted."
        case SandboxError(reason=str(reason)):
            return _SANDBOX_STATUSES[reason], str(error)
        case ForgeError():
            return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES), str(error)
        case HTTPException(status_code=413):
            limit = request.route_handler.resolve_request_max_body_size()
            return 413, f"The body is larger than {limit:,} bytes. Send less."
        case HTTPException(detail="client disconnected prematurely"):  # Litestar blames the server.
            return 400, "The connection closed before the body ended."
        case HTTPException(status_code=404):
            return 404, "There is no such route. /api/v1/openapi.json lists them."
        case HTTPException(status_code=status) if status < 500:
            extra = error.extra if isinstance(error.extra, list) else []
            problems = [f"{problem.get('key')}: {problem.get('message')}" for problem in extra]
            return status, "\n".join(problems) or error.detail
    logger.error("%s %r failed", request.method, request.url.path, exc_info=error)
    return 500, "The server failed. Its log says why."
