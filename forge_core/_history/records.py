"""Plugins' data that belongs to no session, as typed records on any store."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from attrs import frozen
from cattrs import ForbiddenExtraKeysError
from cattrs.preconf.json import make_converter

from forge_core._errors import InputError, StoreError
from forge_core._history.codec import stored
from forge_core._history.store import Store

T = TypeVar("T")
R = TypeVar("R")
MAX_KEY_LENGTH = 600
_ATTEMPTS = 200
_PAGE = 500
_strict = make_converter(forbid_extra_keys=True, detailed_validation=False)


@frozen
class Table(Generic[T]):
    """Records of one type, in the order of their keys. Begin `name` with your plugin's.

    As with events, fields that equal their default are not stored: add fields, but change none.
    """

    name: str
    type: type[T]

    def _key(self, key: str) -> str:
        if not key.isprintable() or len(key) > MAX_KEY_LENGTH:
            raise InputError(f"A name must be at most {MAX_KEY_LENGTH} printable characters on one line.")
        return f"{self.name}/{key}"

    def _load(self, text: str) -> T:
        return stored.structure(json.loads(text), self.type)

    def _check_replaceable(self, text: str) -> None:
        """During a rolling upgrade, an older process would drop the fields that a newer one added."""
        try:
            _strict.structure(json.loads(text), self.type)
        except ForbiddenExtraKeysError as error:
            fields = ", ".join(sorted(error.extra_fields))
            raise StoreError(
                f"A record of {self.name} is from a newer release, which added {fields}. "
                "Upgrade to change it."
            ) from None
        except (KeyError, TypeError, ValueError):  # A damaged record can be replaced.
            return


class Transaction:
    """Reads that must still hold when its writes are stored."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changes: dict[str, tuple[str | None, str | None]] = {}

    async def get(self, table: Table[T], key: str) -> T | None:
        _, text = await self._read(table._key(key))
        return None if text is None else table._load(text)

    async def put(self, table: Table[T], key: str, record: T | None) -> None:
        """None deletes."""
        before, _ = await self._read(table._key(key))
        if before is not None and record is not None:
            table._check_replaceable(before)
        text = None if record is None else json.dumps(stored.unstructure(record, table.type))
        self._changes[table._key(key)] = before, text

    async def _read(self, key: str) -> tuple[str | None, str | None]:
        if key not in self._changes:
            text = await self._store.get_value(key)
            self._changes.setdefault(key, (text, text))
        return self._changes[key]


class Records:
    """`Runtime.records`: the records of every `Table`."""

    def __init__(self, store: Callable[[], Awaitable[Store]]) -> None:
        self._store = store

    async def get(self, table: Table[T], key: str) -> T | None:
        return await Transaction(await self._store()).get(table, key)

    async def list(
        self, table: Table[T], prefix: str = "", *, after: str = "", limit: int | None = None
    ) -> dict[str, T]:
        """By key: those whose key begins with `prefix` and comes after `after`."""
        store, found = await self._store(), dict[str, T]()
        while wanted := _PAGE if limit is None else min(_PAGE, limit - len(found)):
            page = await store.list_values(
                table._key(prefix), after=after and table._key(after), limit=wanted
            )
            for key, text in page:
                after = key.removeprefix(f"{table.name}/")
                found[after] = table._load(text)
            if len(page) < wanted:
                break
        return found

    async def put(self, table: Table[Any], key: str, record: object | None) -> None:
        """Replace a record, whatever it was. None deletes."""
        await self.change(lambda transaction: transaction.put(table, key, record))

    async def change(self, work: Callable[[Transaction], Awaitable[R]]) -> R:
        """Store all that `work` puts, or none. It runs again if another writer changed what it read."""
        store = await self._store()
        for _ in range(_ATTEMPTS):
            transaction = Transaction(store)
            result = await work(transaction)
            if await store.swap_values(transaction._changes):
                return result
        raise StoreError("Too many others are changing the same record. Nothing was stored: try again.")
