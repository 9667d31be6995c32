"""What is stored of the API's resources. Commands load this to see if there are any, so it is light."""

import logging
from typing import Any

from attrs import frozen

from forge_core import Runtime
from forge_core.plugin import Section, Table

_TENANT = Section("resources", "tenant", str)


@frozen(kw_only=True)
class Stored:
    id: str
    manifest: dict[str, Any]
    """Redacted."""
    sealed: str = ""
    """The whole manifest, encrypted, if it has a secret."""
    author: str
    created: float
    updated: float


RESOURCES = Table("server.resources", Stored)
"""By tenant, section and name. Servers of two tenants may share a database, but not their resources."""
DELETED = Table("server.resources_deleted", float)
"""By the same keys: when one was deleted that had replaced an entry of a catalog."""
REVISIONS = Table("server.resource_revisions", str)
"""By tenant. Every change replaces it, so one read tells whether anything has changed."""


def home_tenant(runtime: Runtime) -> str:
    """Read without the registry, so that a command still runs if that plugin is broken."""
    return runtime.resources.get(_TENANT) or "default"


async def load_if_any(runtime: Runtime) -> None:
    if await runtime.records.get(REVISIONS, home_tenant(runtime)):
        from forge_server._resources.live import live_resources

        if problem := await (await live_resources(runtime)).try_refresh():
            logging.getLogger("forge").warning(problem)
