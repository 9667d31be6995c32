"""Tools from MCP servers."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from forge_core import Runtime
from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from ._account import Account, forget_tokens
    from ._commands.catalog import known_servers
    from ._failures import SignInRequired
    from ._keyring import Keyring
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_account": ["Account", "forget_tokens"],
            "_commands.catalog": ["known_servers"],
            "_failures": ["SignInRequired"],
            "_keyring": ["Keyring"],
        },
    )

__all__ = ["Account", "Keyring", "SignInRequired", "forget_tokens", "known_servers", "sign_in"]


async def sign_in(runtime: Runtime, name: str, user: str, show_url: Callable[[str], object]) -> None:
    """Sign a user in to a server of the resources. `show_url` gets the address that they must open.

    Returns when their browser, on this machine, has come back. Raises `ForgeError` if that fails.
    """
    from . import _api  # `mcp` takes a second to import.

    await _api.sign_in(runtime, name, user, show_url)
