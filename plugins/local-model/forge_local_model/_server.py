"""A llama.cpp server for one model, in a child process."""

import os
import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from attrs import field, frozen
from platformdirs import user_log_path

from forge_core import ModelError
from forge_local_model._child import Child, ChildDied, JobFailed, spawn
from forge_local_model._model import Model

# What Python and llama.cpp need to find their libraries and devices. No key is among them.
_INHERITED = (
    "CUDA_VISIBLE_DEVICES",
    "DYLD_LIBRARY_PATH",
    "HOME",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYTHONHOME",
    "PYTHONPATH",
    "SYSTEMROOT",
    "TMPDIR",
)
_LOG_LINES_QUOTED = 8


@frozen
class Server:
    address: str
    api_key: str = field(repr=False)
    child: Child
    log: Path

    @property
    def alive(self) -> bool:
        return self.child.exit_status is None

    def describe_death(self) -> str:
        return (
            f"The local model's server ended with status {self.child.exit_status}, "
            f"perhaps for lack of memory. The next request starts it again. {_quote(self.log)}"
        )


@asynccontextmanager
async def run_server(gguf: Path, model: Model) -> AsyncIterator[Server]:
    """Serve on a free loopback port for the length of the block. The log is kept if the server fails."""
    api_key = secrets.token_urlsafe()
    job = {
        "path": str(gguf),
        "api_key": api_key,
        "context_size": model.context_size,
        "chat_template": model.chat_template,
        "threads": model.threads,
    }
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    env["OMP_WAIT_POLICY"] = "PASSIVE"  # spinning threads are several times slower on a busy computer
    folder = user_log_path("forge", ensure_exists=True)
    with tempfile.NamedTemporaryFile(dir=folder, prefix="local-model-", suffix=".log", delete=False) as file:
        log = Path(file.name)
        async with spawn("forge_local_model._serve", job, env=env, log=file.file) as child:
            failed = False
            try:
                yield Server(await child.read_answer(), api_key, child, log)
            except (JobFailed, ChildDied) as error:
                failed = True
                raise ModelError(
                    f"llama.cpp could not load {gguf}. The usual causes are a damaged file (get it again), "
                    "too little memory (lower context_size) and a mistake in chat_template. " + _quote(log)
                ) from error
            finally:
                if not failed and child.exit_status is None:
                    log.unlink(missing_ok=True)


def _quote(log: Path) -> str:
    lines = log.read_text("utf-8", "replace").splitlines()[-_LOG_LINES_QUOTED:]
    return "\n  ".join([f"The end of {log}:", *lines])
