"""The forms that rename, share, fork, archive and delete a chat. Each leads to a page, with a notice."""

import secrets
from collections.abc import Awaitable

from litestar import post
from litestar.params import FromPath

from forge_server import Caller, Refusal
from forge_web._api import Api
from forge_web._chat.chat import AnyRequest, address_of
from forge_web._chat.fields import typed
from forge_web._pages import Html, go_to

_BUSY = "The agent is still working in that chat. Stop it first, or wait for its answer."


@post("/chat/{session_id:str}/rename")
async def rename_chat(request: AnyRequest, api: Api, session_id: FromPath[str]) -> Html:
    if not (title := typed((await request.form()).get("title", ""))):
        return go_to(await _back(request), "A title cannot be empty, so the old one stays.")
    change = api.send("PATCH", "/api/v1/sessions/{}", session_id, json={"title": title})
    return await _after(request, change, "Renamed.")


@post("/chat/{session_id:str}/share")
async def share_chat(request: AnyRequest, api: Api, session_id: FromPath[str]) -> Html:
    shared = (await request.form()).get("shared") == "yes"
    notice = (
        "Anyone here who has this page's address can now read it." if shared else "Only you can read it now."
    )
    change = api.send("PATCH", "/api/v1/sessions/{}", session_id, json={"shared": shared})
    return await _after(request, change, notice)


@post("/chat/{session_id:str}/archive")
async def archive_chat(request: AnyRequest, api: Api, session_id: FromPath[str]) -> Html:
    change = api.send("POST", "/api/forge/v1/sessions/{}/archive", session_id)
    return await _after(request, change, "Archived.", leaving=session_id)


@post("/chat/{session_id:str}/delete")
async def delete_chat(request: AnyRequest, api: Api, session_id: FromPath[str]) -> Html:
    change = api.send("DELETE", "/api/v1/sessions/{}", session_id)
    return await _after(request, change, "Deleted.", leaving=session_id)


@post("/chat/{session_id:str}/fork")
async def fork_chat(request: AnyRequest, registry: Caller, session_id: FromPath[str]) -> Html:
    """At a turn of the log, which the API may show only as the rest of another."""
    session, turn = await registry.sessions.open(session_id), str((await request.form()).get("turn", ""))
    fork = await session.fork(secrets.token_hex(12), at=turn or None)
    await fork.update(title=f"{session.info.title.removesuffix(' (fork)')[:190]} (fork)")
    return go_to(address_of(fork.id), "Forked. The original chat stays as it was.")


async def _after(request: AnyRequest, change: Awaitable[object], notice: str, leaving: str = "") -> Html:
    back = await _back(request)
    try:
        await change
    except Refusal as refusal:
        if refusal.status not in (400, 409):
            raise
        return go_to(back, _BUSY if refusal.status == 409 else str(refusal))
    return go_to("/" if leaving and back == address_of(leaving) else back, notice)


async def _back(request: AnyRequest) -> str:
    """The page that the form was on."""
    current = str((await request.form()).get("current", ""))[:200]
    return address_of(current) if current else "/"
