"""Turn a SmolLM2 checkpoint (Llama layers, BF16 safetensors) into a GGUF file, without torch."""

import json
import os
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from filelock import FileLock
from gguf import GGMLQuantizationType as Encoding
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from forge_local_model._progress import ProgressBar

CHECKPOINT_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")

# Quantising makes several float32 copies, so a whole embedding table would cost gigabytes.
_ROWS_AT_ONCE = 512


def convert(checkpoint: Path, target: Path, quantization: str) -> None:
    """Create `target` unless it exists. It appears whole or not at all, whoever else is converting."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if target.exists():
            return
        partial = target.with_suffix(".partial")
        try:
            _write_gguf(checkpoint, partial, Encoding[quantization])
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _write_gguf(checkpoint: Path, path: Path, encoding: Encoding) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    writer = gguf.GGUFWriter(path, "llama")
    _add_dimensions(writer, config)
    _add_tokenizer(writer, checkpoint)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    rotary_heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    tensors = SafetensorsLocal(checkpoint / "model.safetensors").tensors
    size = sum(tensor.data_range.size for tensor in tensors.values())
    with ProgressBar(desc="Converting to GGUF", total=size) as bar:
        for checkpoint_name, tensor in tensors.items():
            name = names[checkpoint_name.removesuffix(".weight")]
            rows = _read_rows(tensor)
            if heads := rotary_heads.get(name.rpartition(".")[2]):
                rows = _interleave_halves(rows, heads)
            chosen = _choose_encoding(name, tensor, encoding)
            data = _encode(rows, chosen)
            writer.add_tensor(f"{name}.weight", data if len(tensor.shape) > 1 else data[0], raw_dtype=chosen)
            bar.update(tensor.data_range.size)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _add_dimensions(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, checkpoint: Path) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(ids, key=ids.__getitem__)
    control = {added["content"] for added in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    special = gguf.SpecialVocab(checkpoint, load_merges=True)
    special.add_special_token["bos"] = False  # the chat template writes it
    special.add_to_gguf(writer, quiet=True)


def _read_rows(tensor: LocalTensor) -> NDArray[np.uint8]:
    """The tensor's BF16 bytes, one row of the matrix to a row."""
    return np.asarray(tensor.mmap_bytes()).reshape(-1, 2 * tensor.shape[-1])


def _interleave_halves(rows: NDArray[np.uint8], heads: int) -> NDArray[np.uint8]:
    """Transformers rotates row i with row i + half of a head; llama.cpp rotates neighbours."""
    return rows.reshape(heads, 2, -1, rows.shape[1]).swapaxes(1, 2).reshape(rows.shape)


def _choose_encoding(name: str, tensor: LocalTensor, wanted: Encoding) -> Encoding:
    if len(tensor.shape) == 1:
        return Encoding.F32
    # The embeddings double as the output layer, where four bits cost the most accuracy.
    return Encoding.Q8_0 if name == "token_embd" else wanted


def _encode(rows: NDArray[np.uint8], encoding: Encoding) -> NDArray[Any]:
    return np.concatenate(
        [
            gguf.quantize(gguf.dequantize(rows[start : start + _ROWS_AT_ONCE], Encoding.BF16), encoding)
            for start in range(0, len(rows), _ROWS_AT_ONCE)
        ]
    )
