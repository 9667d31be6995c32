"""Where a model's weights come from, and what the part of a name after `local/` means."""

import os
import re
from pathlib import Path

from attrs import frozen
from platformdirs import user_cache_path

_HUB_NAME = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>.+\.gguf))?", re.ASCII)


@frozen
class HubGguf:
    """A GGUF file on Hugging Face. With no `file`, one is chosen."""

    repo: str
    file: str | None


@frozen
class Checkpoint:
    """Safetensors on Hugging Face, to be converted."""

    repo: str
    revision: str
    quantization: str

    @property
    def gguf_path(self) -> Path:
        return (
            cache_folder() / f"{self.repo.replace('/', '--')}-{self.revision[:12]}-{self.quantization}.gguf"
        )


Source = Path | HubGguf | Checkpoint


def cache_folder() -> Path:
    chosen = os.environ.get("FORGE_MODEL_CACHE")
    return Path(chosen).absolute() if chosen else user_cache_path("forge") / "models"


def parse_source(name: str) -> Path | HubGguf:
    """Raise ValueError for a malformed name, or a path that is no GGUF file."""
    if name.startswith((".", "~")) or Path(name).is_absolute():
        # Path.expanduser raises for an unknown user; this leaves a path that is reported as missing.
        path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111
        _check_gguf(path)
        return path
    match = _HUB_NAME.fullmatch(name)
    if match and not match["repo"].endswith(".gguf") and ".." not in name and "--" not in match["repo"]:
        return HubGguf(match["repo"], match["file"])
    if name.endswith(".gguf"):
        raise ValueError(
            f"{name!r} is not a local model. Write './{name}' for a file on disk, "
            "or OWNER/REPO/FILE.gguf for one on Hugging Face."
        )
    raise ValueError(
        f"{name!r} is not a local model. Write 'starter', OWNER/REPO or OWNER/REPO/FILE.gguf "
        "for Hugging Face, or a path that starts with './', '/' or '~'."
    )


def _check_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as error:
        raise ValueError(
            f"{path} cannot be read: {error.strerror}. Give the path of a .gguf file."
        ) from error
    if magic != b"GGUF":
        raise ValueError(
            f"{path} is not a GGUF file. Get the model's GGUF build, or convert it with llama.cpp."
        )
