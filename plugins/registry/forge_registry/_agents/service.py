"""A user's view of the saved agents."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from forge_core import AgentSpec, ConfigError
from forge_core.plugin import read_document
from forge_registry._access import allows
from forge_registry._agents.checking import checked_spec, read_spec
from forge_registry._saved.drafts import Draft, Source, make_draft, read_source
from forge_registry._saved.library import Library
from forge_registry._saved.values import Json
from forge_registry._settings import MARKER, PROMPTS, Marker
from forge_registry._skills.mounts import fqns_of


@frozen
class Attached:
    skills: tuple[str, ...] = ()
    """Their fqns."""
    prompts: tuple[str, ...] = ()
    """Their ids. A prompt goes on changing, so only a shared agent lends any, and only those it uses now."""


class Agents(Library):
    _kind, _prompts_key = "agent", PROMPTS.name

    async def spec(self, reference: str, *, version: int | None = None, **overrides: Any) -> AgentSpec:
        """The spec for a new session or thread, with some keys replaced, as by `Runtime.spec`."""
        asker, saved = await self._find(reference)
        content = await self._content(asker, saved, version)
        marker = {MARKER.name: {"id": saved.id, "version": version or saved.version}}
        data = self._assemble(saved.name, content.data, content.prompts) | marker
        return read_spec(self._runtime, data, saved.name, **overrides)

    async def _attached(self, marker: Marker | None) -> Attached:
        """What a spec's `saved` section lets the user use: nothing, unless they may read that agent."""
        if marker is None:
            return Attached()
        asker = await self._registry.me()
        shelf = self._shelf(asker)
        saved = await shelf.find(self._records, marker.id)
        if not (saved and allows(asker, "read", shelf.thing(saved)) and 1 <= marker.version <= saved.version):
            return Attached()
        content = await shelf.content(self._records, saved.id, marker.version)
        return Attached(content.skills if content else (), () if saved.owner else saved.prompts)

    async def every_spec(self) -> AsyncIterator[Json]:
        """The newest of each agent, private ones too, to see what needs a resource. Show none of it."""
        await self._registry.require("change", "resource")
        shelf = self._shelf(await self._registry.me())
        for saved in await shelf.everything(self._runtime):
            if content := await shelf.content(self._records, saved.id, saved.version):
                yield content.data

    async def _draft(self, source: Source) -> Draft:
        return await asyncio.to_thread(self._checked_draft, source)

    def _checked_draft(self, source: Source) -> Draft:
        document = read_source(self._runtime, source, "spec", _read_spec_file)
        if document.data.get("brief") is None:  # TrueForge's word for it is `description`.
            data = {key: value for key, value in document.data.items() if key != "brief"}
            document = evolve(
                document, data={"brief" if key == "description" else key: data[key] for key in data}
            )
        spec = checked_spec(self._runtime, document.data, document.origin)
        draft = make_draft(document, spec.data, self._prompts_key, skills=fqns_of(spec))
        if not spec.brief.strip():
            raise document.error(
                "brief", "this key is required for saving. Say in a line what the agent does."
            )
        return draft

    def as_text(self, document: Json, *, sort_keys: bool = False) -> str:
        from forge_registry._saved.texts import as_yaml

        return as_yaml(document, sort_keys=sort_keys)


def _read_spec_file(path: Path) -> Json:
    if path.suffix.lower() == ".md":
        raise ConfigError(f"{path}: a spec is YAML, JSON or TOML. For a prompt, use `forge prompts apply`.")
    return read_document(path)
