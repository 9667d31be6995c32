"""Finding all that is sealed in a store, whichever plugin put it there, and sealing it anew."""

from collections.abc import AsyncIterator

from attrs import define, field

from forge_core.plugin import Store

from ._keyring import SEALED, Keyring

_PAGE = 100


@define
class Survey:
    """Counts of sealed secrets, by the key that opens them."""

    current: int = 0
    older: int = 0
    unreadable: list[str] = field(factory=list)
    """The names of the values that hold them."""


async def survey(store: Store, keyring: Keyring) -> Survey:
    found = Survey()
    async for name, value in _values(store):
        for sealed in SEALED.findall(value):
            if not keyring.fits(sealed):
                found.unreadable.append(name)
            elif keyring.rotated(sealed):
                found.older += 1
            else:
                found.current += 1
    return found


async def reseal(store: Store, keyring: Keyring) -> None:
    """A value that someone changes meanwhile is left to them, so survey afterwards."""
    async for name, value in _values(store):
        if (resealed := SEALED.sub(lambda sealed: keyring.rotated(sealed[0]) or sealed[0], value)) != value:
            await store.swap_values({name: (value, resealed)})


async def forget_unreadable(store: Store, keyring: Keyring, prefix: str) -> int:
    forgotten = 0
    async for name, value in _values(store, prefix):
        if not keyring.fits(value):
            forgotten += await store.swap_values({name: (value, None)})
    return forgotten


async def _values(store: Store, prefix: str = "") -> AsyncIterator[tuple[str, str]]:
    after = ""
    while page := await store.list_values(prefix, after=after, limit=_PAGE):
        for named in page:
            yield named
        after = page[-1][0]
