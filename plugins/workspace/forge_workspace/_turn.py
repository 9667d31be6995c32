"""The sandboxes that one turn has open."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from attrs import frozen

from forge_core.events import Warned
from forge_core.plugin import Context, Sandbox, SandboxError, SandboxGone
from forge_workspace._elsewhere import SandboxElsewhere
from forge_workspace._keeper import Keeper
from forge_workspace._losses import log_opening, warn_once_a_turn
from forge_workspace._making import make_sandbox
from forge_workspace._parking import stand_in_for
from forge_workspace._places import Place, place_of
from forge_workspace._placing import Placer
from forge_workspace._records import SandboxInfo


@frozen
class Attached:
    id: str
    sandbox: Sandbox
    isolated: bool
    command_timeout: float | None
    placer: Placer


class _Turn:
    def __init__(self, keeper: Keeper, stack: AsyncExitStack) -> None:
        self._keeper, self._stack = keeper, stack
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.attached: dict[str, Attached] = {}

    async def open(self, context: Context) -> Attached:
        place = place_of(context, context.thread)
        async with self._locks[place.owner._key]:
            found = await self._keeper.find(place.owner) or await self._make(place)
            near = await self._within_reach(context, found)
            try:
                attached = await self._attach(info := near)
            except SandboxGone:
                attached = await self._attach(info := await self._replace(near))
            await log_opening(context, self._keeper, info, replaced=info is not found)
        return attached

    async def _within_reach(self, context: Context, info: SandboxInfo) -> SandboxInfo:
        """A named sandbox is never stood in for, since other sessions rely on its files."""
        try:
            if info.storage:
                with suppress(SandboxGone):
                    await self._attach(info)
        except SandboxElsewhere as error:
            if not info.owner.name:
                return await stand_in_for(self._keeper, info) or await self._make(Place(info.owner, None))
            await warn_once_a_turn(context, str(error))
            raise
        return info

    async def _make(self, place: Place) -> SandboxInfo:
        made = place.template and await make_sandbox(self._keeper, place.owner, place.template)
        if info := made or await self._keeper.find(place.owner):
            return info
        if not place.owner.name:
            raise SandboxError(
                "The sandbox was deleted just now, with its files. Call again to get a new one."
            )
        raise SandboxError(
            f"The sandbox {place.owner.name!r} was deleted, with its files. "
            "Use transfer_to_workspace to move to another."
        )

    async def _replace(self, gone: SandboxInfo) -> SandboxInfo:
        made = await make_sandbox(self._keeper, gone.owner, gone.template, replacing=gone)
        return made or await self._make(Place(gone.owner, None))

    async def _attach(self, info: SandboxInfo) -> Attached:
        if info.id not in self.attached:
            sandbox = await self._stack.enter_async_context(self._keeper.attach(info))
            isolated = self._keeper.providers.backend(info.provider).isolated
            seconds = self._keeper.template_of(info).command_timeout
            self.attached[info.id] = Attached(info.id, sandbox, isolated, seconds, Placer(sandbox))
        return self.attached[info.id]


@asynccontextmanager
async def _turn_of(context: Context) -> AsyncIterator[_Turn]:
    async with AsyncExitStack() as stack:
        yield _Turn(await Keeper.of(context.runtime, context.resources), stack)


async def attach(context: Context) -> Attached:
    """The thread's sandbox, made if need be, but without its placements."""
    if context.dry:
        raise SandboxError("No sandbox is made to explain a spec, or for an eval.")
    return await (await context.get(_turn_of)).open(context)


@asynccontextmanager
async def workspace(context: Context, *, strict: bool = False) -> AsyncIterator[Attached]:
    """With its placements. Unless `strict`, one that fails is a warning: a command may be what mends it."""
    attached = await attach(context)
    try:
        failures = await attached.placer.place(context)
        if strict and failures:
            raise SandboxError(failures[0])
        for text in failures:
            if all(event.text != text for event in context.events(Warned)):
                await context.emit(Warned(text))
        yield attached
    except SandboxGone as error:
        (await context.get(_turn_of)).attached.pop(attached.id, None)
        raise SandboxGone(f"{error} Call again to get a new one.") from error
