"""Checks of the plugins and the store, which need no resources, and the checks that plugins add."""

import os
from collections.abc import Iterator

from forge_cli._doctor.findings import settled
from forge_cli._extensions import Check
from forge_cli._runtime import store_url
from forge_core import ConfigError, ForgeError, Runtime


def installation_checks(runtime: Runtime) -> Iterator[Check]:
    yield settled("plugins", ", ".join(runtime.plugins.names))
    for name, cause in runtime.plugins.failures.items():
        fix = "Reinstall or upgrade its package, or uninstall it."
        yield settled(f"plugin {name}", ConfigError(f"It failed to load: {cause.removesuffix('.')}. {fix}"))
    yield Check("store", _check_store)


def added_checks(runtime: Runtime) -> Iterator[Check]:
    for name in runtime.plugins.implementers("forge_checks"):
        try:
            yield from runtime.plugins.collect_from(name, "forge_checks", Check, runtime=runtime)
        except ForgeError as error:
            yield settled(f"plugin {name}", error)


async def _check_store() -> str:
    url = store_url()
    async with Runtime(store=url) as runtime:
        await runtime.sessions(limit=1)
        await (await runtime.store()).swap_values(
            {"cli.doctor": (None, None)}
        )  # A write that changes nothing.
    # Another kind of URL may hold a password.
    return "FORGE_DATABASE_URL" if os.environ.get("FORGE_DATABASE_URL") else url.removeprefix("sqlite:///")
