"""Reading a request's JSON, as strictly as a spec's file."""

import asyncio
from typing import Any, TypeAlias, TypeVar

from litestar import Request
from litestar.params import JSONBody, SkipValidation

from forge_core.plugin import OverLimit, parse_as, parse_json
from forge_server._http.errors import Refusal

T = TypeVar("T")
MAX_BODY_BYTES = 2**20
_QUICK_BYTES = 2**16

Body: TypeAlias = JSONBody[SkipValidation[T]]
"""`data: Body[Change]` gives a route its JSON as an attrs class. An unknown key or a wrong type is a 400."""


class CheckedRequest(Request[Any, Any, Any]):
    async def body(self) -> bytes:
        """No body is as good as an empty one, whose missing keys are then named."""
        return await super().body() or (b"{}" if self.route_handler.parsed_data_field else b"")

    async def json(self) -> Any:
        body, field = await self.body(), self.route_handler.parsed_data_field
        annotation = field.annotation if field else Any
        if field:  # Or a stream would hold the body of its request for as long as it is open.
            self._body = self._connection_state.body = b""
        if len(body) <= _QUICK_BYTES:
            return _read(body, annotation)
        return await asyncio.to_thread(_read, body, annotation)


def _read(body: bytes, annotation: Any) -> Any:
    try:
        data = parse_json(body.decode("utf-8-sig"), limit=len(body) + MAX_BODY_BYTES)
    except ValueError as error:
        status = 422 if isinstance(error, OverLimit) else 400
        raise Refusal(status, f"The body cannot be read as JSON: {error}.") from error
    try:
        return parse_as(annotation, data)
    except ValueError as error:
        raise Refusal(400, f"The body does not fit this route.\n{error}") from error
