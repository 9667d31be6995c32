import json

import pytest

from forge_kit.contracts import HttpProviderContract


def events(reply):
    yield {"type": "message_start", "message": {"usage": {"input_tokens": reply.usage.input}}}
    blocks = [({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text})]
    for call in reply.calls:
        start = {"type": "tool_use", "id": call.id, "name": call.name, "input": {}}
        blocks.append((start, {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}))
    for index, (start, delta) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    reason = "max_tokens" if reply.finish == "length" else "tool_use" if reply.calls else "end_turn"
    usage = {"output_tokens": reply.usage.output}
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


class TestMessages(HttpProviderContract):
    @pytest.fixture
    def table(self, url):
        return {"type": "anthropic", "base_url": url, "retry_delay": 0}

    @pytest.fixture
    def encode(self):
        return lambda reply: [
            f"event: {event['type']}\ndata: {json.dumps(event, ensure_ascii=False)}\n\n".encode()
            for event in events(reply)
        ]
