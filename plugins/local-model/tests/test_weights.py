"""Downloading and converting, with the real client against a stand-in for Hugging Face."""

import asyncio
from pathlib import Path

import gguf
import pytest

from forge_core import ModelError
from forge_local_model._sources import Checkpoint, HubGguf
from forge_local_model._weights import obtain_gguf

TINY = Checkpoint("acme/tiny", "a" * 40, "Q4_0")


@pytest.fixture
def published(hub, checkpoint):
    hub.repos[TINY.repo] = {path.name: path.read_bytes() for path in checkpoint.iterdir()}


def publish(hub, *names):
    hub.repos["acme/models"] = {name: name.encode() for name in names}


async def test_a_repository_gives_a_four_bit_file_and_then_needs_no_network(hub, capfd):
    publish(hub, "README.md", "m-F16.gguf", "m-Q4_K_M.gguf", "m-Q8_0.gguf", "mmproj-Q4_K_M.gguf")
    path = await obtain_gguf(HubGguf("acme/models", None))
    assert path.read_text() == "m-Q4_K_M.gguf"
    assert "m-Q4_K_M.gguf: 100%" in capfd.readouterr().err

    hub.requests.clear()
    assert await obtain_gguf(HubGguf("acme/models", None)) == path
    assert hub.requests == []


async def test_every_part_of_a_split_model_is_downloaded(hub):
    parts = ["big/m-00001-of-00002.gguf", "big/m-00002-of-00002.gguf"]
    publish(hub, *parts)
    path = await obtain_gguf(HubGguf("acme/models", None))
    assert path.read_text() == parts[0]
    assert sorted(part.read_text() for part in path.parent.iterdir()) == parts


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (HubGguf("acme/models", None), "Name one of them:\n  acme/models/1b-Q4_0.gguf\n  acme/models/7b"),
        (HubGguf("acme/models", "other.gguf"), "has no acme/models/other.gguf"),
        (HubGguf("acme/plain", None), "holds no GGUF file"),
        (HubGguf("acme/absent", None), "no repository acme/absent"),
        (HubGguf("acme/gated", "m.gguf"), "refuses access to acme/gated.*HF_TOKEN"),
    ],
)
async def test_a_model_that_cannot_be_had_is_explained(hub, capfd, source, message):
    publish(hub, "1b-Q4_0.gguf", "7b-Q4_0.gguf")
    hub.repos["acme/plain"] = {"model.safetensors": b""}
    hub.forbidden.add("acme/gated")
    with pytest.raises(ModelError, match=message):
        await obtain_gguf(source)
    assert "Traceback" not in capfd.readouterr().err


async def test_no_network_is_explained(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(ModelError, match="Check the network connection"):
        await obtain_gguf(HubGguf("acme/models", None))


async def test_a_cancelled_download_leaves_no_partial_file(hub, tmp_path):
    publish(hub, "m.gguf")
    hub.stall = True
    download = asyncio.create_task(obtain_gguf(HubGguf("acme/models", "m.gguf")))
    assert await asyncio.to_thread(hub.stalled.wait, 60)
    assert list(tmp_path.rglob("*.incomplete"))
    download.cancel()
    with pytest.raises(asyncio.CancelledError):
        await download
    assert not list(tmp_path.rglob("*.incomplete"))


@pytest.mark.usefixtures("published")
async def test_concurrent_runs_convert_once_over_an_interrupted_conversion(capfd):
    TINY.gguf_path.parent.mkdir()
    TINY.gguf_path.with_suffix(".partial").write_bytes(b"GGUF, cut short")
    assert await asyncio.gather(obtain_gguf(TINY), obtain_gguf(TINY)) == [TINY.gguf_path] * 2
    assert capfd.readouterr().err.count("Converting to GGUF:   0%") == 1
    assert not list(TINY.gguf_path.parent.glob("*.partial"))
    encodings = {tensor.name: tensor.tensor_type.name for tensor in gguf.GGUFReader(TINY.gguf_path).tensors}
    assert encodings["token_embd.weight"] == "Q8_0"
    assert encodings["blk.0.attn_q.weight"] == "Q4_0"
    assert encodings["output_norm.weight"] == "F32"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.usefixtures("published")
async def test_a_full_disk_is_explained_and_leaves_no_model():
    TINY.gguf_path.parent.mkdir()
    TINY.gguf_path.with_suffix(".partial").symlink_to("/dev/full")
    with pytest.raises(ModelError, match=r"No space left.*FORGE_MODEL_CACHE"):
        await obtain_gguf(TINY)
    assert {path.suffix for path in TINY.gguf_path.parent.iterdir()} <= {".lock"}
