"""A user's view of the prompts."""

import asyncio
from collections.abc import Sequence

from attrs import evolve, frozen

from forge_core.events import PromptPart
from forge_registry._names import checked_name
from forge_registry._prompts import templates
from forge_registry._prompts.composing import PromptNode, Tree, rendered
from forge_registry._prompts.files import (
    CHILDREN,
    as_markdown,
    checked_fields,
    read_prompt_file,
    with_newlines,
)
from forge_registry._saved.drafts import Draft, Source, make_draft, read_source
from forge_registry._saved.library import Library
from forge_registry._saved.links import MAX_LEVELS, agents_of, parents_of
from forge_registry._saved.lookup import readable
from forge_registry._saved.shelf import Shelf
from forge_registry._saved.values import Json, Saved


@frozen
class Reach:
    """All that an edit to a prompt reaches, directly or through its parents."""

    agents: Sequence[Saved]
    prompts: Sequence[Saved]
    hidden: int
    """How many more there are, which the user may not read."""


class Prompts(Library):
    _kind, _prompts_key = "prompt", CHILDREN

    async def used_by(self, reference: str) -> Reach:
        asker, saved = await self._find(reference)
        prompts, agents = {saved.id}, set[str]()
        for _ in range(MAX_LEVELS - 1):
            for id in [*prompts]:
                prompts.update(await parents_of(self._runtime, asker.tenant, id))
        for id in prompts:
            agents.update(await agents_of(self._runtime, asker.tenant, id))
        prompts.remove(saved.id)
        seen_agents = await readable(self._runtime, asker, Shelf(asker.tenant, "agent"), agents)
        seen_prompts = await readable(self._runtime, asker, self._shelf(asker), prompts)
        return Reach(seen_agents, seen_prompts, len(agents | prompts) - len(seen_agents) - len(seen_prompts))

    async def tree(self, reference: str) -> PromptNode:
        """The prompt and all below it, as a new thread would take them."""
        asker, saved = await self._find(reference)
        return await Tree(self._runtime, asker).add(saved.id)

    async def render(
        self, reference: str, *, department: str | None = None, project: str | None = None
    ) -> Sequence[PromptPart]:
        """What the tree would add to the system prompt of a session that the user started there."""
        asker, saved = await self._find(reference)
        values, tree = await self._variables(department, project), Tree(self._runtime, asker)
        await tree.add(saved.id)
        return await rendered(tree.parts, values)

    async def render_unsaved(
        self, source: Source, *, department: str | None = None, project: str | None = None
    ) -> Sequence[PromptPart]:
        """`render` for a file or a dict. Its text is checked as on saving, but not its tree's shape."""
        draft, asker = await self._draft(source), await self._registry.me()
        values, top = await self._variables(department, project), f"prompt {draft.name}"
        tree = Tree(self._runtime, asker, [PromptPart(top, draft.data.get("text", ""))])
        for child in draft.prompts:
            await tree.add(child, f"{top} > ")
        return await rendered(tree.parts, values)

    async def _variables(self, department: str | None, project: str | None) -> dict[str, object]:
        if department:
            await self._registry.require("read", "department", checked_name("department", department))
        if project:
            await self._registry.require("read", "project", checked_name("project", project))
        return templates.variables(self._registry.user, department, project)

    async def _draft(self, source: Source) -> Draft:
        document = await asyncio.to_thread(read_source, self._runtime, source, "prompt", read_prompt_file)
        fields = checked_fields(document)
        text = with_newlines(fields.pop("text", ""))
        try:
            await asyncio.to_thread(templates.check, text, self._registry.user)
        except templates.TemplateProblem as problem:
            raise document.error("text", str(problem)) from None
        if text.strip():
            fields["text"] = _without_blank_ends(text)
        elif CHILDREN not in fields:
            raise document.error("text", "the prompt is empty. Give it some text, or children.")
        return make_draft(evolve(document, data=fields), fields, CHILDREN)

    def as_text(self, document: Json, *, sort_keys: bool = False) -> str:
        return as_markdown(document, sort_keys=sort_keys)


def _without_blank_ends(text: str) -> str:
    """The first line keeps its indentation."""
    first = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, first) + 1 :].rstrip()
