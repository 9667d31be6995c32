"""A real but tiny model with random weights, and a stand-in for Hugging Face that serves it."""

import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import gguf
import numpy as np
import pytest

from forge_local_model._convert import convert

WIDTH = 64
SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
LETTERS = [chr(code) for code in range(33, 127)]
# Byte-level BPE spells the other 162 bytes with these characters.
OTHER_BYTES = [chr(code) for code in [*range(161, 173), *range(174, 324)]]
TOKENS = [*SPECIAL, *LETTERS, *OTHER_BYTES, "ab"]
CHATML = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def random_weights():
    random = np.random.default_rng(0)
    matrices = ["self_attn.q", "self_attn.k", "self_attn.v", "self_attn.o", "mlp.gate", "mlp.up", "mlp.down"]
    norms = ["norm", "layers.0.input_layernorm", "layers.0.post_attention_layernorm"]
    weights = {f"layers.0.{name}_proj": random.normal(size=(WIDTH, WIDTH)) for name in matrices}
    weights |= {name: np.ones(WIDTH) for name in norms}
    # Only letters score highly, so the model writes text and never stops by itself.
    scale = np.array([[1 if token.isascii() and token.isalpha() else 0.001] for token in TOKENS])
    weights["embed_tokens"] = random.normal(size=(len(TOKENS), WIDTH)) * scale
    return {f"model.{name}.weight": values.astype(np.float32) for name, values in weights.items()}


def safetensors(weights):
    header, data = {}, b""
    for name, values in weights.items():
        encoded = gguf.quantize(values, gguf.GGMLQuantizationType.BF16).tobytes()
        offsets = [len(data), len(data) + len(encoded)]
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": offsets}
        data += encoded
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + data


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    documents = {
        "config.json": {
            "vocab_size": len(TOKENS),
            "max_position_embeddings": 8192,
            "num_hidden_layers": 1,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_attention_heads": 2,
            "num_key_value_heads": 2,
            "rms_norm_eps": 1e-5,
            "rope_theta": 10000,
            "bos_token_id": 1,
            "eos_token_id": 2,
        },
        "tokenizer.json": {
            "model": {"vocab": {token: id for id, token in enumerate(TOKENS)}, "merges": ["a b"]},
            "added_tokens": [{"id": id, "content": token} for id, token in enumerate(SPECIAL)],
        },
        "tokenizer_config.json": {"chat_template": CHATML},
    }
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(document))
    (folder / "model.safetensors").write_bytes(safetensors(random_weights()))
    return folder


@pytest.fixture(scope="session")
def tiny_gguf(checkpoint, tmp_path_factory):
    path = tmp_path_factory.mktemp("gguf") / "tiny.gguf"
    convert(checkpoint, path, "Q8_0")
    return path


@pytest.fixture(autouse=True)
def logs(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state" / "forge" / "log"


@pytest.fixture
def servers():
    """Lists the ids of the model servers that a process has started."""

    def started_by(parent="self"):
        lists = Path(f"/proc/{parent}/task").glob("*/children")
        children = [int(pid) for path in lists for pid in path.read_text().split()]
        return [pid for pid in children if "local_model._serve" in Path(f"/proc/{pid}/cmdline").read_text()]

    return started_by


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.repos = {}
        self.forbidden = set()
        self.requests = []
        self.stall = False
        self.stalled = threading.Event()
        self.closing = threading.Event()


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        listing = re.match(r"/api/models/([^/]+/[^/]+)/tree/", self.path)
        download = re.match(r"/([^/]+/[^/]+)/resolve/\w+/(.+)", self.path)
        repo = match[1] if (match := listing or download) else None
        if repo in hub.forbidden:
            self.answer(403)
        elif repo not in hub.repos:
            self.answer(404, error="RepoNotFound")
        elif listing:
            entries = [{"type": "file", "path": name, "size": 1, "oid": "0"} for name in hub.repos[repo]]
            self.answer(200, json.dumps(entries).encode())
        elif download[2] in hub.repos[repo]:
            self.answer(200, hub.repos[repo][download[2]])
        else:
            self.answer(404, error="EntryNotFound")

    do_HEAD = do_GET  # noqa: N815

    def answer(self, status, body=b"", error=""):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("X-Error-Code", error)
        self.end_headers()
        if self.command == "GET" and self.server.stall and "/resolve/" in self.path:
            self.server.stalled.set()
            self.server.closing.wait()
        elif self.command == "GET":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        monkeypatch.setenv("FORGE_MODEL_CACHE", str(tmp_path / "models"))
        for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(name, raising=False)
        yield server
        server.closing.set()
        server.shutdown()
