"""Memory over HTTP. Only `forge serve` loads this module."""

from datetime import UTC, datetime

from attrs import frozen
from litestar import Router, delete, get, post, put
from litestar.params import FromPath, FromQuery

from forge_memory._personal import PersonalMemory, Remembered
from forge_memory._team import FileInfo, TeamMemory
from forge_registry import Registry
from forge_server import Body, Caller, Data


@frozen
class NewText:
    text: str


@frozen
class EditedText:
    text: str
    expected_version: str | None = None
    """Of the file that the edit began from. With none, the file must be new."""


@frozen
class Memory:
    id: int
    text: str
    created_at: datetime

    @classmethod
    def of(cls, kept: Remembered) -> "Memory":
        return cls(kept.id, kept.text, datetime.fromtimestamp(kept.created, UTC))


@frozen
class MemoryFileInfo:
    name: str
    version: str
    size: int
    author: str
    by_agent: bool
    updated_at: datetime

    @classmethod
    def of(cls, info: FileInfo) -> "MemoryFileInfo":
        updated = datetime.fromtimestamp(info.updated, UTC)
        return cls(info.name, info.version, info.size, info.author, info.by_agent, updated)


@frozen
class MemoryFile:
    info: MemoryFileInfo
    text: str


@get("/personal")
async def list_memories(registry: Caller) -> Data[list[Memory]]:
    """List your own memories, the oldest first."""
    return Data([Memory.of(kept) for kept in await _personal(registry).list()])


@post("/personal")
async def remember(registry: Caller, data: Body[NewText]) -> Data[Memory]:
    """Add a line to your own memories, unless it is there already."""
    return Data(Memory.of(await _personal(registry).remember(data.text)))


@delete("/personal/{memory_id:int}")
async def forget(registry: Caller, memory_id: FromPath[int]) -> None:
    """Delete one of your own memories."""
    await _personal(registry).forget(memory_id)


@get("/team")
async def list_memory_files(registry: Caller, project: FromQuery[str]) -> Data[list[MemoryFileInfo]]:
    """List a project's files, by name."""
    return Data([MemoryFileInfo.of(info) for info in await _team(registry, project).list()])


@get("/team/{file:str}")
async def read_memory_file(
    registry: Caller, project: FromQuery[str], file: FromPath[str]
) -> Data[MemoryFile]:
    """Get one of a project's files."""
    found = await _team(registry, project).read(file)
    return Data(MemoryFile(MemoryFileInfo.of(found.info), found.text))


@put("/team/{file:str}")
async def write_memory_file(
    registry: Caller, project: FromQuery[str], file: FromPath[str], data: Body[EditedText]
) -> Data[MemoryFileInfo | None]:
    """Make a file, or replace the version that you read. Blank text deletes it."""
    info = await _team(registry, project).write(file, data.text, version=data.expected_version)
    return Data(MemoryFileInfo.of(info) if info else None)


@post("/team/{file:str}/append", status_code=200)
async def append_to_memory_file(
    registry: Caller, project: FromQuery[str], file: FromPath[str], data: Body[NewText]
) -> Data[MemoryFileInfo | None]:
    """Add lines at the end of a file, which is made if need be."""
    info = await _team(registry, project).append(file, data.text)
    return Data(MemoryFileInfo.of(info) if info else None)


@delete("/team/{file:str}")
async def delete_memory_file(
    registry: Caller,
    project: FromQuery[str],
    file: FromPath[str],
    expected_version: FromQuery[str | None] = None,
) -> None:
    """Delete a file; with `expected_version`, only if it is still that."""
    await _team(registry, project).delete(file, version=expected_version)


def _personal(registry: Registry) -> PersonalMemory:
    return PersonalMemory(registry.runtime, user=registry.user)


def _team(registry: Registry, project: str) -> TeamMemory:
    return TeamMemory(registry.runtime, project, user=registry.user)


router = Router(
    "/api/forge/v1/memory",
    route_handlers=[
        list_memories,
        remember,
        forget,
        list_memory_files,
        read_memory_file,
        write_memory_file,
        append_to_memory_file,
        delete_memory_file,
    ],
    tags=["memory"],
)
