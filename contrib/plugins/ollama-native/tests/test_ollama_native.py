import json

import pytest

from forge_kit.contracts import HttpProviderContract


def lines(reply):
    calls = [{"function": {"name": call.name, "arguments": call.arguments}} for call in reply.calls]
    counts = {"prompt_eval_count": reply.usage.input, "eval_count": reply.usage.output}
    parts = [
        {"message": {"role": "assistant", "content": reply.text, "tool_calls": calls}, "done": False},
        {
            "message": {"role": "assistant", "content": ""},
            "done": True,
            "done_reason": reply.finish,
            **counts,
        },
    ]
    return [f"{json.dumps(part, ensure_ascii=False)}\n".encode() for part in parts]


class TestOllama(HttpProviderContract):
    content_type = "application/x-ndjson"

    @pytest.fixture
    def table(self, url):
        return {"type": "ollama-native", "base_url": url}

    @pytest.fixture
    def encode(self):
        return lines
