"""`/sessions/{session_id}/turns`, and the session's events."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import Annotated, Any, Literal

from attrs import asdict, frozen
from litestar import Request, Response, Router, get, post
from litestar.params import FromPath, FromQuery, HeaderParameter, QueryParameter

from forge_core import InputError, Session, SessionNotFound
from forge_registry import NotFound, Registry, SessionView
from forge_server._compatible.turns import inputs
from forge_server._compatible.turns.events import STEP, Translator, stamp
from forge_server._compatible.turns.messages import Json
from forge_server._compatible.turns.starting import begin, carry_on
from forge_server._compatible.turns.streaming import stream
from forge_server._compatible.turns.transcript import ShownTurn, Transcript
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.errors import Refusal, fit_to_show
from forge_server._http.operations import StreamsATurn
from forge_server._http.replies import Data, Limit, Page, PageToken, timestamp
from forge_server._http.streams import EventStream, Streams
from forge_server._http.uploads import within_upload_limit
from forge_server._resources.sign_in_links import sign_in_link
from forge_server._running.turns import Once, Turns

MAX_TURN_BYTES = 28 * 2**20
"""Room for 20 MiB of attachments, in Base64."""
AnyRequest = Request[Any, Any, Any]


@frozen
class NewTurn:
    input: list[inputs.Message | inputs.Answering] | None = None
    previous_turn_id: str | None = None
    stream: bool = True


@frozen
class NewEvents:
    events: list[inputs.Answering]


@frozen
class Turn:
    id: str
    session_id: str
    previous_turn_id: str | None
    created_at: str
    input: list[Json]
    state: Json


@frozen
class SessionEvent:
    turn_id: str
    event: Json


@post(
    "/turns",
    status_code=200,
    request_max_body_size=MAX_TURN_BYTES,
    middleware=[within_upload_limit],
    operation_class=StreamsATurn,
)
async def create_turn(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    data: Body[NewTurn],
    key: Annotated[str, HeaderParameter(name="Idempotency-Key", max_length=255)] = "",
) -> Response[Data[Turn]]:
    """Start a turn. Unless `stream` is false, the reply is a stream of its events."""
    session, previous = await registry.sessions.open(session_id), data.previous_turn_id or "auto"
    turns, streams = await Turns.of(registry.runtime), await Streams.of(registry.runtime)
    if data.stream:  # Now, because a client would repeat a request that was refused after it took effect.
        streams.quota.require_room(registry.user)
    once = Once(key, repr((data.input, previous)).encode()) if key else None
    items = data.input or []
    answers = not any(isinstance(item, inputs.Message) for item in items)
    with _at_odds_with_the_session(422):
        id = await turns.start(session, partial(begin, session, items, previous), once, answers=answers)
    translator = _translator(request, registry, session)
    turn = translator.transcript.find(id)
    if data.stream:
        return EventStream(streams, stream(turns, translator, turn))
    return Response(Data(_shown(translator, turn)))


@get("/turns")
async def list_turns(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    limit: Limit = 25,
    page_token: PageToken = "",
) -> Page[Turn]:
    """The session's turns, on every branch, the newest first."""
    translator = _translator(request, registry, await registry.sessions.view(session_id))
    before = Page.place(page_token, int)
    turns = reversed(translator.transcript.turns.values())
    older = [turn for turn in turns if before is None or turn.started.seq < before]
    return Page.of(older, limit, place=lambda turn: turn.started.seq, show=partial(_shown, translator))


@get("/turns/{turn_id:str}")
async def get_turn(
    request: AnyRequest, registry: Caller, session_id: FromPath[str], turn_id: FromPath[str]
) -> Data[Turn]:
    """A turn, running or ended."""
    translator = _translator(request, registry, await registry.sessions.view(session_id))
    return Data(_shown(translator, translator.transcript.find(turn_id)))


@get("/turns/{turn_id:str}/subscribe", media_type="text/event-stream", operation_class=StreamsATurn)
async def subscribe_to_turn(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    turn_id: FromPath[str],
    after_sequence_number: Annotated[int, QueryParameter(ge=0)] = 0,
    last_seen: Annotated[int, HeaderParameter(name="Last-Event-ID", ge=0)] = 0,
) -> Response[str]:
    """A stream of the turn's events, from its start or after a sequence number."""
    translator = _translator(request, registry, await registry.sessions.open(session_id))
    turn = translator.transcript.find(turn_id)
    turns, streams = await Turns.of(registry.runtime), await Streams.of(registry.runtime)
    streams.quota.require_room(registry.user)
    return EventStream(streams, stream(turns, translator, turn, max(after_sequence_number, last_seen)))


