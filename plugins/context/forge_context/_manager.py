"""What one thread's model is sent, worked out from the log so that a restart gives the same request."""

from collections.abc import Callable

from attrs import evolve

from forge_context._compaction import compact
from forge_context._deferral import offered, with_resolved_calls
from forge_context._events import Compacted, ResultOffloaded, of_thread
from forge_context._reading import READ_RESULT
from forge_context._searching import server_lines
from forge_context._settings import Settings
from forge_context._view import View
from forge_core import Reply
from forge_core.plugin import (
    CallModel,
    Context,
    ContextManager,
    ContextOverflow,
    ModelRequest,
    ToolDefinition,
)


class Manager(ContextManager):
    """Serves one thread for one turn."""

    reveals_tools = True

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._view: View | None = None
        self._logged_offloads: set[str] = set()
        self._tools: tuple[ToolDefinition, ...] = ()

    async def prompt(self, context: Context) -> str:
        return server_lines(context)

    async def call_model(self, context: Context, request: ModelRequest, proceed: CallModel) -> Reply:
        view, compaction = await self._caught_up(context, request), self._settings.compaction
        request = await self._with_tools(context, request, view)
        threshold = compaction.trigger.value
        if compaction.enabled and view.request_tokens(request) > threshold:
            await compact(context, view, threshold)
        try:
            reply = await proceed(evolve(request, messages=view.messages()))
        except ContextOverflow:
            if not (compaction.enabled and await compact(context, view, threshold, overflowed=True)):
                raise
            reply = await proceed(evolve(request, messages=view.messages()))
        return with_resolved_calls(context, reply, self._settings.deferred_tools.mode)

    async def _caught_up(self, context: Context, request: ModelRequest) -> View:
        if self._view is None:
            rewrites = [
                *context.runtime.plugins.collect("forge_context_user_messages", Callable, spec=context.spec)
            ]
            self._view = View(
                self._settings.large_tool_response, rewrites, *of_thread(context, Compacted)[-1:]
            )
            self._logged_offloads = {event.call_id for event in of_thread(context, ResultOffloaded)}
        for call_id in self._view.extend(request.messages):
            if call_id not in self._logged_offloads:
                await context.emit(ResultOffloaded(call_id))
        return self._view

    async def _with_tools(self, context: Context, request: ModelRequest, view: View) -> ModelRequest:
        extra = await offered(context, self._settings.deferred_tools.mode)
        if view.has_offloads and context.tools.get(READ_RESULT.name) is READ_RESULT:
            extra.append(READ_RESULT.definition)
        if not extra:
            return request
        eager = {tool.name for tool in request.tools}  # A loaded tool may have become eager since.
        tools = (*request.tools, *(tool for tool in extra if tool.name not in eager))
        if tools != self._tools:  # Providers encode each tuple once.
            self._tools = tools
        return evolve(request, tools=self._tools)
