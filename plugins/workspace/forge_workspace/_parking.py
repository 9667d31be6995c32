"""A thread that moves between machines which share no disk has a sandbox on each."""

from forge_core.plugin import Transaction
from forge_workspace._keeper import Keeper
from forge_workspace._making import make_sandbox
from forge_workspace._records import IN_USE, PARKED, Owner, SandboxInfo


async def parked(keeper: Keeper, owner: Owner) -> list[SandboxInfo]:
    return [*(await keeper.runtime.records.list(PARKED, f"{owner._key}/")).values()]


async def stand_in_for(keeper: Keeper, distant: SandboxInfo) -> SandboxInfo | None:
    """Park it, and put to use the thread's sandbox on this disk, or a new one. None if a rival came first."""
    for info in await parked(keeper, distant.owner):
        if await keeper.is_on_this_disk(info):
            return info if await _swap(keeper, distant, info) else None
    return await make_sandbox(keeper, distant.owner, distant.template, replacing=distant, parking=True)


async def _swap(keeper: Keeper, distant: SandboxInfo, near: SandboxInfo) -> bool:
    async def swap(transaction: Transaction) -> bool:
        if await transaction.get(IN_USE, distant.owner._key) != distant:
            return False
        if not await transaction.get(PARKED, near._parked_key):
            return False
        await transaction.put(PARKED, near._parked_key, None)
        await transaction.put(PARKED, distant._parked_key, distant)
        await transaction.put(IN_USE, near.owner._key, near)
        return True

    return await keeper.runtime.records.change(swap)
