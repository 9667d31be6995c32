"""From an HTTP response to the JSON values in it, whether or not it is a stream."""

import json
import re
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from forge_core import Reply

from . import _failures as failures
from ._client import Response
from ._sse import MAX_BYTES, EventParser

T = TypeVar("T")

_EVENT_START = re.compile(rb"(\xef\xbb\xbf)?\s*(data|event|id|retry|):")


class Decoder(Protocol):
    """Builds one reply in some wire format.

    It may trust the shape of what it is fed: what it raises on another shape is reported as garbage.
    """

    def feed(self, payload: Any) -> bool | None:
        """Take an event's data, or the whole body of a response that is no stream. True ends the reply."""

    def reply(self, ended: bool) -> Reply:
        """`ended` is false if the stream just closed, with nothing to mark its end."""


_WRONG_SHAPE = (ValueError, TypeError, AttributeError, LookupError, RecursionError)


async def read_reply(response: Response, decoder: Decoder) -> Reply:
    """Raises `Failure`."""
    await _check_status(response)
    start = b""
    if not response.headers.get("content-type", "").lower().startswith("text/event-stream"):
        start = await _read_start(response)
    if not start or _EVENT_START.match(start):
        ended = await _feed_events(response, decoder, start)
    elif ended := bool(text := (await _read_text(response, start)).strip()):
        _feed(decoder, text)
    try:
        return decoder.reply(ended)
    except _WRONG_SHAPE as error:
        raise failures.unreadable(str(error)) from error


async def read_document(response: Response, read: Callable[[Any], T]) -> T:
    """Raises `Failure`."""
    await _check_status(response)
    text = await _read_text(response)
    try:
        return read(json.loads(text))
    except _WRONG_SHAPE as error:
        raise failures.unreadable(text, "the document asked for") from error


async def _check_status(response: Response) -> None:
    if not 200 <= response.status < 300:
        text = await _read_text(response)
        raise failures.from_response(response.status, response.reason, response.headers, text)


async def _feed_events(response: Response, decoder: Decoder, start: bytes) -> bool:
    parser = EventParser()
    chunk = start or await response.read()
    while chunk:
        for name, data in parser.feed(chunk):
            if name == "error":
                raise failures.from_payload(_json_or_text(data))
            if data == "[DONE]" or (data and name != "ping" and _feed(decoder, data)):
                await response.drain()
                return True
        chunk = await response.read()
    return False


def _feed(decoder: Decoder, data: str) -> bool | None:
    try:
        payload = json.loads(data)
        if payload is None:
            return False
        if payload.get("error") or payload.get("object") == "error":
            raise failures.from_payload(payload)
        return decoder.feed(payload)
    except _WRONG_SHAPE as error:
        raise failures.unreadable(data) from error


async def _read_start(response: Response) -> bytes:
    """Enough to tell a document from a stream that is not labelled as one."""
    start = b""
    while len(start.lstrip()) < 16 and len(start) < 2**12 and (chunk := await response.read()):
        start += chunk
    return start


async def _read_text(response: Response, start: bytes = b"") -> str:
    body = bytearray(start)
    while chunk := await response.read():
        body += chunk
        if len(body) > MAX_BYTES:
            raise failures.unreadable(f"a body of more than {MAX_BYTES:,} bytes")
    return body.decode("utf-8-sig", "replace")


def _json_or_text(data: str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return data
