"""How other plugins put files in a sandbox."""

from collections.abc import Awaitable, Callable, Container, Iterable, Mapping, Sequence

from attrs import field, frozen

from forge_core.plugin import Context, hookspec


@frozen
class Placement:
    """Files that a sandbox must have. They are written once for each `key`, so change it when they change."""

    key: str
    load: Callable[[], Awaitable[Mapping[str, bytes]]]
    """By path from the workspace's root, such as `.forge/PLUGIN/notes.md`. Raises `ForgeError`."""
    executable: Container[str] = field(default=(), kw_only=True)
    """Looked at after `load`."""


@hookspec
def forge_workspace_files() -> Sequence[Callable[[Context], Iterable[Placement]]] | None:
    """Quick functions that say, from the log, what a thread's sandbox must have. Called before each use."""
