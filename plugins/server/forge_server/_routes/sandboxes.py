"""A user's sandboxes. A session's id and a file's path can hold slashes, so they go in the query."""

from datetime import UTC, datetime
from typing import Any, TypeAlias

from attrs import frozen
from litestar import Request, Router, delete, get, post, put
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, SkipValidation
from litestar.response import Stream

from forge_core.events import MAIN
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.operations import BYTES, TakesBytes
from forge_server._http.replies import Data, Limit, Page, PageToken
from forge_server._http.uploads import within_upload_limit
from forge_server._sandboxes.files import MAX_UPLOAD_BYTES, FilePath, download, upload
from forge_server._sandboxes.service import UserSandboxes, Which
from forge_workspace import SandboxInfo

_Chosen: TypeAlias = NamedDependency[SkipValidation[Which]]


@frozen
class NewSandbox:
    name: str
    template: str | None = None


@frozen(kw_only=True)
class Sandbox:
    id: str
    name: str | None
    session_id: str | None
    thread: str | None
    template: str
    provider: str
    created_at: datetime

    @classmethod
    def of(cls, info: SandboxInfo) -> "Sandbox":
        return cls(
            id=info.id,
            name=info.owner.name or None,
            session_id=info.owner.session or None,
            thread=info.owner.thread or None,
            template=info.template,
            provider=info.provider,
            created_at=datetime.fromtimestamp(info.created, UTC),
        )


@frozen
class SandboxFile:
    path: str
    size: int


@get("/sandboxes")
async def list_sandboxes(registry: Caller, limit: Limit = 50, page_token: PageToken = "") -> Page[Sandbox]:
    """List your sandboxes: the named ones, then those of your sessions."""
    after = Page.place(page_token, list[str]) or []
    found = sorted(
        (info for info in await UserSandboxes(registry).list() if _place(info) > after), key=_place
    )
    return Page.of(found, limit, place=_place, show=Sandbox.of)


@post("/sandboxes")
async def create_sandbox(registry: Caller, data: Body[NewSandbox]) -> Data[Sandbox]:
    """Make a named sandbox, and answer once its template is set up."""
    return Data(Sandbox.of((await UserSandboxes(registry).create(data.name, data.template)).info))


@get()
async def get_sandbox(registry: Caller, which: _Chosen) -> Data[Sandbox]:
    """Get a named sandbox, or the one that a session works in."""
    return Data(Sandbox.of((await UserSandboxes(registry).open(which)).info))


@delete()
async def delete_sandbox(registry: Caller, which: _Chosen) -> None:
    """Delete a sandbox with its files."""
    await (await UserSandboxes(registry).open(which)).delete()


@get("/files")
async def list_files(
    registry: Caller, which: _Chosen, path: FilePath = ".", limit: Limit = 100, page_token: PageToken = ""
) -> Page[SandboxFile]:
    """List the regular files at or under a path."""
    after, workspace = Page.place(page_token, str) or "", await UserSandboxes(registry).open(which)
    files = [SandboxFile(file.path, file.size) for file in await workspace.files(path)]
    found = sorted((file for file in files if file.path > after), key=lambda file: file.path)
    return Page.of(found, limit, place=lambda file: file.path, show=lambda file: file)


@get("/file", media_type=BYTES)
async def download_file(registry: Caller, which: _Chosen, path: FilePath) -> Stream:
    """Download a file."""
    return await download(registry.runtime, await UserSandboxes(registry).open(which), path)


@put(
    "/file",
    status_code=204,
    request_max_body_size=MAX_UPLOAD_BYTES,
    middleware=[within_upload_limit],
    operation_class=TakesBytes,
)
async def upload_file(
    registry: Caller,
    request: Request[Any, Any, Any],
    which: _Chosen,
    path: FilePath,
    executable: FromQuery[bool] = False,
) -> None:
    """Make or replace a file with the request's body. A session's sandbox is made if need be."""
    workspace = await UserSandboxes(registry).open(which, create=True)
    await upload(registry.runtime, workspace, path, request.stream(), executable=executable)


async def _which(
    name: FromQuery[str] = "", session_id: FromQuery[str] = "", thread: FromQuery[str] = MAIN
) -> Which:
    return Which(name=name, session_id=session_id, thread=thread)


def _place(info: SandboxInfo) -> list[str]:
    return [info.owner.session, info.owner.name, info.id]


_one = Router(
    "/sandbox",
    route_handlers=[get_sandbox, delete_sandbox, list_files, download_file, upload_file],
    dependencies={"which": Provide(_which)},
)
router = Router("/", route_handlers=[list_sandboxes, create_sandbox, _one], tags=["sandboxes"])
