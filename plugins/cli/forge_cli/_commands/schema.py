"""`forge schema`."""

import json
from typing import Literal

import click

from forge_cli._display.streams import emit, say
from forge_core import Runtime
from forge_core.plugin import editor_schema


@click.command(short_help="Print a JSON Schema for editors.")
@click.argument("of", type=click.Choice(["spec", "config"]))
def schema(of: Literal["spec", "config"]) -> None:
    """Print the JSON Schema of an agent spec, or of forge.toml, with the installed plugins' sections."""
    plugins = Runtime().plugins  # Without the resources, which may be what is being mended.
    emit(json.dumps(editor_schema(plugins, of), indent=2))
    for name, why in plugins.failures.items():
        say(f"The schema lacks the plugin {name!r}, which failed to load: {why}", fg="yellow")
