"""A span for each thread, provider request and tool call, and the metrics that go with them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from opentelemetry import context as ambient
from opentelemetry.metrics import Histogram
from opentelemetry.trace import Span, SpanKind, StatusCode, get_current_span, set_span_in_context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from forge_core import Reply, ToolCall, ToolResult
from forge_core.events import MAIN, TurnEnded, TurnQueued, TurnStarted
from forge_core.plugin import Context, LimitReached, ModelRequest, Paused, Resources, Tracer, describe_error
from forge_otel._attributes import Attributes, of_agent, of_model, of_place, of_reply, of_request, of_tool
from forge_otel._content import Excerpt
from forge_otel._logs import is_resumed
from forge_otel._metrics import Metrics
from forge_otel._providers import get_meter, get_tracer, hide_credentials
from forge_otel._settings import Settings

T = TypeVar("T")

W3C = TraceContextTextMapPropagator()
_OUTCOME, _ERROR = "forge.outcome", "error.type"
_CALL_ERRORS = {"error": "tool_error", "unknown": "outcome_unknown", "not_run": "not_run"}
"""A denial is the system at work, and no error."""


class SpanTracer(Tracer):
    def __init__(self, resources: Resources, settings: Settings) -> None:
        hide_credentials(resources)
        self._resources, self._settings = resources, settings
        self._tracer, self._metrics = get_tracer(), Metrics(get_meter())

    def labels(self) -> Mapping[str, str]:
        """With no span to continue, a root of no length: it is sent even if the turn's process is killed."""
        if not (parent := get_current_span()).get_span_context().is_valid:
            parent = self._tracer.start_span("start_turn")
            parent.end()
        labels: dict[str, str] = {}
        W3C.inject(labels, set_span_in_context(parent))
        return labels

    async def run_thread(self, context: Context, proceed: Callable[[], Awaitable[T]]) -> T:
        is_main = context.thread == MAIN
        parent = (
            W3C.extract(context.events(TurnStarted)[-1].labels, ambient.get_current()) if is_main else None
        )
        name = f"invoke_agent {context.spec.name}".strip()
        with self._span(name, of_agent(context), of_place(context), parent=parent) as (span, _):
            if not is_main:
                return await proceed()
            self._note_arrival(context, span)
            self._metrics.running.add(1)
            try:
                return await proceed()
            finally:
                self._metrics.running.add(-1)

    async def call_provider(
        self, context: Context, request: ModelRequest, proceed: Callable[[], Awaitable[Reply]]
    ) -> Reply:
        model, metrics = of_model("chat", request.full_model), self._metrics
        name, details = f"chat {request.model}", of_place(context) | of_request(request)
        with self._span(name, model, details, metrics.model_seconds, SpanKind.CLIENT) as (span, _):
            if self._shows_content(span):
                span.set_attribute("gen_ai.system_instructions", self._excerpt().instructions(request.system))
                span.set_attribute("gen_ai.input.messages", self._excerpt().input(request.messages))
            reply = await proceed()
            span.set_attributes(of_reply(reply))
            if self._shows_content(span):
                span.set_attribute("gen_ai.output.messages", self._excerpt().output(reply))
            if reply.usage.total:
                metrics.tokens.record(reply.usage.input, model | {"gen_ai.token.type": "input"})
                metrics.tokens.record(reply.usage.output, model | {"gen_ai.token.type": "output"})
            if reply.usage.cost:
                metrics.cost.add(reply.usage.cost, model)
            return reply

    async def run_call(
        self, context: Context, call: ToolCall, proceed: Callable[[], Awaitable[ToolResult]]
    ) -> ToolResult:
        tool, details = of_tool(context, call), of_place(context) | {"gen_ai.tool.call.id": call.id}
        name = f"execute_tool {tool['gen_ai.tool.name']}"
        with self._span(name, tool, details, self._metrics.tool_seconds) as (span, ending):
            if self._shows_content(span):
                span.set_attribute("gen_ai.tool.call.arguments", self._excerpt().arguments(call.arguments))
            result = await proceed()
            ending[_OUTCOME] = result.outcome
            if result.outcome in _CALL_ERRORS:
                ending[_ERROR] = _CALL_ERRORS[result.outcome]
                self._fail(span, result.text)
            elif self._shows_content(span):
                span.set_attribute("gen_ai.tool.call.result", self._excerpt().text(result.text))
            return result

    def turn_ended(self, session: str, started: TurnStarted, ended: TurnEnded) -> None:
        """Only a failure's reason is a fixed word: whoever cancels may give any."""
        ending = {_OUTCOME: ended.status} | ({_ERROR: ended.reason} if ended.status == "failed" else {})
        self._metrics.ended.add(1, ending)
        self._metrics.turn_seconds.record(max(ended.at - started.at, 0), ending)

    def _note_arrival(self, context: Context, span: Span) -> None:
        if is_resumed(context):
            span.set_attribute("forge.turn.resumed", True)
            self._metrics.resumed.add(1)
        elif (queued := context.events(TurnQueued)) and queued[-1].turn == context.turn:
            seconds = max(time.time() - queued[-1].at, 0)  # By two machines' clocks.
            span.set_attribute("forge.turn.queue.duration", seconds)
            self._metrics.queued_seconds.record(seconds)

    @contextmanager
    def _span(
        self,
        name: str,
        operation: Attributes,
        details: Attributes,
        duration: Histogram | None = None,
        kind: SpanKind = SpanKind.INTERNAL,
        parent: ambient.Context | None = None,
    ) -> Iterator[tuple[Span, Attributes]]:
        """Gives the span, and how it ended. `duration` gets that and `operation`, but no `details`."""
        span, ending = self._tracer.start_span(name, parent, kind, operation | details), {_OUTCOME: "ok"}
        token, began = ambient.attach(set_span_in_context(span)), time.perf_counter()
        try:
            yield span, ending
        except (Paused, asyncio.CancelledError) as stop:
            ending[_OUTCOME] = "paused" if isinstance(stop, Paused) else "stopped"
            raise
        except Exception as error:
            ending[_OUTCOME] = "error"
            ending[_ERROR] = error.reason if isinstance(error, LimitReached) else type(error).__name__
            self._fail(span, describe_error(error))
            raise
        finally:
            if duration:
                duration.record(time.perf_counter() - began, operation | ending)
            span.set_attributes(ending)
            span.end()
            ambient.detach(token)

    def _fail(self, span: Span, text: str) -> None:
        span.set_status(StatusCode.ERROR, self._excerpt().text(text) if self._shows_content(span) else None)

    def _shows_content(self, span: Span) -> bool:
        return self._settings.content and span.is_recording()

    def _excerpt(self) -> Excerpt:
        return Excerpt(self._resources, self._settings.content_limit)
