"""The body of a request, made of parts that are each encoded once."""

import re
from typing import Any

from attrs import frozen

from forge_core import Attachment
from forge_core.plugin import ModelRequest, ToolDefinition
from forge_model_http._encoding import encode, encode_tools, to_json
from forge_model_http._history import read_history
from forge_model_http._schemas import object_schema

from ._blocks import text_block
from ._output import enforceable
from ._params import api_params
from ._settings import MessagesSettings
from ._turns import Turn, Turns, continues_without_thinking, marked

_PLACE = re.compile(r"messages\.(\d{1,6})\.content\.(\d{1,6})")


@frozen
class Body:
    parts: list[bytes]
    turns: list[Turn]
    enforces_schema: bool

    @property
    def has_thinking(self) -> bool:
        return any(block.is_thinking for turn in self.turns for block in turn.blocks)

    def files_at(self, complaint: str) -> tuple[Attachment, ...]:
        """Those of the block that the API's complaint points to, else those of its turn."""
        if not (place := _PLACE.search(complaint)) or int(place[1]) >= len(self.turns):
            return ()
        blocks, position = self.turns[int(place[1])].blocks, int(place[2])
        exact = blocks[position].files if position < len(blocks) else ()
        return exact or tuple(file for block in blocks for file in block.files)


def encode_request(
    request: ModelRequest, settings: MessagesSettings, thinking_before: int, schema_refused: bool
) -> Body:
    history = read_history(request.messages, Turns, request.full_model, bool(request.tools), thinking_before)
    turns = history.finished()
    options: dict[str, Any] = api_params(request, settings.max_tokens) | {
        "model": request.model,
        "stream": True,
    }
    if options.get("thinking", {}).get("type") == "enabled" and continues_without_thinking(turns):
        del options["thinking"]  # With a budget, thinking cannot start in the middle of a loop.
    system, schema = request.system, None
    if wanted := request.response_format.json_schema:
        described = {"description": wanted.description} if wanted.description else {}
        if not schema_refused and (schema := enforceable(described | wanted.schema)):
            format = {"type": "json_schema", "schema": schema}
            options["output_config"] = options.get("output_config", {}) | {"format": format}
        if not schema or not settings.is_anthropic:  # Other servers may ignore it without a word.
            told = to_json(described | wanted.schema)
            system = f"{system}\n\nGive your final answer as only JSON that fits this schema: {told}".lstrip()
    # The param is the API's automatic caching, whose lifetime may conflict with that of our breakpoints.
    cache = settings.prompt_cache and "cache_control" not in options
    parts = [encode(options).removesuffix(b"}")]
    if request.tools:
        parts.append(b',"tools":' + _array(encode_tools(request.tools, _tool), cache))
    if system.strip():
        parts.append(b',"system":' + _array(text_block(system).json, cache))
    parts += [b',"messages":[', *history.pieces(cache), b"]}"]
    return Body(parts, turns, schema is not None)


def _array(objects: bytes, breakpoint: bool) -> bytes:
    return b"[%b]" % (marked(objects) if breakpoint else objects)


def _tool(tool: ToolDefinition) -> dict[str, Any]:
    described = {"description": tool.description} if tool.description else {}
    return {"name": tool.name, **described, "input_schema": object_schema(tool.parameters)}
