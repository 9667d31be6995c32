"""What a sandbox backend implements."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Generic, Literal, Protocol, TypeVar

from attrs import field, frozen

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

S = TypeVar("S")
Stream = Literal["stdout", "stderr"]


@frozen(kw_only=True)
class SandboxOptions:
    """What a template asks of a backend."""

    network: bool = False
    variables: Mapping[str, str] = field(factory=dict)
    memory_mb: int = 2048
    file_mb: int = 512
    """The largest file that a command can write."""
    image: str | None = None
    """The backend's own starting point, such as an E2B template. A backend that has none refuses it."""
    temporary: bool = False
    """No record of it will outlive this process, so neither may the sandbox."""


class Process(Protocol):
    """A running command. A reader that falls behind slows it, or loses output; memory never grows."""

    async def read(self) -> tuple[Stream, bytes] | None:
        """More output; or None once the command has exited, even if a child of it keeps the pipes open."""

    async def write(self, data: bytes) -> None:
        """To its standard input. Does nothing once it has exited."""

    async def wait(self) -> int:
        """Its exit status, after `read` has given None. A signal gives 128 plus its number."""


class Sandbox(Protocol):
    """Failures are `SandboxError`s. A path is relative to `root`; one that leads outside it is refused.

    A refused `read` or `write` has the `reason` "no_file", "too_large" or "bad_path".
    """

    @property
    def root(self) -> str:
        """The workspace's absolute path, as commands see it. They start there."""

    def spawn(self, command: Sequence[str], *, stdin: bool = False) -> AbstractAsyncContextManager[Process]:
        """Start a program; `bash` and `python3` are there. Leaving the block kills it and its children."""

    async def read(self, path: str, *, limit: int) -> bytes:
        """A regular file of at most `limit` bytes."""

    async def write(self, path: str, content: bytes, *, executable: bool = False) -> None:
        """Replace a file, or make it and its folders."""


class SandboxProvider(Protocol):
    """Keeps sandboxes by the ids that it is given, which are 32 hex digits and never reused."""

    async def create(self, id: str, options: SandboxOptions) -> None: ...

    def attach(self, id: str, options: SandboxOptions) -> AbstractAsyncContextManager[Sandbox]:
        """Raises `SandboxGone`. Several processes may be attached at once. Files outlast the block."""

    async def destroy(self, id: str) -> None:
        """Does nothing if there is no such sandbox."""


@frozen(kw_only=True)
class SandboxBackend(Generic[S]):
    """The `type` of a `[sandbox_providers.NAME]` table, whose other keys make up a `settings`."""

    name: str
    settings: type[S]
    open: Callable[["Runtime", S], AbstractAsyncContextManager[SandboxProvider]]
    isolated: bool = True
    """If not, commands can reach the host, so they need approval."""
    check: Callable[["Runtime", S], object] | None = None
    """Raises `ValueError`, with the fix, if it cannot work here. Called before a turn, so keep it quick."""
    shares_network: bool = False
    """The `network` that it gives is this machine's, with all that listens on loopback."""
    storage: Callable[["Runtime", S], str] | None = None
    """Names the disk that it keeps files on, if not every machine has it. Those that do get the same name."""
