"""API tokens, and the tokens that signed-in browsers keep in a cookie. Only their hashes are stored."""

import hashlib
import re
import secrets
import time
from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from forge_core import InputError, Runtime
from forge_core.plugin import LOCAL_USER, Table, Transaction
from forge_registry import Forbidden, NotFound, Registry

PREFIX = "forge_"
MAX_HELD = 100
"""Of each kind, for each user."""
MAX_DAYS = 3650
DAY = 86_400
_ID = "[0-9a-f]{16}"
_SECRET = re.compile(rf"{PREFIX}({_ID})_[0-9a-f]{{64}}")
_JUST_REVOKED = "The token has just been revoked. Get a new one."

Kind = Literal["api", "browser"]


@frozen
class Token:
    id: str
    user: str
    kind: Kind
    name: str
    created_at: float
    expires_at: float | None = None
    made_from: str | None = None
    """The id of the API token that signed this browser in. Revoking that one revokes this."""

    @property
    def expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= time.time()


@frozen
class _Lock:
    token: Token
    digest: str
    era: int = 0
    """A user begins a new one by being added back, which leaves their earlier tokens behind."""


@frozen
class _Held:
    tokens: tuple[Token, ...] = ()
    era: int = 0


_LOCKS = Table("server.tokens", _Lock)
"""By the token's id."""
_HELD = Table("server.tokens_held", _Held)
"""By tenant and user."""


async def find_token(runtime: Runtime, secret: str) -> Token | None:
    """Read on each request, so that a revocation holds at once, on every server."""
    match = _SECRET.fullmatch(secret)
    lock = await runtime.records.get(_LOCKS, match[1]) if match else None
    if not (lock and secrets.compare_digest(lock.digest, _digest(secret))) or lock.token.expired:
        return None
    return lock.token if lock.era == await _era(runtime, lock.token.user) else None


class Tokens:
    """Users make their own. Admins see and revoke their tenant's, but only the operator makes another's."""

    def __init__(self, registry: Registry) -> None:
        self._registry, self._records = registry, registry.runtime.records

    async def create(
        self,
        user: str,
        *,
        name: str = "",
        expires_at: float | None = None,
        kind: Kind = "api",
        made_from: str | None = None,
    ) -> tuple[Token, str]:
        """The token and its secret, which cannot be had again."""
        if len(name) > 200 or not name.isprintable():
            raise InputError("A token's name must be at most 200 printable characters on one line.")
        holder, era = await self._holder(user), await _era(self._registry.runtime, user)
        token = Token(secrets.token_hex(8), user, kind, name, time.time(), expires_at, made_from)
        secret = f"{PREFIX}{token.id}_{secrets.token_hex(32)}"

        async def work(transaction: Transaction) -> None:
            if made_from and not await transaction.get(_LOCKS, made_from):
                raise NotFound(_JUST_REVOKED)
            held = await transaction.get(_HELD, holder) or _Held()
            dropped = _making_room(held.tokens, token) if held.era == era else held.tokens
            kept = [old for old in held.tokens if old not in dropped]
            for old in dropped:
                await transaction.put(_LOCKS, old.id, None)
            await transaction.put(_LOCKS, token.id, _Lock(token, _digest(secret), era))
            await transaction.put(_HELD, holder, _Held((*kept, token), era))
            await self._record(transaction, "create", token)

        await self._records.change(work)
        return token, secret

    async def list(self, user: str | None) -> Sequence[Token]:
        """Those that still work: a user's, or with None the whole tenant's."""
        if user != self._registry.user:
            await self._registry.require("change", "user", user or "")
        prefix = f"{(await self._registry.me()).tenant}/"
        if user is None:
            holders = [*(await self._records.list(_HELD, prefix)).values()]
        else:
            holders = [await self._records.get(_HELD, prefix + user) or _Held()]
        return [
            token
            for held in holders
            if held.tokens and held.era == await _era(self._registry.runtime, held.tokens[0].user)
            for token in held.tokens
            if not token.expired
        ]

    async def latest_expiry(self, token: Token) -> float | None:
        """For a token that this one makes. A browser that signed in with a token has that token's."""
        if token.kind == "api":
            return token.expires_at
        source = await self._records.get(_LOCKS, token.made_from) if token.made_from else None
        if token.made_from and not source:
            raise NotFound(_JUST_REVOKED)
        return source.token.expires_at if source else None

    async def revoke(self, id: str) -> Token:
        asker = await self._registry.me()
        if not re.fullmatch(_ID, id):  # It is not repeated, since it may be a secret.
            raise NotFound(f"That is not a token's id. Give the 16 characters that follow {PREFIX!r}.")

        async def work(transaction: Transaction) -> Token:
            lock = await transaction.get(_LOCKS, id)
            holder = f"{asker.tenant}/{lock.token.user if lock else ''}"
            held = await transaction.get(_HELD, holder)
            if not (lock and held and (lock.token.user == asker.id or asker.role == "admin")):
                raise NotFound(f"There is no token {id!r}.")
            ended = [lock.token, *(token for token in held.tokens if token.made_from == id)]
            for token in ended:
                await transaction.put(_LOCKS, token.id, None)
                await self._record(transaction, "revoke", token)
            kept = tuple(token for token in held.tokens if token not in ended)
            await transaction.put(_HELD, holder, _Held(kept, held.era))
            return lock.token

        return await self._records.change(work)

    async def _holder(self, user: str) -> str:
        if user == LOCAL_USER:
            raise InputError(
                f"{LOCAL_USER!r} is the operator, who can read everything and so has no token. "
                "Name another user: `forge users add NAME --role admin` adds one."
            )
        if self._registry.user not in (user, LOCAL_USER):  # Or an admin could read anyone's sessions.
            raise Forbidden("Only the operator makes tokens for others, with `forge tokens create`.")
        try:
            return f"{(await self._registry.users.get(user)).tenant}/{user}"
        except NotFound as error:
            raise NotFound(f"{error} `forge users add` adds one.") from None

    async def _record(self, transaction: Transaction, action: str, token: Token) -> None:
        details = {"user": token.user, "kind": token.kind, "name": token.name, "expires_at": token.expires_at}
        await self._registry.record(transaction, action, "token", token.id, **details)


def expiry_after(days: float | None) -> float | None:
    if days is not None and not 0 < days <= MAX_DAYS:
        raise InputError(f"A token lasts more than 0 and at most {MAX_DAYS:,} days. Give none for no end.")
    return None if days is None else time.time() + days * DAY


async def _era(runtime: Runtime, user: str) -> int:
    return await Registry(runtime, user).users.times_restored()


def _making_room(held: Sequence[Token], new: Token) -> list[Token]:
    """What to drop: the expired, and the oldest browser's if there are too many."""
    expired = [token for token in held if token.expired]
    alike = [token for token in held if token.kind == new.kind and token not in expired]
    if len(alike) < MAX_HELD:
        return expired
    if new.kind == "api":
        raise InputError(f"The user {new.user!r} has {MAX_HELD} tokens, which is the most. Revoke one.")
    return [*expired, alike[0]]


def _digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()
