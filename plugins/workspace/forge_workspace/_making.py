"""Making a sandbox, so that neither a crash nor a rival leaves one unrecorded."""

import asyncio
import secrets
import socket
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import (
    SandboxError,
    Transaction,
)
from forge_workspace._keeper import Keeper
from forge_workspace._records import IN_USE, LOOSE, PARKED, Loose, Owner, SandboxInfo, named_prefix
from forge_workspace._settings import Template
from forge_workspace._templates import read_template

MAX_NAMED = 100
_GRACE_SECONDS = 60


@asynccontextmanager
async def _naming(_: Runtime) -> AsyncIterator[asyncio.Lock]:
    """Held from counting a user's named sandboxes to adding one. A transaction cannot count."""
    yield asyncio.Lock()


async def make_sandbox(
    keeper: Keeper,
    owner: Owner,
    template_name: str,
    *,
    replacing: SandboxInfo | None = None,
    parking: bool = False,
) -> SandboxInfo | None:
    """None if a rival came first. Each makes its own, so nobody waits for a process that has died.

    The one that it is `replacing` is destroyed, unless `parking`.
    """
    template = read_template(keeper.providers.resources, template_name)
    info = await _describe(keeper, owner, template_name)
    await keeper.open_provider(info)
    await _require_room(keeper, owner)
    # Only the holder of a session's claim makes its sandboxes, so an earlier attempt is dead.
    await keeper.sweep(lambda other: bool(owner.session) and other.owner == owner, beside=info)
    attempt = Loose(info, time.time() + template.setup_timeout + _GRACE_SECONDS)

    async def adopt(transaction: Transaction) -> bool:
        if await transaction.get(IN_USE, owner._key) != replacing:
            return False
        if await transaction.get(LOOSE, info.id) != attempt:
            raise SandboxError("The sandbox was cleaned up while it was being made. Try again.")
        await transaction.put(LOOSE, info.id, None)
        await transaction.put(IN_USE, owner._key, info)
        if replacing and parking:
            await transaction.put(PARKED, replacing._parked_key, replacing)
        elif replacing:
            await transaction.put(LOOSE, replacing.id, Loose(replacing))
        return True

    try:
        await keeper.runtime.records.put(LOOSE, info.id, attempt)
        await _build(keeper, info, template)
        async with await keeper.runtime.get(_naming) if owner.name else nullcontext():
            await _require_room(keeper, owner)  # Others may have been made meanwhile.
            adopted = await keeper.runtime.records.change(adopt)
    except BaseException:
        await keeper.discard(info)
        raise
    if not adopted:
        await keeper.discard(info)
    elif replacing and not parking:
        await keeper.discard(replacing)
    return info if adopted else None


async def _require_room(keeper: Keeper, owner: Owner) -> None:
    named = await keeper.runtime.records.list(IN_USE, named_prefix(owner.user)) if owner.name else {}
    if len(named) >= MAX_NAMED and owner._key not in named:
        message = f"A user can have {MAX_NAMED} named sandboxes. Use one of those, or delete one."
        raise SandboxError(message, reason="too_many")


async def _describe(keeper: Keeper, owner: Owner, template: str) -> SandboxInfo:
    provider = keeper.provider_for(template)
    storage = await keeper.providers.storage(provider)
    return SandboxInfo(
        id=secrets.token_hex(16),
        owner=owner,
        template=template,
        provider=provider,
        backend=keeper.providers.backend(provider).name,
        configured=provider in keeper.providers.configured,
        created=time.time(),
        storage=storage,
        host=socket.gethostname() if storage else "",
    )


async def _build(keeper: Keeper, info: SandboxInfo, template: Template) -> None:
    failure = f"A sandbox could not be made from the template {info.template!r}."
    try:
        async with asyncio.timeout(template.setup_timeout):
            await (await keeper.open_provider(info)).create(info.id, keeper.options(template))
            if template.files or template.git or template.setup:
                from forge_workspace._setup import set_up

                async with keeper.attach(info) as sandbox:
                    await set_up(keeper.runtime, sandbox, info.template, template)
    except TimeoutError:
        fix = f"It took more than {template.setup_timeout:g} seconds. Raise its setup_timeout."
        raise SandboxError(f"{failure} {fix}") from None
    except ConfigError as error:
        raise ConfigError(f"{failure} {error}") from error
    except ForgeError as error:
        raise SandboxError(f"{failure} {error}") from error
