"""A tenant's users, with their roles, departments and projects."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from attrs import asdict, evolve

from forge_core import InputError, Runtime
from forge_core.plugin import LOCAL_USER, Table, Transaction
from forge_registry._access import Thing, User, enforce, missing
from forge_registry._errors import Conflict, Forbidden
from forge_registry._names import checked_limit, checked_name, checked_names
from forge_registry._settings import tenant_of

if TYPE_CHECKING:
    from forge_registry._registry import Registry

GivenRole = Literal["admin", "member"]
USERS = Table("registry.people", User)
"""By id alone, since the id is what tells the tenant. A removed user stays, so as not to become a guest."""
MEMBERS = Table("registry.members", User)
"""By tenant and id, for listing."""
_RESTORATIONS = Table("registry.restorations", int)


async def find_user(runtime: Runtime, id: str) -> User:
    if id == LOCAL_USER:
        return User(id=id, tenant=tenant_of(runtime.resources), role="admin")
    return await runtime.records.get(USERS, id) or User(id=id, tenant=tenant_of(runtime.resources))


class Users:
    def __init__(self, registry: "Registry") -> None:
        self._registry, self._records = registry, registry.runtime.records

    async def add(
        self,
        id: str,
        *,
        role: GivenRole = "member",
        departments: Iterable[str] = (),
        projects: Iterable[str] = (),
    ) -> User:
        """Add a user, or bring back one who was removed, with all that they owned."""
        fields = _checked(id, role, departments, projects)

        async def work(transaction: Transaction) -> User:
            user = User(id=id, tenant=await self._managed_tenant(transaction), **fields)
            before = await transaction.get(USERS, id)
            if before and before.tenant != user.tenant:
                raise Conflict(f"The id {id!r} is taken. Choose another.")
            if before and before.role != "removed":
                raise Conflict(f"There is already a user {id!r}. `forge users change` changes them.")
            if before:
                await transaction.put(_RESTORATIONS, id, (await transaction.get(_RESTORATIONS, id) or 0) + 1)
            return await self._store(transaction, "add", user)

        return await self._records.change(work)

    async def change(
        self,
        id: str,
        *,
        role: GivenRole | None = None,
        departments: Iterable[str] | None = None,
        projects: Iterable[str] | None = None,
    ) -> User:
        """Replace what is given. Giving what the user already has stores nothing."""
        fields = _checked(id, role, departments, projects)

        async def work(transaction: Transaction) -> User:
            before = await self._member(transaction, id)
            after = evolve(before, **fields)
            return before if after == before else await self._store(transaction, "change", after)

        return await self._records.change(work)

    async def admit(
        self,
        id: str,
        *,
        role: GivenRole | None = None,
        departments: Iterable[str] | None = None,
        projects: Iterable[str] | None = None,
    ) -> User:
        """Add or change a user as their sign-in describes them. One who was removed stays out."""
        fields = _checked(id, role, departments, projects)

        async def work(transaction: Transaction) -> User:
            tenant, before = await self._managed_tenant(transaction), await transaction.get(USERS, id)
            if before and (before.role == "removed" or before.tenant != tenant):
                raise Forbidden(f"The user {id!r} has no access here. Ask an admin.")
            after = evolve(before or User(id=id, tenant=tenant, role="member"), **fields)
            return after if after == before else await self._store(transaction, "admit", after)

        return await self._records.change(work)

    async def remove(self, id: str) -> None:
        """They can then use nothing, not even what they own. Nothing of theirs is deleted."""
        _checked(id)

        async def work(transaction: Transaction) -> None:
            before = await self._member(transaction, id)
            await self._store(transaction, "remove", User(id=id, tenant=before.tenant, role="removed"))

        await self._records.change(work)

    async def get(self, id: str) -> User:
        asker = await self._registry.me()
        user = await find_user(self._registry.runtime, checked_name("user", id))
        if user.role not in ("admin", "member"):
            raise missing(asker, "user", id)
        enforce(asker, "read", Thing("user", user.tenant, id))
        return user

    async def times_restored(self) -> int:
        """How often this user was added back. A credential that was given at a lower count must not work."""
        return await self._records.get(_RESTORATIONS, self._registry.user) or 0

    async def list(self, *, after: str = "", limit: int = 50) -> list[User]:
        """The tenant's users, by id. For admins."""
        asker = await self._registry.me()
        enforce(asker, "read", Thing("user", asker.tenant))
        prefix = f"{asker.tenant}/"
        page = await self._records.list(MEMBERS, prefix, after=prefix + after, limit=checked_limit(limit))
        return [*page.values()]

    async def _managed_tenant(self, transaction: Transaction) -> str:
        """Read in the transaction, so that an admin who is being removed cannot restore themselves."""
        asker = await transaction.get(USERS, self._registry.user) or await self._registry.me()
        enforce(asker, "change", Thing("user", asker.tenant))
        return asker.tenant

    async def _member(self, transaction: Transaction, id: str) -> User:
        tenant = await self._managed_tenant(transaction)
        if user := await transaction.get(MEMBERS, f"{tenant}/{id}"):
            return user
        raise missing(await self._registry.me(), "user", id)

    async def _store(self, transaction: Transaction, action: str, user: User) -> User:
        stays = user.role != "removed"
        await transaction.put(USERS, user.id, user)
        await transaction.put(MEMBERS, f"{user.tenant}/{user.id}", user if stays else None)
        rights = asdict(user, filter=lambda field, _: stays and field.name not in ("id", "tenant"))
        await self._registry.record(transaction, action, "user", user.id, **rights)
        return user


def _checked(
    id: str,
    role: str | None = None,
    departments: Iterable[str] | None = None,
    projects: Iterable[str] | None = None,
) -> dict[str, Any]:
    """The fields that were given."""
    if checked_name("user", id) == LOCAL_USER:
        raise InputError(f"{LOCAL_USER!r} is the operator, who is always an admin. Name another user.")
    if role not in (None, "admin", "member"):
        raise InputError(f"There is no role {role!r}. Choose 'admin' or 'member'.")
    fields = {
        "role": role,
        "departments": None if departments is None else checked_names("department", departments),
        "projects": None if projects is None else checked_names("project", projects),
    }
    return {key: value for key, value in fields.items() if value is not None}
