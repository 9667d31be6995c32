"""From what `-a` or a case's `agent` says to a spec."""

import os
import re
from contextlib import suppress
from pathlib import Path

from forge_cli import actor_for, spec_named
from forge_core import AgentSpec, InputError, Runtime
from forge_evals._case import Json

_SUFFIXES = (".yaml", ".yml", ".json", ".toml")


async def resolve(
    runtime: Runtime, agent: str | Json, model: str | None = None, folder: Path = Path()
) -> AgentSpec:
    """A spec itself, a file that counts from `folder`, or a saved agent as `NAME` or `NAME@VERSION`."""
    actor, overrides = actor_for(runtime), {} if model is None else {"model": model}
    if not isinstance(agent, str):
        return runtime.spec(agent, **overrides)
    if _is_file(agent, folder):
        return runtime.spec(agent if agent.startswith("~") else folder / agent, **overrides)
    if versioned := re.fullmatch(r"(.+)@v?([1-9]\d{0,8})", agent):
        return await actor.saved_spec(versioned[1], version=int(versioned[2]), **overrides)
    return await spec_named(actor, agent, model)


async def saved_name(runtime: Runtime, spec: AgentSpec) -> str | None:
    """The name of the saved agent that a session's spec came from, if the user still has it."""
    with suppress(InputError):
        if marker := spec.data.get("saved"):
            return (await actor_for(runtime).saved_spec(marker["id"])).name
    return None


def as_seen_from(folder: Path, agent: str) -> str:
    """How a case in that folder names what `-a` named."""
    if not _is_file(agent, Path()):
        return agent
    return Path(os.path.relpath(Path(agent).expanduser().resolve(), folder.resolve())).as_posix()


def _is_file(agent: str, folder: Path) -> bool:
    return agent.lower().endswith(_SUFFIXES) or os.path.isfile(folder / agent)  # noqa: PTH113 - it may be too long
