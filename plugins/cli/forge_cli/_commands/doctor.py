"""`forge doctor`."""

import asyncio
from contextlib import suppress
from textwrap import indent

import attrs
import click

from forge_cli._completion import complete_agent
from forge_cli._display.streams import emit, emit_json
from forge_cli._display.text import one_line, printable
from forge_cli._display.wording import mark_of
from forge_cli._doctor.findings import Finding, examine, settled
from forge_cli._doctor.installation import added_checks, installation_checks
from forge_cli._doctor.models import model_checks
from forge_cli._extensions import Check
from forge_cli._naming import AGENT_HELP
from forge_cli._runtime import config_path, open_runtime, prepare
from forge_cli._status import FAILED
from forge_core import ConfigError, ForgeError, Runtime


@click.command(short_help="Check the resources, and say how to mend them.")
@click.option(
    "-a", "--agent", metavar="AGENT", shell_complete=complete_agent, help=f"{AGENT_HELP} It is checked too."
)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
def doctor(agent: str | None, as_json: bool) -> None:
    """Check forge.toml, the plugins, the store, the models and the servers. No model is called.

    Exits with 1 if a check fails. A warning is not a failure.
    """
    findings = asyncio.run(_examine_all(agent, quietly=as_json))
    failed = sum(finding.status == "error" for finding in findings)
    if as_json:
        emit_json([attrs.asdict(finding) for finding in findings])
    else:
        emit(f"\n{failed} of {len(findings)} checks failed." if failed else "\nNo check failed.", bold=True)
    if failed:
        raise SystemExit(FAILED)


async def _examine_all(agent: str | None, *, quietly: bool) -> list[Finding]:
    runtime, fault = _best_runtime()
    async with runtime:
        await prepare(runtime)
        checks = await _plan(runtime, agent) if fault is None else _plan_without_resources(runtime, fault)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(examine(runtime, check)) for check in checks]
            for task in () if quietly else tasks:
                _print(await task)
    return [task.result() for task in tasks]


def _best_runtime() -> tuple[Runtime, ForgeError | None]:
    """With the fault of the resources, if it had to do without them."""
    with suppress(ForgeError):  # If the store is the cause, its own check says so.
        return open_runtime(), None
    try:
        return Runtime(resources=config_path()), None
    except ForgeError as error:
        return Runtime(), error


async def _plan(runtime: Runtime, agent: str | None) -> list[Check]:
    return [
        settled("resources", str(config_path() or "there is no forge.toml, so the defaults apply")),
        *installation_checks(runtime),
        *await model_checks(runtime, agent),
        *added_checks(runtime),
    ]


def _plan_without_resources(runtime: Runtime, error: ForgeError) -> list[Check]:
    fault = ConfigError(f"{error}\nWhat needs the resources is checked once they are mended.")
    return [settled("resources", fault), *installation_checks(runtime)]


def _print(finding: Finding) -> None:
    mark, colour = mark_of(finding.status)
    text = printable(f"{mark} {one_line(finding.name)}: {finding.message}")
    emit(indent(text, "    ").lstrip(), fg=colour)
