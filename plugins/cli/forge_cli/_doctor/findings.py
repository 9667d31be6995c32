"""Running a check, whatever it does."""

import asyncio
from typing import Literal

from attrs import frozen

from forge_cli._extensions import Check, CheckWarning
from forge_core import Runtime
from forge_core.plugin import describe_error


@frozen
class Finding:
    name: str
    status: Literal["ok", "warning", "error"]
    message: str


async def examine(runtime: Runtime, check: Check) -> Finding:
    status: Literal["ok", "warning", "error"]
    deadline = asyncio.timeout(check.timeout)
    try:
        async with deadline:
            status, message = "ok", str(await check.run())
    except Exception as error:
        status, message = "warning" if isinstance(error, CheckWarning) else "error", describe_error(error)
        if deadline.expired():
            message = f"No answer in {check.timeout:g} seconds. Check that it is running and can be reached."
    return Finding(check.name, status, runtime.resources.secrets.clean(message))


def settled(name: str, outcome: str | Exception) -> Check:
    """A check whose outcome is already known."""

    async def run() -> str:
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return Check(name, run)
