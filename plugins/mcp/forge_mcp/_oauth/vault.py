"""The SDK's OAuth store, encrypted, in the values of the runtime's store."""

import json
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from mcp.client.oauth import StoreKey

from forge_core import ConfigError, Runtime

from .._keyring import OTHER_KEY, Keyring

PREFIX = "mcp/oauth/"
_PAGE = 100
_SECRET_FIELDS = ("access_token", "refresh_token", "id_token", "client_secret")
_MIN_SECRET_LENGTH = 8  # Redacting a shorter one would damage text.


class Vault:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._keyring = Keyring()
        self._hidden: set[str] = set()

    async def get(self, key: StoreKey, /) -> str | None:
        store, name = await self._runtime.store(), f"{PREFIX}{key}"
        sealed = await store.get_value(name)
        value = self._open(name, sealed)
        if sealed and value and (rotated := self._keyring.rotated(sealed)):
            await store.swap_values({name: (sealed, rotated)})
        return value

    async def compare_and_set(
        self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        store, name = await self._runtime.store(), f"{PREFIX}{key}"
        sealed = await store.get_value(name)
        if self._open(name, sealed) != expected:
            return False
        if value is not None:
            self._hide_secrets(value)
        new = None if value is None else self._keyring.seal(name, value, ttl)
        return await store.swap_values({name: (sealed, new)})

    async def forget(self, account: str, whose: Callable[[str], Awaitable[bool]]) -> None:
        """Delete what these users have for an account. Keys are digests, so each value must be opened."""
        store, after = await self._runtime.store(), ""
        while page := await store.list_values(PREFIX, after=after, limit=_PAGE):
            for name, sealed in page:
                context = json.loads(self._keyring.open(name, sealed) or "{}").get("context", {})
                if context.get("account") == account and await whose(context["user_id"]):
                    await store.swap_values({name: (sealed, None)})
            after = page[-1][0]

    def _open(self, name: str, sealed: str | None) -> str | None:
        value = None if sealed is None else self._keyring.open(name, sealed)
        if value is not None:
            self._hide_secrets(value)
        elif sealed and not self._keyring.fits(sealed):  # To count it as absent would be to overwrite it.
            raise ConfigError(f"the stored sign-in was encrypted with another key. {OTHER_KEY}")
        return value

    def _hide_secrets(self, value: str) -> None:
        for secret in set(_secrets_in(json.loads(value))) - self._hidden:
            self._hidden.add(secret)
            self._runtime.hide(secret)


def _secrets_in(data: Any) -> Iterator[str]:
    for name, value in data.items() if isinstance(data, dict) else ():
        if name in _SECRET_FIELDS and isinstance(value, str) and len(value) >= _MIN_SECRET_LENGTH:
            yield value
        yield from _secrets_in(value)
