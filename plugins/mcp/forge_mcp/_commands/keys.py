"""`forge keys`."""

import click

from forge_cli import acting_user, pass_runtime, say
from forge_core import ForgeError, InputError, Runtime
from forge_core.plugin import LOCAL_USER

_LISTED = 10


@click.group()
def keys() -> None:
    """Check and rotate the key that encrypts stored secrets."""
    if acting_user() != LOCAL_USER:
        raise InputError(
            "`forge keys` reaches every user's secrets, so it is the operator's. Unset FORGE_USER."
        )


@keys.command()
@pass_runtime
async def check(runtime: Runtime) -> None:
    """Succeed only if this machine's first key opens every stored secret."""
    await _report(runtime)


@keys.command()
@pass_runtime
async def rotate(runtime: Runtime) -> None:
    """Encrypt every stored secret with the first key of FORGE_SECRET_KEY=NEW,OLD."""
    from .._keyring import Keyring
    from .._rotation import reseal

    await reseal(await runtime.store(), Keyring())
    await _report(runtime)


@keys.command()
@click.confirmation_option(prompt="Delete every MCP sign-in that this machine's keys cannot open?")
@pass_runtime
async def forget(runtime: Runtime) -> None:
    """After a key is lost, delete the MCP sign-ins that it encrypted, so that users can sign in again."""
    from .._keyring import Keyring
    from .._oauth.vault import PREFIX
    from .._rotation import forget_unreadable

    say(f"Secrets deleted: {await forget_unreadable(await runtime.store(), Keyring(), PREFIX):,}.")


async def _report(runtime: Runtime) -> None:
    from .._keyring import OTHER_KEY, Keyring
    from .._rotation import survey

    (keyring := Keyring()).check()
    found = await survey(await runtime.store(), keyring)
    if found.unreadable:
        names = "".join(f"\n  {name}" for name in found.unreadable[:_LISTED])
        raise ForgeError(
            f"Secrets that no key here opens: {len(found.unreadable):,}. {OTHER_KEY} "
            f"Then give the server's resources their secrets again. They are in:{names}"
        )
    if found.older:
        raise ForgeError(
            f"Secrets that still need an older key: {found.older:,}. "
            "Put the new key first on every machine, and run `forge keys rotate`."
        )
    say(f"The first key opens every stored secret ({found.current:,}). None needs an older key.")
