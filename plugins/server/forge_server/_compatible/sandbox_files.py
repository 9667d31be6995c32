"""The files that a turn left in its sandbox."""

from litestar import Router, get
from litestar.params import FromPath
from litestar.response import Stream

from forge_server._compatible.turns.transcript import Transcript
from forge_server._http.callers import Caller
from forge_server._http.errors import Refusal
from forge_server._http.operations import BYTES
from forge_server._sandboxes.files import FilePath, download
from forge_workspace import Sandboxes, SandboxNotFound, SandboxOpened


@get("/{session_id:str}/turns/{turn_id:str}/download-sandbox-file", media_type=BYTES)
async def download_sandbox_file(
    registry: Caller, session_id: FromPath[str], turn_id: FromPath[str], path: FilePath
) -> Stream:
    """Download a file, as it is now, from the sandbox that a turn ended in."""
    log = (await registry.sessions.open(session_id)).events
    turn = Transcript.of(session_id, log).find(turn_id)
    try:
        workspace = await Sandboxes(registry.runtime).of_session(session_id, turn=turn.last)
    except SandboxNotFound as error:
        if any(isinstance(event, SandboxOpened) for part in turn.with_ancestors() for event in part.log):
            raise Refusal(410, "The turn's sandbox is no longer there, nor are its files.") from error
        raise Refusal(412, "The turn had no sandbox, so it has no files.") from error
    return await download(registry.runtime, workspace, path)


router = Router("/sessions", route_handlers=[download_sandbox_file], tags=["sessions"])
