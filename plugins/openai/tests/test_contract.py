import json

import pytest

from forge_kit.contracts import HttpProviderContract


def events(*data):
    return [f"data: {json.dumps(each, ensure_ascii=False)}\n\n".encode() for each in data]


def chat(reply):
    calls = [
        {"index": at, "id": call.id, "function": {"name": call.name, "arguments": json.dumps(call.arguments)}}
        for at, call in enumerate(reply.calls)
    ]
    usage = {"prompt_tokens": reply.usage.input, "completion_tokens": reply.usage.output}
    *frames, last = events(
        {"choices": [{"delta": {"content": reply.text, "tool_calls": calls}}]},
        {"choices": [{"delta": {}, "finish_reason": reply.finish}], "usage": usage},
    )
    return [*frames, last + b"data: [DONE]\n\n"]


def responses(reply):
    said = {"type": "message", "id": "msg_1", "content": [{"type": "output_text", "text": reply.text}]}
    calls = [
        {
            "type": "function_call",
            "call_id": call.id,
            "name": call.name,
            "arguments": json.dumps(call.arguments),
        }
        for call in reply.calls
    ]
    usage = {"input_tokens": reply.usage.input, "output_tokens": reply.usage.output}
    ending = {"status": "completed", "output": [said, *calls], "usage": usage}
    if reply.finish == "length":
        ending |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return events(
        {"type": "response.output_text.delta", "item_id": "msg_1", "output_index": 0, "delta": reply.text},
        {"type": f"response.{ending['status']}", "response": ending},
    )


class TestChatCompletions(HttpProviderContract):
    @pytest.fixture
    def table(self, url):
        return {"type": "openai", "base_url": url, "retry_delay": 0}

    @pytest.fixture
    def encode(self):
        return chat


class TestResponses(HttpProviderContract):
    @pytest.fixture
    def table(self, url):
        return {"type": "openai-responses", "base_url": url, "retry_delay": 0}

    @pytest.fixture
    def encode(self):
        return responses
