"""Links that begin a user's sign-in to an MCP server, in a browser that has no API token."""

import base64
import json
import time

from attrs import frozen

from forge_core import InputError, Runtime
from forge_mcp import Keyring
from forge_server._resources.records import home_tenant

PATH = "/api/v1/mcp-servers/oauth"
LIFETIME_SECONDS = 3600


@frozen
class Ticket:
    """What a link stands for."""

    server: str
    user: str
    asked_at: float
    return_to: str = ""


def sign_in_link(
    runtime: Runtime, public_url: str, *, server: str, user: str, asked_at: float, return_to: str = ""
) -> str:
    """The same arguments give the same link, also after a restart. `asked_at` is in seconds since 1970."""
    content = json.dumps([server, user, float(asked_at), return_to])
    payload = base64.urlsafe_b64encode(content.encode()).decode().rstrip("=")
    signature = Keyring().sign(_signed(runtime, payload))
    return f"{public_url.rstrip('/')}{PATH}/start?ticket={payload}.{signature}"


def read_ticket(runtime: Runtime, text: str) -> Ticket:
    """Raises `InputError`."""
    payload, _, signature = text.partition(".")
    if not Keyring().verifies(_signed(runtime, payload), signature):
        raise InputError("This is not a sign-in link of this server. Copy all of it, or ask for a new one.")
    ticket = Ticket(*json.loads(base64.urlsafe_b64decode(payload + "==")))
    if time.time() > ticket.asked_at + LIFETIME_SECONDS:
        raise InputError("This sign-in link has expired. Ask for a new one.")
    return ticket


def _signed(runtime: Runtime, payload: str) -> str:
    """Two tenants' servers may share a key, and each have an MCP server of one name."""
    return f"mcp-sign-in/{home_tenant(runtime)}/{payload}"
