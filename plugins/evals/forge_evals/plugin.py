"""The `evals` plugin's hooks. Every runtime loads this module, so the rest waits for first use."""

from typing import TYPE_CHECKING

from forge_core import hookimpl

if TYPE_CHECKING:
    import click


@hookimpl(optionalhook=True)
def forge_commands() -> "list[click.Command]":
    from forge_evals._commands import evals

    return [evals]
