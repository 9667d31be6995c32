"""Whom a route acts for."""

from types import MappingProxyType
from typing import Any, TypeAlias

from litestar import Request
from litestar.di import NamedDependency, Provide
from litestar.params import SkipValidation

from forge_registry import Registry

Caller: TypeAlias = NamedDependency[SkipValidation[Registry]]
"""`registry: Caller` gives a route the registry as the signed-in user sees it, and so the runtime too."""

PUBLIC = MappingProxyType({"public": True})
"""`opt=PUBLIC` opens a route to anyone. It then has no `Caller`."""
LINKABLE = MappingProxyType({"linkable": True})
"""`opt=LINKABLE` lets a link on another site open a route. Its GET must change nothing."""


async def _registry(request: Request[Registry, Any, Any]) -> Registry:
    return request.user


DEPENDENCIES = {"registry": Provide(_registry)}
