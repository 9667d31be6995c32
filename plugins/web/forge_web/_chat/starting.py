"""What a new chat can be with, and the session that its first message needs."""

import hashlib
from typing import Any

from attrs import astuple, frozen

from forge_core import InputError
from forge_core.plugin import parse_document
from forge_registry import Conflict, Registry, User
from forge_web._api import Client

STARTER = "local/starter"
_PRESETS = ("ask_user_questions", "artifacts", "dynamic_sub_agents", "generative_ui")


@frozen
class Choices:
    models: list[str]
    """The default first."""
    agents: dict[str, str]
    """Each one's brief, by its name."""
    connectors: dict[str, bool]
    """Whether each is on at first. One that lacks a sign-in is not, since every chat would stop for that."""
    user: User


@frozen
class NewChat:
    key: str
    """Random, and the same for a repeat."""
    choice: str = ""
    """`model:NAME` or `agent:NAME`."""
    spec: str | None = None
    """YAML, in place of a choice."""
    department: str = ""
    project: str = ""
    connectors: tuple[str, ...] = ()
    """For a model. An agent has its own."""


async def choices(api: Client, registry: Registry) -> Choices:
    models, agents = await api.get("/api/v1/models"), await api.all("/api/forge/v1/agents")
    briefs = {agent["name"]: agent["brief"] for agent in agents}
    servers = await api.get("/api/v1/mcp-servers")
    connectors = {server["name"]: server["auth_status"]["status"] != "auth_required" for server in servers}
    return Choices([model["name"] for model in models], briefs, connectors, await registry.me())


async def start(api: Client, registry: Registry, wanted: NewChat) -> str:
    """The session's id. A repeat gives the same session."""
    if len(wanted.key) < 32:  # A shared session is open to whoever can guess its id.
        raise InputError("key: give 32 random characters or more.")
    id = hashlib.sha256(repr((registry.user, astuple(wanted))).encode()).hexdigest()[:24]
    scope = {"department": wanted.department or None, "project": wanted.project or None}
    try:
        session = await registry.sessions.start(await _agent(api, registry, wanted), id, **scope)
    except Conflict:
        return (await registry.sessions.info(id, action="change")).id
    await session.update()
    return id


async def _agent(api: Client, registry: Registry, wanted: NewChat) -> str | dict[str, Any]:
    if wanted.spec is not None:
        spec = parse_document(wanted.spec.removeprefix("\ufeff"), "spec")
        if "saved" in spec:
            raise InputError("spec: saved: only the registry writes this key. Remove it.")
        return spec
    match wanted.choice.partition(":"):
        case "agent", _, name:
            return name
        case "model", _, name:
            model = registry.runtime.spec({"model": name}).model.name
            if model == STARTER:  # Given tools, it calls them for anything, and they fill its context.
                return {"model": model}
            config = await _presets(api, wanted.project)
            return {"model": model, "mcp_servers": [*wanted.connectors], "config": config}
    raise InputError("Choose a model or an agent to chat with.")


async def _presets(api: Client, project: str) -> dict[str, Any]:
    """They are written into the spec, so that the session means the same everywhere."""
    has_sandboxes = (await api.get("/api/v1/capabilities"))["sandbox"]["enabled"]
    switches = [*_PRESETS, *["sandbox"] * has_sandboxes]
    return {name: {"enabled": True} for name in switches} | {
        "memory": {"personal": True, "team": bool(project)}
    }
