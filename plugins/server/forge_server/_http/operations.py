"""What Litestar cannot tell from a route's signature. Each is an `operation_class`."""

from dataclasses import dataclass

from litestar.openapi.spec import (
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Operation,
    RequestBody,
    Schema,
)

BYTES = "application/octet-stream"
_JSON, _EVENTS = "application/json", "text/event-stream"
_TEXT = Schema(type=OpenAPIType.STRING)


@dataclass
class TakesBytes(Operation):
    def __post_init__(self) -> None:
        schema = Schema(type=OpenAPIType.STRING, content_media_type=BYTES)
        self.request_body = RequestBody({BYTES: OpenAPIMediaType(schema)})


@dataclass
class StreamsATurn(Operation):
    def __post_init__(self) -> None:
        event = Schema(
            type=OpenAPIType.OBJECT, required=["type", "id"], properties={"type": _TEXT, "id": _TEXT}
        )
        message = Schema(
            type=OpenAPIType.OBJECT,
            description="Each server-sent event, from `turn.created` to `turn.done`. Comments keep it alive.",
            properties={
                "id": Schema(type=OpenAPIType.STRING, description="The sequence number to resume after."),
                "data": Schema(type=OpenAPIType.STRING, content_media_type=_JSON, content_schema=event),
            },
        )
        _reply_types(self)[_EVENTS] = OpenAPIMediaType(message)


@dataclass
class SpeaksMcp(Operation):
    def __post_init__(self) -> None:
        message = Schema(
            type=OpenAPIType.OBJECT,
            description="A JSON-RPC message of MCP.",
            required=["jsonrpc"],
            properties={"jsonrpc": Schema(const="2.0")},
        )
        content = {_JSON: OpenAPIMediaType(message)}
        self.request_body = RequestBody(content, required=True)
        anything = OpenAPIMediaType(Schema())
        self.responses = {
            "200": OpenAPIResponse("The result", content=content | {_EVENTS: anything}),
            "202": OpenAPIResponse("A notification or an answer was taken"),
            "4XX": OpenAPIResponse("Forge's error or, once signed in, JSON-RPC's", content={_JSON: anything}),
        }


def _reply_types(operation: Operation) -> dict[str, OpenAPIMediaType]:
    reply = (operation.responses or {})["200"]
    assert isinstance(reply, OpenAPIResponse)
    reply.content = reply.content or {}
    return reply.content
