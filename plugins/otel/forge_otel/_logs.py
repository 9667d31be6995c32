"""Log records as JSON lines, which say in which session, turn and thread they were made."""

import json
import logging
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from math import isfinite
from typing import Any, TypeVar
from weakref import WeakSet

from forge_core.events import MAIN, TurnEnded, TurnResumed, TurnStarted
from forge_core.plugin import Context, Resources, Tracer

T = TypeVar("T")

logger = logging.getLogger("forge")

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}
_place: ContextVar[dict[str, str]] = ContextVar("forge_otel.place")
_formatters: "WeakSet[JsonFormatter]" = WeakSet()
_secrets: WeakSet[Any] = WeakSet()
"""Those of every runtime, since they all share the process's logs."""


class JsonFormatter(logging.Formatter):
    """One JSON object for each record, with no secret. Make it before the runtime.

    It reads the ids from where it is called, so put it on a `QueueHandler`, not behind one.
    """

    def __init__(self) -> None:
        super().__init__()
        _formatters.add(self)

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        extra = {key: value for key, value in vars(record).items() if key not in _STANDARD}
        for key, value in (_place.get({}) | _current_span() | extra).items():
            line.setdefault(key, value)
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps({key: _fit_to_log(value) for key, value in line.items()})


class LogTracer(Tracer):
    async def run_thread(self, context: Context, proceed: Callable[[], Awaitable[T]]) -> T:
        with _logging_in(context.session.id, context.turn, context.thread):
            if context.thread == MAIN:
                verb = "resumed" if is_resumed(context) else "started"
                logger.info("Turn %s of the session %r %s.", context.turn, context.session.id, verb)
            return await proceed()

    def turn_ended(self, session: str, started: TurnStarted, ended: TurnEnded) -> None:
        extra: dict[str, Any] = {"outcome": ended.status, "reason": ended.reason}
        extra |= {"seconds": round(ended.at - started.at, 3)}
        extra |= {"input_tokens": ended.usage.input, "output_tokens": ended.usage.output}
        if len(parent := started.labels.get("traceparent", "").split("-")) == 4:
            extra["trace_id"], extra["span_id"] = parent[1:3]
        with _logging_in(session, ended.turn, MAIN):
            logger.info(
                "Turn %s of the session %r ended: %s.", ended.turn, session, ended.status, extra=extra
            )


def log_tracers(resources: Resources) -> list[Tracer]:
    """Empty, unless something would show what it logs."""
    _secrets.add(resources.secrets)
    return [LogTracer()] if _formatters or logger.isEnabledFor(logging.INFO) else []


def is_resumed(context: Context) -> bool:
    return any(event.turn == context.turn for event in context.events(TurnResumed))


def without_secrets(text: str) -> str:
    for secrets in list(_secrets):
        text = secrets.clean(text)
    return text


@contextmanager
def _logging_in(session: str, turn: str, thread: str) -> Iterator[None]:
    token = _place.set(place := {"session": session, "turn": turn, "thread": thread})
    try:
        yield
    finally:
        _place.reset(token)
        place.clear()  # A task that began in the turn, as a pool's may, still holds it.


def _fit_to_log(value: object) -> object:
    if value is None or isinstance(value, int) or (isinstance(value, float) and isfinite(value)):
        return value
    return without_secrets(str(value))


def _current_span() -> dict[str, str]:
    if "forge_otel._spans" not in sys.modules:  # Tracing is off, and logs must not load it.
        return {}
    from opentelemetry.trace import get_current_span

    if not (span := get_current_span()).is_recording():  # It was not sampled, or its turn is over.
        return {}
    ids = span.get_span_context()
    return {"trace_id": f"{ids.trace_id:032x}", "span_id": f"{ids.span_id:016x}"}
