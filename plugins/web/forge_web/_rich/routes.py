"""An artifact's panel, its inline preview, its frame and its file. Only these resolve it."""

from typing import Any

from litestar import Request, Response, Router, get
from litestar.params import FromPath

from forge_core import ForgeError, Runtime, SessionInfo
from forge_interaction import ArtifactSaved, artifact_versions, resolve_artifact
from forge_server import Caller, Refusal, explain_error
from forge_web._pages import Html, fragment
from forge_web._rich import kinds
from forge_web._rich.diffs import files_of
from forge_web._rich.frames import framed
from forge_web._rich.helpers import address
from forge_web._rich.mermaid import diagram
from forge_web._templates import off_the_loop

Json = dict[str, Any]
# Forge's own messages name ids and settings.
_OF_A_SANDBOX = {
    403: "It is among this chat's files, which are not open to you.",
    404: "It is no longer among this chat's files. Ask the agent to make it again.",
    410: "This chat's files are gone. Ask the agent to make it again.",
}


@get("/panel")
async def panel(
    request: Request[Any, Any, Any], registry: Caller, session_id: FromPath[str], seq: FromPath[str]
) -> Html:
    session, saved = await _find(registry, session_id, seq)
    versions = await _versions(registry.runtime, session, saved)
    shown = await _shown(request, registry, session, saved)
    return await off_the_loop(fragment, "rich/panel.html", versions=versions, **shown)


@get("/preview")
async def preview(
    request: Request[Any, Any, Any], registry: Caller, session_id: FromPath[str], seq: FromPath[str]
) -> Html:
    shown = await _shown(request, registry, *await _find(registry, session_id, seq))
    return await off_the_loop(fragment, "rich/preview.html", **shown)


@get("/frame")
async def frame(registry: Caller, session_id: FromPath[str], seq: FromPath[str]) -> Html:
    _, saved = await _find(registry, session_id, seq)
    if saved.media_type == kinds.MERMAID:
        return framed(saved.title, await diagram(registry.runtime, saved.content), is_picture=True)
    if saved.media_type in (kinds.HTML, kinds.SVG):
        return framed(saved.title, saved.content, is_picture=saved.media_type == kinds.SVG)
    raise Refusal(404, "Only a web page, a picture or a diagram has a frame.")


@get("/download")
async def download(registry: Caller, session_id: FromPath[str], seq: FromPath[str]) -> Response[bytes]:
    session, saved = await _find(registry, session_id, seq)
    resolved = await resolve_artifact(registry.runtime, session, saved, viewer=registry.user)
    suffix = kinds.kind_of(saved.media_type).suffix
    headers = {
        "Content-Disposition": f'attachment; filename="{saved.identifier.removesuffix(suffix)}{suffix}"'
    }
    content = resolved.text.encode(errors="replace")
    return Response(content, media_type="application/octet-stream", headers=headers)


async def _find(registry: Caller, session_id: str, seq: str) -> tuple[SessionInfo, ArtifactSaved]:
    session = await registry.sessions.info(session_id)
    at = int(seq) if seq.isdecimal() and len(seq) < 10 else 0
    for event in await registry.runtime.events(
        session.id, ArtifactSaved, after=max(at - 1, 0), before=at + 1
    ):
        if isinstance(event, ArtifactSaved):
            return session, event
    raise Refusal(404, "This chat has no such artifact.")


async def _versions(runtime: Runtime, session: SessionInfo, saved: ArtifactSaved) -> list[ArtifactSaved]:
    """Those of the session as it stands, or else of the branch that `saved` was left on."""
    current = (await artifact_versions(runtime, session)).get(saved.identifier, [])
    if saved in current:
        return current
    return (await artifact_versions(runtime, session, turn=saved.turn))[saved.identifier]


async def _shown(
    request: Request[Any, Any, Any], registry: Caller, session: SessionInfo, saved: ArtifactSaved
) -> Json:
    """A failure is shown in the artifact's place, so its other versions and any source stay in reach."""
    shown: Json = {"session_id": session.id, "saved": saved, "address": address(session.id, saved.seq)}
    shown |= {"resolved": None, "failure": "", "files": None}
    try:
        shown["resolved"] = resolved = await resolve_artifact(
            registry.runtime, session, saved, viewer=registry.user
        )
        if resolved.media_type == kinds.MERMAID:
            await diagram(registry.runtime, resolved.text)
        elif resolved.media_type == kinds.DIFF:
            shown["files"] = await off_the_loop(files_of, resolved.text)
    except ForgeError as error:
        status, message = explain_error(request, error)
        in_sandbox = saved.media_type in (kinds.FILE, kinds.GIT_CHANGES)
        shown["failure"] = _OF_A_SANDBOX.get(status, message) if in_sandbox else message
    return shown


router = Router(
    "/chat/{session_id:str}/artifacts/{seq:str}", route_handlers=[panel, preview, frame, download]
)
