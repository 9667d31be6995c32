"""The registry, as one user sees it."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from forge_core import Runtime
from forge_core.plugin import LOCAL_USER, Transaction
from forge_registry._access import Action, Kind, Thing, User, enforce
from forge_registry._audit import Audit, append
from forge_registry._names import checked_name
from forge_registry._sessions import Sessions
from forge_registry._settings import tenant_of
from forge_registry._users import Users, find_user

if TYPE_CHECKING:
    from forge_registry._agents.service import Agents
    from forge_registry._prompts.service import Prompts
    from forge_registry._skills.service import Skills


class Registry:
    """Acts on a user's behalf. It trusts that `user` is who they are, and reads their rights on each call."""

    def __init__(self, runtime: Runtime, user: str = LOCAL_USER) -> None:
        self.runtime = runtime
        self.user = checked_name("user", user)

    async def me(self) -> User:
        """The user, with the rights that they have now."""
        return await find_user(self.runtime, self.user)

    async def require(self, action: Action, kind: Kind, name: str = "", *, owner: str = "") -> None:
        """Raise `NotFound` or `Forbidden` unless the user may. For what other plugins keep."""
        asker = await self.me()
        tenant = tenant_of(self.runtime.resources) if kind == "resource" else asker.tenant
        enforce(asker, action, Thing(kind, tenant, name, owner))

    async def record(
        self, transaction: Transaction, action: str, kind: str, name: str, /, **details: Any
    ) -> None:
        """Add to the audit trail, if the transaction is stored. `details` are JSON, and admins read them."""
        await append(self.runtime, transaction, await self.me(), action, kind, name, details)

    @cached_property
    def users(self) -> Users:
        return Users(self)

    @cached_property
    def audit(self) -> Audit:
        return Audit(self)

    @cached_property
    def sessions(self) -> Sessions:
        return Sessions(self)

    @cached_property
    def skills(self) -> "Skills":
        from forge_registry._skills.service import Skills

        return Skills(self)

    @cached_property
    def agents(self) -> "Agents":
        from forge_registry._agents.service import Agents

        return Agents(self)

    @cached_property
    def prompts(self) -> "Prompts":
        from forge_registry._prompts.service import Prompts

        return Prompts(self)
