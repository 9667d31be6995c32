"""Getting a model's GGUF file onto this computer."""

from pathlib import Path

from attrs import asdict

from forge_core import ModelError
from forge_local_model._child import ChildDied, JobFailed, spawn
from forge_local_model._sources import Checkpoint, Source


async def obtain_gguf(source: Source) -> Path:
    """Download and convert whatever is not cached. Progress goes to stderr."""
    if isinstance(source, Path):
        return source
    if isinstance(source, Checkpoint) and source.gguf_path.exists():
        return source.gguf_path
    async with spawn("forge_local_model._fetch", asdict(source)) as child:
        try:
            return Path(await child.read_answer())
        except JobFailed as error:
            raise ModelError(str(error)) from error
        except ChildDied as error:
            raise ModelError(
                f"The process that fetches {source.repo} ended with status {child.exit_status}. "
                "Check that memory is free, and try again."
            ) from error
