"""The routes that show chats."""

from typing import Annotated, Any

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter

from forge_server import Caller, PageToken, event_stream
from forge_web._api import Api
from forge_web._chat import starting
from forge_web._chat.chat import AnyRequest, Chat, find
from forge_web._chat.listing import Listing
from forge_web._chat.updates import updates
from forge_web._chat.window import SIZE
from forge_web._pages import Html, View, fragment, go_to
from forge_web._templates import off_the_loop


@get("/")
async def new_chat(view: View, api: Api, registry: Caller, agent: FromQuery[str] = "") -> Html:
    choices = await starting.choices(api, registry)
    if agent and agent not in choices.agents:
        return go_to(
            "/", "There is no agent of that name. It was renamed or deleted, or is not shared with you."
        )
    listing = await Listing.read(registry)
    return await view.page(
        "chat/page.html", chat=None, choices=choices, agent=agent, starter=starting.STARTER, listing=listing
    )


@get("/chat/{session_id:str}")
async def chat_page(request: AnyRequest, view: View, registry: Caller, session_id: FromPath[str]) -> Html:
    chat = await Chat.read(request, registry, session_id)
    log = await off_the_loop(chat.draw_parts, chat.transcript.parts)
    return await view.page("chat/page.html", chat=chat, log=log, listing=await Listing.read(registry))


@get("/chat/{session_id:str}/updates")
async def chat_updates(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    seen: FromQuery[int] = -1,
    settled: FromQuery[int] = 0,
    size: Annotated[int, QueryParameter(ge=SIZE, le=10**7)] = SIZE,
) -> Response[Any]:
    """Nothing, if no turn runs and the page has `seen` the last event."""
    if (await find(registry, session_id)).status != "running":
        last = await registry.runtime.events(session_id, after=max(seen - 1, 0), last=1)
        if last and last[0].seq == seen:
            return Response(b"", status_code=204)
    chat = await Chat.read(request, registry, session_id, size)
    return await event_stream(registry, updates(registry, chat, settled))


@get("/chats")
async def chat_list(
    registry: Caller,
    search: FromQuery[str] = "",
    archived: FromQuery[bool] = False,
    page_token: PageToken = "",
    current: FromQuery[str] = "",
) -> Html:
    listing = await Listing.read(registry, search[:200], archived, page_token)
    return fragment("chat/list.html", listing=listing, current=current)


@get("/chat/{session_id:str}/sign-in")
async def sign_in_to_server(
    api: Api, registry: Caller, session_id: FromPath[str], server: FromQuery[str]
) -> Html:
    """A link lasts an hour and a card may wait longer, so it is made when it is wanted."""
    await find(registry, session_id)
    status = (await api.request("GET", "/api/v1/mcp-servers/{}/authorize", server)).json()
    if link := status.get("authorization_url"):
        return go_to(link)
    return Response("You are signed in. You can close this tab.", media_type="text/plain")
