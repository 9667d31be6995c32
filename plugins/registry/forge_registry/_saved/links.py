"""Which agents and prompts use each prompt, and the shape that prompt trees must keep."""

from attrs import evolve, frozen

from forge_core import InputError, Runtime
from forge_core.plugin import Table, Transaction
from forge_registry._access import User, allows
from forge_registry._saved.shelf import Shelf
from forge_registry._saved.values import Saved, SavedKind, Usage

MAX_LEVELS = 3
_USAGE = Table("registry.prompt_usage", Usage)  # TENANT/PROMPT
_AGENTS = Table("registry.prompt_agents", str)  # TENANT/PROMPT/AGENT


@frozen
class Links:
    """All is read in the transaction, so of two edits that are sound only apart, one is refused."""

    asker: User
    transaction: Transaction

    @property
    def _prompts(self) -> Shelf:
        return Shelf(self.asker.tenant, "prompt")

    async def usage(self, prompt: str) -> Usage:
        return await self.transaction.get(_USAGE, self._key(prompt)) or Usage()

    async def move(self, kind: SavedKind, id: str, before: tuple[str, ...], after: tuple[str, ...]) -> None:
        """Note that an agent or a prompt now uses other prompts."""
        for prompt in set(before) ^ set(after):
            usage, added = await self.usage(prompt), prompt in after
            if kind == "agent":
                usage = evolve(usage, agents=usage.agents + (1 if added else -1))
                await self.transaction.put(_AGENTS, self._key(prompt, id), id if added else None)
            else:
                usage = evolve(usage, parents=tuple(sorted({*usage.parents} ^ {id})))
            await self.transaction.put(_USAGE, self._key(prompt), None if usage == Usage() else usage)

    async def check_shareable(self, saved: Saved) -> None:
        for prompt in await self._prompts.find_all(self.transaction, saved.prompts):
            if prompt.owner:
                raise InputError(
                    f"What is shared cannot use a personal prompt, and {saved.name!r} would use "
                    f"{prompt.name!r}. Share that first, with `forge prompts share`."
                )

    async def check_tree(self, prompt: Saved) -> None:
        """Refuse a cycle or a fourth level in any tree that holds the prompt."""
        below = await self._longest_chain([prompt.id], upwards=False)
        if len(set(below)) < len(below):
            raise InputError(f"A prompt cannot contain itself: {await self._spelt(below)}. Remove a child.")
        above = await self._longest_chain([prompt.id], upwards=True)
        if len(chain := [*reversed(above), *below[1:]]) > MAX_LEVELS:
            raise InputError(
                f"Prompts nest to {MAX_LEVELS} levels, and this makes more: {await self._spelt(chain)}. "
                "Move a child up."
            )

    async def _longest_chain(self, chain: list[str], *, upwards: bool) -> list[str]:
        """It stops at the first that repeats a prompt or is too long."""
        if upwards:
            further = (await self.usage(chain[-1])).parents
        else:
            last = await self._prompts.find(self.transaction, chain[-1])
            further = last.prompts if last else ()
        if repeated := [id for id in further if id in chain]:
            return [*chain, repeated[0]]
        longest = chain
        for id in further if len(chain) <= MAX_LEVELS else ():
            found = await self._longest_chain([*chain, id], upwards=upwards)
            if len(found) > MAX_LEVELS or len(set(found)) < len(found):
                return found
            longest = max(longest, found, key=len)
        return longest

    async def _spelt(self, chain: list[str]) -> str:
        return " > ".join(
            prompt.name if allows(self.asker, "read", self._prompts.thing(prompt)) else "(hidden from you)"
            for prompt in await self._prompts.find_all(self.transaction, chain)
        )

    def _key(self, *ids: str) -> str:
        return "/".join((self.asker.tenant, *ids))


async def parents_of(runtime: Runtime, tenant: str, prompt: str) -> tuple[str, ...]:
    return (await runtime.records.get(_USAGE, f"{tenant}/{prompt}") or Usage()).parents


async def agents_of(runtime: Runtime, tenant: str, prompt: str) -> list[str]:
    """The ids of those that name the prompt themselves."""
    return [*(await runtime.records.list(_AGENTS, f"{tenant}/{prompt}/")).values()]
