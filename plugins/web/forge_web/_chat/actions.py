"""The routes that the script of a conversation posts to.

Each answers with JSON, which has an `error` if it was refused: the page shows that beside what was typed.
"""

from typing import Annotated, Any

from litestar import Response, Router, post
from litestar.datastructures import FormMultiDict
from litestar.params import FromPath, HeaderParameter

from forge_core import Answer, ForgeError, Session
from forge_interaction import UiShown
from forge_server import Body, Caller, explain_error
from forge_web._api import Api
from forge_web._chat import starting
from forge_web._chat.cards import Card
from forge_web._chat.chat import AnyRequest, address_of
from forge_web._chat.titles import give_title
from forge_web._rich.replies import ui_reply

MAX_MESSAGE_BYTES = 28 * 2**20
Json = dict[str, Any]


@post("/chats", status_code=200)
async def start_chat(api: Api, registry: Caller, data: Body[starting.NewChat]) -> Json:
    return {"address": address_of(await starting.start(api, registry, data))}


@post("/chat/{session_id:str}/messages", status_code=200, request_max_body_size=MAX_MESSAGE_BYTES)
async def send_message(
    request: AnyRequest,
    api: Api,
    session_id: FromPath[str],
    key: Annotated[str, HeaderParameter(name="Idempotency-Key", pattern=r"^[ -~]+$")],
) -> Json:
    """The body is the API's, and is passed on as it comes, so the API's limit on uploads holds."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": key}
    await api.request(
        "POST", "/api/v1/sessions/{}/turns", session_id, content=request.stream(), headers=headers
    )
    return {}


@post("/chat/{session_id:str}/title", status_code=200)
async def make_title(registry: Caller, session_id: FromPath[str]) -> Json:
    return {"title": await give_title(registry, await registry.sessions.info(session_id, action="change"))}


@post("/chat/{session_id:str}/answers", status_code=200)
async def answer_request(request: AnyRequest, api: Api, registry: Caller, session_id: FromPath[str]) -> Json:
    if not (answer := _answer(await registry.sessions.open(session_id), await request.form())):
        return {"notice": "That no longer waits for an answer. It may have been answered in another tab."}
    given = {"request": answer.request, "kind": answer.kind, "value": answer.value}
    await api.send("POST", "/api/forge/v1/sessions/{}/resume", session_id, json={"answers": [given]})
    return {}


@post("/chat/{session_id:str}/retry", status_code=200)
async def try_again(api: Api, session_id: FromPath[str]) -> Json:
    await api.send("POST", "/api/forge/v1/sessions/{}/resume", session_id, json={})
    return {}


@post("/chat/{session_id:str}/stop", status_code=200)
async def stop_turn(api: Api, session_id: FromPath[str]) -> Json:
    await api.send("POST", "/api/v1/sessions/{}/cancel", session_id)
    return {}


def _answer(session: Session, form: FormMultiDict) -> Answer | None:
    """None if what the form showed is gone. A new session can reuse a request's id, but not its card's."""
    waiting = next((each for each in session.requests if each.id == form.get("request")), None)
    if not waiting:
        return None
    if "card" in form:
        card = Card(waiting)
        return card.answer(form) if form["card"] == card.id else None
    for event in reversed(session.events):
        if isinstance(event, UiShown) and waiting.call and event.call_id == waiting.call.id:
            return waiting.reply(ui_reply(event.tree, form))
    return None


def _refused(request: AnyRequest, error: Exception) -> Response[Json]:
    """Its status is 200 unless the visitor may not be here at all: a browser logs any other as an error."""
    status, message = explain_error(request, error)
    return Response({"error": message}, status_code=status if status in (401, 403, 404) else 200)


router = Router(
    "/",
    route_handlers=[start_chat, send_message, make_title, answer_request, try_again, stop_turn],
    exception_handlers={ForgeError: _refused},
)
