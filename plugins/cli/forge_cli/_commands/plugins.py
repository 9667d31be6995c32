"""`forge plugins`."""

from pathlib import Path

import attrs
import click

from forge_cli._display.streams import emit, emit_json, say
from forge_cli._display.table import print_table
from forge_core import Runtime


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@click.pass_context
def plugins(context: click.Context, as_json: bool) -> None:
    """List the installed plugins, and why any failed to load; or start a new one."""
    if context.invoked_subcommand:
        return
    found = Runtime().plugins.describe()  # Without the resources, which may be what is wrong.
    if as_json:
        emit_json([attrs.asdict(plugin) for plugin in found])
        return
    rows = [
        (plugin.name, plugin.version, f"failed: {plugin.error}" if plugin.error else ", ".join(plugin.hooks))
        for plugin in found
    ]
    print_table(("PLUGIN", "VERSION", "HOOKS"), rows)


@plugins.command()
@click.argument("name")
@click.option("--folder", type=click.Path(path_type=Path), help="Where to write it. [default: ./forge-NAME]")
def new(name: str, folder: Path | None) -> None:
    """Write a plugin with a tool, settings and tests, and print the commands that install it."""
    from forge_cli._scaffold.installing import UNKNOWN_KIT, next_commands
    from forge_cli._scaffold.package import check_name, write_package

    check_name(name)
    folder = folder or Path(f"forge-{name}")
    write_package(name, folder)
    say(f"Wrote the plugin {name!r} in {folder}. To install it, test it and see it listed:")
    emit(commands := "\n".join(next_commands(folder)))
    if UNKNOWN_KIT in commands:
        say(f"For {UNKNOWN_KIT}, give that folder of a clone of Forge's repository.")
