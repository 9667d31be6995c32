"""What an agent comes to, without running it."""

import asyncio
from typing import Any

from attrs import evolve, frozen
from litestar import Router, post

from forge_core import Explanation
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.errors import fit_to_show
from forge_server._http.replies import Data


@frozen
class ToExplain:
    agent: str | dict[str, Any]
    """A saved agent's name or id, or a spec."""
    department: str | None = None
    project: str | None = None


@post(status_code=200)
async def explain(registry: Caller, data: Body[ToExplain]) -> Data[Explanation]:
    """Get the prompt and tools that a new session would have. No model is called."""
    agent = data.agent
    checked = agent if isinstance(agent, str) else await asyncio.to_thread(registry.runtime.spec, agent)
    found = await registry.sessions.explain(checked, department=data.department, project=data.project)
    return Data(evolve(found, warnings=tuple(fit_to_show(registry.runtime, text) for text in found.warnings)))


router = Router("/explain", route_handlers=[explain], tags=["explain"])
