"""Prompts, and the trees that they form."""

from attrs import frozen
from litestar import Router, get
from litestar.params import FromQuery

from forge_core.plugin import estimate_tokens
from forge_registry import Library, PromptNode, Registry
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._routes.saved import Reference, SavedController, SavedInfo, name_or_id


@frozen
class RenderedPart:
    source: str
    text: str
    tokens: int


@frozen
class Reach:
    agents: list[SavedInfo]
    prompts: list[SavedInfo]
    hidden: int


class PromptController(SavedController):
    def library(self, registry: Registry) -> Library:
        return registry.prompts

    @get("/{reference:str}/tree")
    async def tree(self, registry: Caller, reference: Reference) -> Data[PromptNode]:
        """Get a prompt with all that is below it."""
        return Data(await registry.prompts.tree(name_or_id(reference)))

    @get("/{reference:str}/render")
    async def render(
        self,
        registry: Caller,
        reference: Reference,
        department: FromQuery[str] = "",
        project: FromQuery[str] = "",
    ) -> Data[list[RenderedPart]]:
        """Render a prompt's tree as a session of yours would."""
        parts = await registry.prompts.render(name_or_id(reference), department=department, project=project)
        return Data([RenderedPart(part.source, part.text, estimate_tokens(part.text)) for part in parts])

    @get("/{reference:str}/used-by")
    async def used_by(self, registry: Caller, reference: Reference) -> Data[Reach]:
        """List the agents and prompts that an edit would reach, and count those that you may not read."""
        reach = await registry.prompts.used_by(name_or_id(reference))
        agents, prompts = map(SavedInfo.of, reach.agents), map(SavedInfo.of, reach.prompts)
        return Data(Reach([*agents], [*prompts], reach.hidden))


router = Router("/prompts", route_handlers=[PromptController], tags=["prompts"])
