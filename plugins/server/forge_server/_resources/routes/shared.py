"""What the routes of every kind of resource share."""

from typing import Annotated, Generic, TypeAlias, TypeVar

from attrs import frozen
from litestar.params import QueryParameter

from forge_server._resources.live import Entry
from forge_server._resources.manifests import Manifest

M = TypeVar("M", bound=Manifest)

Force: TypeAlias = Annotated[bool, QueryParameter(description="Even if a saved agent still uses it.")]


@frozen(kw_only=True)
class Setting(Generic[M]):
    name: str
    manifest: M
    read_only: bool
    """It is in forge.toml."""
    problem: str | None
    """Why it is not in use."""


@frozen
class Deleted:
    pass


def setting(entry: Entry[M]) -> Setting[M]:
    return Setting(
        name=entry.name, manifest=entry.manifest, read_only=not entry.stored, problem=entry.problem
    )
