"""What `forge doctor` says about each server, and about the key to stored secrets."""

import os
from functools import partial

from forge_cli import Check, CheckWarning
from forge_core import Runtime

from .._settings import SERVERS

_NO_LIMIT = float("inf")  # A server's own startup_timeout applies, and its error says more.


def server_checks(runtime: Runtime) -> list[Check]:
    return [
        Check(f"MCP server {name}", partial(_examine, runtime, name), timeout=_NO_LIMIT)
        for name in runtime.resources.names(SERVERS)
    ]


def key_checks() -> list[Check]:
    """Only for a database that several machines can share."""
    is_shared = not (os.environ.get("FORGE_DATABASE_URL") or "sqlite:").startswith("sqlite:")
    return [Check("secret key", _examine_key)] if is_shared else []


async def _examine_key() -> str:
    from .._keyring import VARIABLE, Keyring

    Keyring().check()
    if not os.environ.get(VARIABLE, "").strip():
        raise CheckWarning(
            f"{VARIABLE} is not set, so other machines cannot open the secrets that this one stores. "
            "Give all of them the text of this data folder's secret.key, or else `openssl rand -hex 32`."
        )
    return VARIABLE


async def _examine(runtime: Runtime, name: str) -> str:
    from .._api import list_tools
    from .._failures import SignInRequired
    from .._resources import RESOURCE_TOOLS

    try:
        tools = await list_tools(runtime, name)
    except SignInRequired as error:
        raise CheckWarning(str(error)) from error
    if not tools:
        raise CheckWarning("It answers, but lists no tools. Check its arguments and its credentials.")
    found = f"lists {len(tools)} tool{'s' * (len(tools) != 1)}"
    added_by_forge = {definition.name for definition, _ in RESOURCE_TOOLS}
    if {tool.effect for tool in tools if tool.name not in added_by_forge} == {"destructive"}:
        raise CheckWarning(
            f"It {found}, but its own are all unannotated or destructive, so each call "
            f"needs approval. Say which only read in [{SERVERS.name}.{name}.effects]."
        )
    return f"{found}, {sum(tool.effect == 'read-only' for tool in tools)} read-only"
