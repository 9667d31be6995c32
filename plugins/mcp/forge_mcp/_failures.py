"""What can go wrong with a server, and how to say it."""

import shlex
from typing import TypeVar

import httpx2
from mcp import MCPError
from mcp.client.oauth import OAuthError
from mcp.shared.exceptions import ConnectionClosedError
from pydantic import ValidationError

from forge_core import ForgeError, ToolError
from forge_core.plugin import LOCAL_USER, describe_error

from ._text import clause, without_url_keys

E = TypeVar("E", bound=BaseException)


class SignInRequired(ToolError):
    """The server did nothing, because the user has to sign in first."""

    def __init__(self, server: str, user: str, *, more_access: bool) -> None:
        why = " again, with more access" if more_access else ""
        super().__init__(
            f"MCP server {server!r} needs you to sign in{why}. Run {login_command(server, user)}."
        )
        self.server = server


class HttpFailure(httpx2.RequestError):
    """The SDK hands this to the one request that failed, as the cause of a `ConnectionClosedError`."""


class NotAccepted(HttpFailure):
    """The server did not take the request, so nothing ran."""


def login_command(server: str, user: str) -> str:
    whose = [] if user == LOCAL_USER else ["--user", user]
    return f"`{shlex.join(['forge', 'mcp', 'login', server, *whose])}`"


def find(kind: type[E], error: BaseException | None) -> E | None:
    """The first error of a kind in an error, its groups and its causes."""
    if error is None or isinstance(error, kind):
        return error
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else [error.__cause__]
    return next((found for each in inner if (found := find(kind, each))), None)


def cause_of(error: BaseException) -> str:
    """A clause on one line."""
    match error:
        case BaseExceptionGroup():
            text = "; ".join(dict.fromkeys(map(cause_of, error.exceptions)))
        case ConnectionClosedError(__cause__=HttpFailure() as cause) | (HttpFailure() as cause):
            text = str(cause)
        case ConnectionClosedError():
            text = "it closed the connection"
        case httpx2.HTTPStatusError(response=response) if response.has_redirect_location:
            text = f"it redirects to {response.headers['location']}"
        case MCPError():
            text = error.message
        case OAuthError():  # After its first sentence, the SDK gives advice about its own arguments.
            text = str(find(ForgeError, error) or str(error).partition(". ")[0])
        case ValidationError():
            first = error.errors()[0]
            text = f"its answer is not valid MCP ({'.'.join(map(str, first['loc']))}: {first['msg']})"
        case _:
            text = describe_error(error)
    return without_url_keys(clause(text))
