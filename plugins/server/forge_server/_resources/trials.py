"""Trying a resource out, for an admin's "test connection". No model is called."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Literal

from attrs import frozen

import forge_mcp
from forge_core import ForgeError
from forge_core.plugin import ModelLister
from forge_registry import Registry
from forge_server._resources.discovery import listed_by
from forge_server._resources.kinds import Environment, GitSkill, McpServer, ModelProvider
from forge_server._resources.manifests import Manifest
from forge_server._resources.mcp_servers import account_of
from forge_server._resources.service import Configured
from forge_skills import load_named
from forge_workspace import Sandboxes

Triable = Literal["model-providers", "mcp-servers", "skills", "sandbox-environments"]


@frozen
class Outcome:
    ok: bool
    message: str


async def try_out(registry: Registry, what: Triable, name: str) -> Outcome:
    kind, trial = _TRIALS[what]
    configured = Configured(registry, kind)
    await configured.require_admin()
    if (
        kind is Environment
        and name == "default"
        and all(each.name != name for each in await configured.list())
    ):
        return await _try_default_sandbox(registry)
    entry = await configured.get(name)
    if entry.problem:
        return Outcome(False, entry.problem)
    try:
        return Outcome(True, await trial(registry, name))
    except ForgeError as error:
        return Outcome(False, await configured.told(entry, error))


async def _try_default_sandbox(registry: Registry) -> Outcome:
    """It needs no entry, and shows whether the default provider works."""
    try:
        return Outcome(True, await _environment(registry, "default"))
    except ForgeError as error:
        return Outcome(False, str(error))


async def _provider(registry: Registry, name: str) -> str:
    provider = await registry.runtime.provider(name)
    if not isinstance(provider, ModelLister):
        return "Its settings are valid. It cannot be tried without calling a model."
    if (listed := await listed_by(provider, name)) is None:
        return "It answers, but has no list of models, so its key and models were not checked."
    unlisted = [model for model, id in registry.runtime.providers.models(name).items() if id not in listed]
    note = f" It does not list {', '.join(unlisted)}, which may still work." if unlisted else ""
    return f"It answers, and lists {len(listed)} model(s).{note}"


async def _server(registry: Registry, name: str) -> str:
    account = await account_of(registry.runtime, name, registry.user)
    try:
        return f"It lists {len(await account.tools())} tool(s)."
    except forge_mcp.SignInRequired:
        return "It answers, and needs each user to sign in."


async def _skill(registry: Registry, name: str) -> str:
    skill = await load_named(registry.runtime, name)
    return " ".join(["It loads.", *skill.warnings])


async def _environment(registry: Registry, name: str) -> str:
    made = await Sandboxes(registry.runtime).create(f"trial-{secrets.token_hex(6)}", name, user=registry.user)
    await made.delete()
    return "A sandbox was made from it, and deleted."


_TRIALS: dict[Triable, tuple[type[Manifest], Callable[[Registry, str], Awaitable[str]]]] = {
    "model-providers": (ModelProvider, _provider),
    "mcp-servers": (McpServer, _server),
    "skills": (GitSkill, _skill),
    "sandbox-environments": (Environment, _environment),
}
