"""One call of an agent's tool. Answers come only from the client's forms, never from a model's arguments."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from attrs import frozen
from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.types.version import HANDSHAKE_PROTOCOL_VERSIONS

from forge_core import ForgeError, InputError, Session, TurnResult
from forge_core.plugin import parse_as
from forge_registry import Registry, Saved
from forge_server._agent_tools import results
from forge_server._agent_tools.conversation import Conversation, own_session
from forge_server._agent_tools.forms import Form, answers_from, forms_for
from forge_server._running.turns import Turns
from forge_server._sessions import new_id

Ask = Callable[[Form], Awaitable[types.ElicitResult]]
Result = types.CallToolResult | types.InputRequiredResult

DEPTH = "forge/depth"
"""A turn's label, which the `mcp` plugin passes on in the `_meta` of that session's calls."""
MAX_DEPTH = 3
MAX_ROUNDS = 10
"""The SDKs give up on a call that asks for input more often."""
_SHOWS_FORMS = types.ClientCapabilities(
    elicitation=types.ElicitationCapability(form=types.FormElicitationCapability())
)


@frozen
class Arguments:
    message: str | None = None
    session: str | None = None


class Call:
    def __init__(
        self,
        registry: Registry,
        agent: Saved,
        context: ServerRequestContext[Any],
        directions: results.Directions,
        ask: Ask | None,
    ) -> None:
        """`ask` reaches a user whom the SDK cannot."""
        self._registry, self._agent, self._context, self._directions = registry, agent, context, directions
        self._ask = ask or self._ask_through_sdk
        self._may_ask = ask is not None or context.session.check_client_capability(_SHOWS_FORMS)
        self._rounds = 0
        self._steps = count(1)

    async def run(self, params: types.CallToolRequestParams) -> Result:
        runtime = self._registry.runtime
        try:
            arguments = self._read(params)
            session, turns = await self._session(arguments.session), await Turns.of(runtime)
        except ForgeError as error:
            return results.failed(runtime, error)
        conversation = Conversation(turns, session, served=self._directions.has_api)
        pulse = asyncio.create_task(self._keep_alive(session.id, turns.settings.keep_alive_seconds))
        try:
            if arguments.message:
                await conversation.send(arguments.message, {DEPTH: str(self._depth() + 1)})
            elif params.request_state:
                await self._answer(conversation, params.input_responses or {})
            return await self._finish(conversation)
        except ForgeError as error:
            return results.failed(runtime, error, session.id if session.events else "")
        except asyncio.CancelledError:
            await conversation.cancel()
            raise
        finally:
            pulse.cancel()

    def _read(self, params: types.CallToolRequestParams) -> Arguments:
        if params.request_state:  # The same call again, with forms filled in. Its message was sent.
            if not (state := re.fullmatch(r"([0-9]{1,2}):(.+)", params.request_state)):
                raise InputError("That requestState is not Forge's. Send it back unchanged.")
            self._rounds = int(state[1])
            return Arguments(session=state[2])
        try:
            arguments = parse_as(Arguments, params.arguments or {})
        except ValueError as error:
            raise InputError(f"The arguments do not fit this tool.\n{error}") from error
        if not (arguments.message or arguments.session):
            raise InputError("Give a `message` that says what the agent should do.")
        return arguments

    def _depth(self) -> int:
        depth = (self._context.meta or {}).get(DEPTH, 0)
        if type(depth) is not int or depth < 0:
            raise InputError(f"_meta: {DEPTH} counts the agents above this call. Give a whole number.")
        if depth >= MAX_DEPTH:
            raise InputError(
                f"Agents are calling agents {MAX_DEPTH} deep, which is the limit. Do this part yourself."
            )
        return depth

    async def _session(self, id: str | None) -> Session:
        if id:
            return await own_session(self._registry, self._agent, id)
        return await self._registry.sessions.start(self._agent.id, new_id())

    async def _finish(self, conversation: Conversation) -> Result:
        while (result := await conversation.settled(self._report)).status == "paused":
            forms = forms_for(self._agent.name, result.requests) if self._may_ask else {}
            if not forms or self._rounds >= MAX_ROUNDS or conversation.stopping:
                return results.waiting(self._agent.name, result, self._directions)
            if self._context.protocol_version not in HANDSHAKE_PROTOCOL_VERSIONS:
                return self._input_required(result, forms)
            await self._answer(conversation, await self._filled(conversation, forms))
        if result.status == "done":
            return results.answered(result)
        return results.unfinished(self._registry.runtime, result)

    def _input_required(self, result: TurnResult[Any], forms: Mapping[str, Form]) -> Result:
        """The state needs no signature: whoever sends it back must own the session."""
        return types.InputRequiredResult(
            input_requests={key: types.ElicitRequest(params=form) for key, form in forms.items()},
            request_state=f"{self._rounds + 1}:{result.session}",
        )

    async def _filled(self, conversation: Conversation, forms: Mapping[str, Form]) -> dict[str, object]:
        """Ask within the call, for as long as the same requests wait."""
        filled: dict[str, object] = {}

        async def ask_each() -> None:
            for key, form in forms.items():
                try:
                    filled[key] = await self._ask(form)
                except (MCPError, ValueError):  # The client could not show it, or its reply is broken.
                    filled[key] = None

        tasks = [asyncio.create_task(ask_each()), asyncio.create_task(conversation.moved_on())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        await asyncio.gather(*done)
        return filled

    async def _answer(self, conversation: Conversation, filled: Mapping[str, object]) -> None:
        waiting = conversation.waiting
        answers = answers_from(filled, waiting)
        if len(answers) < len(filled.keys() & forms_for(self._agent.name, waiting).keys()):
            self._may_ask = False  # The user dismissed one, and would only be shown it again.
        await conversation.answer(answers)

    async def _ask_through_sdk(self, form: Form) -> types.ElicitResult:
        context = self._context
        return await context.session.elicit_form(form.message, form.requested_schema, context.request_id)

    async def _keep_alive(self, session: str, seconds: float) -> None:
        while True:
            await self._report(f"Working in the session {session}")
            await asyncio.sleep(seconds)

    async def _report(self, text: str) -> None:
        with suppress(MCPError):
            await self._context.session.report_progress(next(self._steps), message=text)