@get("/turns/{turn_id:str}/events")
async def list_turn_events(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    turn_id: FromPath[str],
    order: FromQuery[Literal["asc", "desc"]] = "asc",
    limit: Limit = 100,
    page_token: PageToken = "",
) -> Page[Json]:
    """The turn's stored events."""
    translator = _translator(request, registry, await registry.sessions.view(session_id))
    turn, after = translator.transcript.find(turn_id), Page.place(page_token, int)
    found = _events(translator, [turn], after, backwards=order == "desc")
    return Page.of([*islice(found, limit + 1)], limit, place=lambda at: at[0], show=lambda at: at[1].event)


@post("/turns/{turn_id:str}/events", status_code=200)
async def create_turn_events(
    registry: Caller, session_id: FromPath[str], turn_id: FromPath[str], data: Body[NewEvents]
) -> Data[list[Json]]:
    """Answer what the turn waits for. The same turn then goes on."""
    session, turns = await registry.sessions.open(session_id), await Turns.of(registry.runtime)
    inputs.check_count(data.events)
    if not data.events:
        raise Refusal(400, "events: give at least one.")
    transcript = Transcript.of(session.id, session.events)
    with _at_odds_with_the_session(409):
        transcript.find(turn_id)
        given = [inputs.read_answers(transcript, item) for item in data.events]
        await turns.start(session, partial(carry_on, session, turn_id, [*chain(*given)]), answers=True)
    answered = Transcript.of(session.id, session.events).answered
    stamps = [stamp(answered[first.request], "answer") for first, *_ in given]
    return Data([asdict(item) | stamped for item, stamped in zip(data.events, stamps, strict=True)])


@get("/events")
async def list_session_events(
    request: AnyRequest,
    registry: Caller,
    session_id: FromPath[str],
    last_turn_id: FromQuery[str] = "",
    limit: Limit = 100,
    page_token: PageToken = "",
) -> Page[SessionEvent]:
    """The stored events of a turn, by default the last, and of its ancestors, the newest first."""
    translator = _translator(request, registry, await registry.sessions.view(session_id))
    anchor, after = Page.place(page_token, tuple[str, int]) or (last_turn_id, None)
    last = translator.transcript.find(anchor) if anchor else translator.transcript.latest
    found = _events(translator, last.with_ancestors() if last else (), after, backwards=True)
    page = [*islice(found, limit + 1)]
    return Page.of(page, limit, place=lambda at: (last and last.id, at[0]), show=lambda at: at[1])


def _translator(request: AnyRequest, registry: Registry, session: Session | SessionView) -> Translator:
    runtime, info, url = registry.runtime, session.info, request.app.state.gate.public_url

    def link(server: str, asked_at: float) -> str:
        if registry.user != info.user:  # Whoever opens the link lends the session's user their account.
            return ""
        return sign_in_link(runtime, url, server=server, user=info.user, asked_at=asked_at)

    return Translator(Transcript.of(info.id, session.events), link, partial(fit_to_show, runtime))


def _shown(translator: Translator, turn: ShownTurn) -> Turn:
    return Turn(
        turn.id,
        translator.transcript.session,
        turn.previous.id if turn.previous else None,
        timestamp(turn.started.at),
        translator.input_of(turn),
        translator.state_of(turn),
    )


def _events(
    translator: Translator, turns: Iterable[ShownTurn], after: int | None, *, backwards: bool
) -> Iterator[tuple[int, SessionEvent]]:
    step = -1 if backwards else 1
    for turn in turns:
        for stored in turn.log[::step]:
            if after is None or (stored.seq - after // STEP) * step >= 0:
                for number, event in translator.numbered(stored)[::step]:
                    if after is None or (number - after) * step > 0:
                        yield number, SessionEvent(turn.id, event)


@contextmanager
def _at_odds_with_the_session(status: int) -> Iterator[None]:
    """For an input that is well formed, but that the session cannot take."""
    try:
        yield
    except (NotFound, SessionNotFound):
        raise
    except InputError as error:
        raise Refusal(status, str(error)) from error


router = Router(
    "/sessions/{session_id:str}",
    tags=["turns"],
    route_handlers=[
        create_turn,
        list_turns,
        get_turn,
        subscribe_to_turn,
        list_turn_events,
        create_turn_events,
        list_session_events,
    ],
)
