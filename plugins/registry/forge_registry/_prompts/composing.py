"""A spec's prompts, rendered into the system prompt as a thread opens."""

import asyncio
from collections.abc import Mapping, Sequence

from attrs import define, evolve, field, frozen

from forge_core import AgentSpec, InputError, Runtime
from forge_core.events import PromptPart
from forge_core.plugin import Context, ContextManager
from forge_registry._access import User, allows
from forge_registry._prompts.templates import Budget, TemplateProblem, has_tags, render, variables
from forge_registry._registry import Registry
from forge_registry._saved.lookup import not_found
from forge_registry._saved.names import is_id
from forge_registry._saved.shelf import Shelf
from forge_registry._settings import MARKER, PROMPTS

MAX_PROMPTS = 200
WORK_PER_THREAD = 1_000_000
_GONE = "It was deleted, or you may no longer read it. Take it out of the agent or prompt that uses it."


@frozen(kw_only=True)
class PromptNode:
    id: str
    name: str
    version: int
    readable: bool
    """False if the user has it only because a shared parent lends it."""
    repeated: bool = False
    """It has an earlier place in the tree, which is where its text and its children go."""
    children: tuple["PromptNode", ...] = ()


class Composer(ContextManager):
    async def prompt(self, context: Context) -> Sequence[PromptPart]:
        templates = await templates_of(Registry(context.runtime, context.session.user), context.spec)
        values = variables(context.session.user, context.department, context.project)
        try:
            return await rendered(templates, values)
        except InputError as error:
            raise context.spec.error(PROMPTS.name, str(error)) from None


async def templates_of(registry: Registry, spec: AgentSpec) -> list[PromptPart]:
    """Raises `ConfigError` unless the user may use them all."""
    asker = await registry.me()
    tree = Tree(registry.runtime, asker)
    attached = (await registry.agents._attached(spec.get(MARKER))).prompts
    try:
        for reference in dict.fromkeys(spec.get(PROMPTS) or ()):
            await tree.add(reference, lent=attached)
    except InputError as error:
        raise spec.error(PROMPTS.name, str(error)) from None
    return tree.parts


@define
class Tree:
    """Parents before their children. A prompt that is reached twice keeps its first place."""

    runtime: Runtime
    asker: User
    parts: list[PromptPart] = field(factory=list)
    seen: set[str] = field(factory=set)

    async def add(self, reference: str, above: str = "prompt ", lent: Sequence[str] = ()) -> PromptNode:
        """What is shared lends the prompts that it uses. What is personal needs its owner's own access."""
        shelf = Shelf(self.asker.tenant, "prompt")
        prompt = await shelf.find(self.runtime.records, reference)
        readable = prompt is not None and allows(self.asker, "read", shelf.thing(prompt))
        if not prompt or not (readable or prompt.id in lent):
            error = await not_found(self.runtime, self.asker, "prompt", reference)
            raise InputError(f"{error} {_GONE}") if is_id(reference) else error
        node = PromptNode(id=prompt.id, name=prompt.name, version=prompt.version, readable=readable)
        if prompt.id in self.seen:
            return evolve(node, repeated=True)
        self.seen.add(prompt.id)
        if len(self.seen) > MAX_PROMPTS:
            raise InputError(f"With their children, these are more than {MAX_PROMPTS} prompts. Use fewer.")
        source = f"{above}{prompt.name} v{prompt.version}"
        if content := await shelf.content(self.runtime.records, prompt.id, prompt.version):
            self.parts.append(PromptPart(source, content.data.get("text", "")))
        lends = () if prompt.owner else prompt.prompts
        children = [await self.add(child, f"{source} > ", lends) for child in prompt.prompts]
        return evolve(node, children=tuple(children))


async def rendered(templates: Sequence[PromptPart], values: Mapping[str, object]) -> list[PromptPart]:
    """Raises `InputError`."""
    if any(has_tags(part.text) for part in templates):
        return await asyncio.to_thread(_rendered, templates, values)
    return _rendered(templates, values)


def _rendered(templates: Sequence[PromptPart], values: Mapping[str, object]) -> list[PromptPart]:
    budget, parts = Budget(WORK_PER_THREAD), []
    for template in templates:
        try:
            parts.append(PromptPart(template.source, render(template.text, values, budget).strip("\n")))
        except TemplateProblem as problem:
            raise InputError(f"{template.source}: {problem}") from None
    return parts
