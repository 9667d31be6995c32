"""What a conversation leaves out until it is wanted: attachments, long steps and the sandbox's files."""

import base64
import re
from typing import Any
from urllib.parse import quote

from litestar import Response, get
from litestar.params import FromPath, FromQuery

from forge_core import Attachment, ToolCall, ToolResult, UserMessage, events
from forge_core.events import Event
from forge_registry import Registry
from forge_server import Caller, PageToken, Refusal
from forge_web._api import Api
from forge_web._chat import calls
from forge_web._chat.chat import address_of, find
from forge_web._pages import Html, fragment
from forge_web._templates import off_the_loop

_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")


@get("/chat/{session_id:str}/events/{seq:int}/files/{number:int}")
async def download_attachment(
    registry: Caller, session_id: FromPath[str], seq: FromPath[int], number: FromPath[int]
) -> Response[bytes]:
    """Only a picture has its own type, so that no browser takes a file for a page of ours."""
    match await _event(registry, session_id, seq):
        case events.UserSaid(UserMessage(attachments=files)) | events.ToolFinished(
            ToolResult(attachments=files)
        ):
            if 0 <= number < len(files):
                return _download(files[number])
    raise Refusal(404, "This chat has no such file.")


@get("/chat/{session_id:str}/events/{seq:int}/result")
async def whole_result(registry: Caller, session_id: FromPath[str], seq: FromPath[int]) -> Html:
    match await _event(registry, session_id, seq):
        case events.ToolFinished(result):
            return await off_the_loop(fragment, "chat/whole.html", result=result, call=None, calls=calls)
    raise Refusal(404, "This chat has no such result.")


@get("/chat/{session_id:str}/events/{seq:int}/arguments")
async def whole_arguments(
    registry: Caller, session_id: FromPath[str], seq: FromPath[int], call: FromQuery[str]
) -> Html:
    for made in _calls_in(await _event(registry, session_id, seq)):
        if made.id == call:
            return await off_the_loop(fragment, "chat/whole.html", result=None, call=made, calls=calls)
    raise Refusal(404, "This chat has no such call.")


@get("/chat/{session_id:str}/files")
async def sandbox_files(api: Api, session_id: FromPath[str], page_token: PageToken = "") -> Html:
    files, more, problem = list[Any](), None, ""
    try:
        files, more = await api.page(
            "/api/forge/v1/sandbox/files", session_id=session_id, page_token=page_token or None
        )
    except Refusal as refusal:
        problem = "" if refusal.status in (404, 410) else str(refusal)
    shown = [file for file in files if not file["path"].startswith(".forge/")]
    values = {"session": session_id, "address": address_of(session_id), "is_first": not page_token}
    return fragment("chat/files.html", files=shown, more=more, problem=problem, **values)


async def _event(registry: Registry, session: str, seq: int) -> Event | None:
    await find(registry, session)
    return next(iter(await registry.runtime.events(session, after=seq - 1, before=seq + 1)), None)


def _calls_in(event: Event | None) -> tuple[ToolCall, ...]:
    if isinstance(event, events.ModelReplied):
        return event.reply.calls
    return (event.call,) if isinstance(event, events.ToolCalled) else ()


def _download(file: Attachment) -> Response[bytes]:
    content = file.data.encode(errors="replace") if file.kind == "text" else base64.b64decode(file.data)
    is_picture = file.kind == "image" and file.media_type in _PICTURES
    name = quote(re.sub(r"[\x00-\x1f/\\]", "_", file.name)[-200:], safe="")
    return Response(
        content,
        media_type=file.media_type if is_picture else "application/octet-stream",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}"},
    )
