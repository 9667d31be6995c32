"""What `-a` names: a spec file, or else a saved agent."""

import os

from forge_cli._acting import Actor
from forge_core import AgentSpec, InputError

AGENT_HELP = "A spec file, or a saved agent's name or id."
_FILE_BEGINNINGS, _FILE_ENDINGS = ("/", ".", "~"), (".yaml", ".yml", ".json", ".toml")


class UnknownAgent(InputError):
    """It is neither."""


async def spec_named(actor: Actor, agent: str, model: str | None = None) -> AgentSpec:
    overrides = {} if model is None else {"model": model}
    like_a_path = agent.startswith(_FILE_BEGINNINGS) or agent.lower().endswith(_FILE_ENDINGS)
    if like_a_path or os.path.isfile(agent):  # noqa: PTH113 - it may be too long for a path
        return actor.runtime.spec(agent, **overrides)
    try:
        return await actor.saved_spec(agent, **overrides)
    except InputError as error:
        raise UnknownAgent(f"There is no spec file {agent[:200]!r}. {error}") from error
