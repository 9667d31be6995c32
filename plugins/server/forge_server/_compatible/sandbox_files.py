"""The files that a turn left in its sandbox."""

from litestar import Router, get
from litestar.params import FromPath
from litestar.response import Stream

from forge_server._http.callers import Caller
from forge_server._sandboxes.files import BYTES, FilePath, download
from forge_server._sandboxes.service import UserSandboxes


@get("/{session_id:str}/turns/{turn_id:str}/download-sandbox-file", media_type=BYTES)
async def download_sandbox_file(
    registry: Caller, session_id: FromPath[str], turn_id: FromPath[str], path: FilePath
) -> Stream:
    """Download a file, as it is now, from the sandbox that a turn ended in."""
    return await download(await UserSandboxes(registry).of_turn(session_id, turn_id), path)


router = Router("/sessions", route_handlers=[download_sandbox_file], tags=["Sessions"])
