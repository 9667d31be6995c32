"""`forge artifacts`."""

import json
import sys

import click

from forge_cli import acting_user, actor_for, pass_runtime, print_table, printable, say
from forge_core import Runtime
from forge_interaction._artifacts.reading import artifact_versions, find_artifact, resolve_artifact


@click.group()
def artifacts() -> None:
    """List and print a session's artifacts."""


@artifacts.command("list")
@click.argument("id", metavar="SESSION")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@pass_runtime
async def list_artifacts(runtime: Runtime, id: str, as_json: bool) -> None:
    """List the artifacts of SESSION, each as its newest version has it."""
    found = await artifact_versions(runtime, (await actor_for(runtime).open_session(id)).info)
    rows = [
        {"identifier": last.identifier, "version": last.number, "type": last.media_type, "title": last.title}
        for *_, last in found.values()
    ]
    if as_json:
        click.echo(json.dumps(rows))
    elif rows:
        print_table([key.upper() for key in rows[0]], ([*map(str, row.values())] for row in rows))
    else:
        say(f"The session {id!r} has no artifacts.")


@artifacts.command()
@click.argument("id", metavar="SESSION")
@click.argument("identifier")
@click.option("--version", type=int, metavar="N", help="[default: the newest]")
@pass_runtime
async def show(runtime: Runtime, id: str, identifier: str, version: int | None) -> None:
    """Print an artifact; for one that inspects, the file or the diff as it is now."""
    session = (await actor_for(runtime).open_session(id)).info
    saved = await find_artifact(runtime, session, identifier, version)
    resolved = await resolve_artifact(runtime, session, saved, viewer=acting_user())
    if resolved.caption:
        say(resolved.caption, dim=True)
    if sys.stdout.isatty():
        click.echo(printable(resolved.text.removesuffix("\n")))
    else:
        click.echo(resolved.text.encode(), nl=False)
