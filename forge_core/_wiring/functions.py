"""Python functions as tools."""

import asyncio
import contextvars
import inspect
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, NotRequired, get_type_hints

from forge_core._data.json import Json, plain
from forge_core._data.schema import refuse_constraints
from forge_core._data.shape import Shape, converter, mapping_type
from forge_core._engine.context import ToolContext
from forge_core._errors import ConfigError
from forge_core._values.attachments import Attachment
from forge_core._values.messages import ToolResult
from forge_core._values.tools import Tool
from forge_core._wiring.marks import marks_of


def as_tool(function: Callable[..., Any] | Tool) -> Tool:
    """Describe a function by its signature and docstring."""
    if isinstance(function, Tool):
        return function
    original = function
    while isinstance(original, partial):
        original = original.func
    name = getattr(original, "__name__", type(original).__name__)
    try:
        marks: Json = {"name": name} | marks_of(function)
        if marks["name"] == "<lambda>":
            raise TypeError("it has no name. Use `def`")
        caller = (_cached_caller if inspect.isroutine(function) else _Caller)(function, original)
        return Tool(
            run=caller.run,
            validate=caller.arguments.parse,
            description=caller.description,
            parameters=caller.arguments.schema,
            gated=None if "effect" in marks else False,
            why={} if "effect" in marks else {"gated": "a function without @tool(effect=...) runs unasked"},
            **marks,
        )
    except (TypeError, ValueError, NameError) as error:
        raise ConfigError(f"{name} cannot be a tool: {error.args[0]}.") from error


class _Caller:
    def __init__(self, function: Callable[..., Any], original: Callable[..., Any]) -> None:
        self._function = function
        body = original if inspect.isroutine(original) else type(original).__call__
        self._is_async = inspect.iscoroutinefunction(body)
        self._signature = inspect.signature(function)
        if inspect.isclass(original) or inspect.isgeneratorfunction(body) or inspect.isasyncgenfunction(body):
            raise TypeError("a tool is a function that returns its result")
        hints = get_type_hints(body, include_extras=True)
        bound = function.keywords if isinstance(function, partial) else {}
        self._context_names = [name for name, hint in hints.items() if hint is ToolContext]
        if self._context_names and not self._is_async:
            raise TypeError("it takes a ToolContext, whose methods must be awaited. Make it `async def`")
        parameters = [
            parameter
            for name, parameter in self._signature.parameters.items()
            if name not in (*bound, *self._context_names)
            and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        ]
        types = {p.name: hints.get(p.name, Any) for p in parameters}
        optional = {p.name: NotRequired[types[p.name]] for p in parameters if p.default is not p.empty}
        self.arguments = Shape(mapping_type(types | optional))
        self.description, notes = _read_docstring(inspect.getdoc(original) or "")
        for parameter in parameters:
            refuse_constraints(parameter.default)
            schema = self.arguments.schema["properties"][parameter.name]
            if notes.get(parameter.name):
                schema["description"] = notes[parameter.name]
            if parameter.default is not parameter.empty and parameter.default is not None:
                with suppress(ValueError):  # A default that JSON cannot show is still applied.
                    schema["default"] = plain(converter.unstructure(parameter.default))

    async def run(self, context: ToolContext, arguments: Json) -> ToolResult:
        values = self.arguments.parse(arguments) | dict.fromkeys(self._context_names, context)
        parameters = self._signature.parameters.values()
        leading = [values.pop(p.name, p.default) for p in parameters if p.kind is p.POSITIONAL_ONLY]
        call = partial(self._function, *leading, **values)
        value = call() if self._is_async else await _in_thread(call)
        return _to_result(await value if inspect.isawaitable(value) else value)


_cached_caller = lru_cache(maxsize=1024)(_Caller)  # Hooks hand over the same functions before every turn.


def _read_docstring(text: str) -> tuple[str, dict[str, str | None]]:
    """The description, and a note for each parameter."""
    if "\n" not in text:  # Nothing to parse, so skip the import.
        return text, {}
    import docstring_parser

    docstring = docstring_parser.parse(text)
    notes = {parameter.arg_name: parameter.description for parameter in docstring.params}
    return (docstring.description or "").strip(), notes


def _to_result(value: Any) -> ToolResult:
    if isinstance(value, ToolResult):
        return value
    if isinstance(value, Attachment):
        return ToolResult("", attachments=(value,))
    if isinstance(value, str):
        return ToolResult(value)
    if value is None:
        return ToolResult("Done.")
    try:
        text = json.dumps(converter.unstructure(value), ensure_ascii=False, default=str)
        return ToolResult(text, structured=True)
    except Exception:  # The call worked; calling it a failure would invite a repeat.
        return ToolResult(repr(value))


async def _in_thread(call: Callable[[], Any]) -> Any:
    """Like `asyncio.to_thread`, but a stuck call neither fills a pool nor blocks the exit."""
    ended: Future[tuple[Any, BaseException | None]] = Future()

    def run() -> None:
        if ended.set_running_or_notify_cancel():
            try:
                ended.set_result((call(), None))
            except BaseException as error:  # As a value, because a future cannot carry StopIteration.
                ended.set_result((None, error))

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    value, error = await asyncio.wrap_future(ended)
    if error:
        raise error
    return value
