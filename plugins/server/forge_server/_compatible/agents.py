"""TrueForge's agents, which are the registry's saved agents."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from attrs import field, frozen, validators
from litestar import Router, delete, get, post, put
from litestar.datastructures import State
from litestar.params import FromPath, QueryParameter

from forge_core import ConfigError
from forge_registry import Conflict, NotFound, Registry, Saved
from forge_server._compatible.snippets import Snippets, snippets_for
from forge_server._compatible.specs import Json, received, shown, updated
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.errors import Refusal
from forge_server._http.replies import Data, Limit, Page, PageToken

_BESIDE_THE_MANIFEST = ("name", "brief", "description")
_UPDATE_ATTEMPTS = 10
_MAX_DESCRIPTION = 1024


@frozen
class NewAgent:
    name: str
    manifest: Json
    description: str = field(default="", validator=validators.max_len(_MAX_DESCRIPTION))


@frozen
class AgentUpdate:
    manifest: Json
    description: str | None = field(
        default=None, validator=validators.optional(validators.max_len(_MAX_DESCRIPTION))
    )


@frozen
class Creator:
    subject_id: str
    subject_display_name: str
    subject_type: str = "user"


@frozen
class Agent:
    id: str
    name: str
    description: str
    manifest: Json
    created_by_subject: Creator


@get()
async def list_agents(
    registry: Caller,
    agent_name: Annotated[str, QueryParameter(max_length=200)] = "",
    limit: Limit = 50,
    page_token: PageToken = "",
) -> Page[Agent]:
    """List the agents that you may use, by name. `agent_name` is any part of a name."""
    after, part = Page.place(page_token, str) or "", agent_name.lower()
    can_match = re.fullmatch(r"[a-z0-9._/-]{0,129}", part)  # So that a `*` in it is no wildcard.
    found = await registry.agents.list([f"*{part}*"] if can_match else [], after=after, limit=limit + 1)
    page, agents = Page.of(found, limit, place=lambda saved: saved.name, show=lambda saved: saved), []
    for saved in page.data:
        with suppress(NotFound):  # Deleted since it was listed.
            agents.append(await _agent(registry, saved))
    return Page(agents, page.pagination)


@post()
async def create_agent(registry: Caller, data: Body[NewAgent]) -> Data[Agent]:
    """Save a new agent, which is personal until an admin shares it."""
    content = _content(data.name, data.description, received(data.manifest))
    with _blaming_the_manifest():
        saved = await registry.agents.create(content)
    return Data(_as_agent(saved, content))


@get("/{agent_id:str}")
async def get_agent(registry: Caller, agent_id: FromPath[str]) -> Data[Agent]:
    """Get an agent's newest version."""
    return Data(await _agent(registry, await registry.agents.get(agent_id)))


@put("/{agent_id:str}")
async def update_agent(registry: Caller, agent_id: FromPath[str], data: Body[AgentUpdate]) -> Data[Agent]:
    """Replace an agent's manifest. Keys of Forge's own stay unless it has them; null removes one."""
    for _ in range(_UPDATE_ATTEMPTS - 1):  # The client names no version, so the last to write wins.
        with suppress(Conflict):
            return Data(await _update(registry, agent_id, data))
    return Data(await _update(registry, agent_id, data))


@delete("/{agent_id:str}", status_code=200)
async def delete_agent(registry: Caller, agent_id: FromPath[str]) -> dict[str, Any]:
    """Delete an agent with all its versions. Its sessions go on."""
    await registry.agents.delete(agent_id)
    return {}


@get("/{agent_id:str}/code-snippets")
async def get_code_snippets(
    registry: Caller,
    state: State,
    agent_id: FromPath[str],
    base_url: Annotated[str, QueryParameter(max_length=2000, pattern=r"^(https?://\S+)?$")] = "",
) -> Data[Snippets]:
    """Get sample programs that talk to an agent."""
    saved = await registry.agents.get(agent_id)
    return Data(snippets_for(saved.name, base_url or state.gate.public_url))


async def _update(registry: Registry, agent_id: str, data: AgentUpdate) -> Agent:
    saved = await registry.agents.get(agent_id)
    stored = await registry.agents.content(saved.id, version=saved.version)
    description = saved.brief if data.description is None else data.description
    content = _content(saved.name, description, await asyncio.to_thread(updated, stored, data.manifest))
    with _blaming_the_manifest():
        saved = await registry.agents.apply(content, expected_version=saved.version, expected_id=saved.id)
    return _as_agent(saved, content)


def _content(name: str, description: str, spec: Json) -> Json:
    """A saved agent needs a brief, while a description may be blank."""
    return {"name": name, "brief": description if description.strip() else name} | _manifest(spec)


def _manifest(spec: Json) -> Json:
    return {key: value for key, value in spec.items() if key not in _BESIDE_THE_MANIFEST}


async def _agent(registry: Registry, saved: Saved) -> Agent:
    return _as_agent(saved, await registry.agents.content(saved.id, version=saved.version))


def _as_agent(saved: Saved, content: Json) -> Agent:
    creator = saved.creator or saved.author
    return Agent(saved.id, saved.name, saved.brief, shown(_manifest(content)), Creator(creator, creator))


@contextmanager
def _blaming_the_manifest() -> Iterator[None]:
    """The client expects a 400 for a wrong key, and for a model, skill or prompt that does not exist."""
    try:
        yield
    except (ConfigError, NotFound) as error:
        raise Refusal(400, str(error)) from error


router = Router(
    "/agents",
    route_handlers=[list_agents, create_agent, get_agent, update_agent, delete_agent, get_code_snippets],
    tags=["agents"],
)
