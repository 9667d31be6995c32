"""The `forge` command: its subcommands, `--config`, and what becomes of errors."""

import logging
from functools import cached_property
from pathlib import Path
from typing import Any

import click

from forge_cli._commands.chat import chat
from forge_cli._commands.doctor import doctor
from forge_cli._commands.explain import explain
from forge_cli._commands.plugins import plugins
from forge_cli._commands.resume import resume
from forge_cli._commands.run import run
from forge_cli._commands.schema import schema
from forge_cli._commands.sessions import sessions
from forge_cli._display.streams import prepare_streams, say_error
from forge_cli._logs import configure_logs
from forge_cli._runtime import CONFIG_KEY
from forge_cli._status import CANCELLED, status_of_error
from forge_core import ForgeError, Runtime

logger = logging.getLogger("forge")


def _remember_config(context: click.Context, _: click.Parameter, path: Path | None) -> None:
    if path:
        context.meta[CONFIG_KEY] = path


def _with_config(command: click.Command) -> click.Command:
    """Give a command and its subcommands `--config`, so that it can stand anywhere on the line."""
    if not any("--config" in parameter.opts for parameter in command.params):
        click.option(
            "--config",
            type=click.Path(path_type=Path),
            metavar="FILE",
            expose_value=False,
            callback=_remember_config,
            help="The resources. [default: $FORGE_CONFIG, else ./forge.toml]",
        )(command)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        _with_config(subcommand)
    return command


class _Forge(click.Group):
    """Asks the plugins for their commands only when a built-in one will not do."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or self._added.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list({**self.commands, **self._added})

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # click suggests only from `commands`.
            names = self.list_commands(ctx)
            raise click.NoSuchCommand(error.command_name, possibilities=names, ctx=ctx) from None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(CANCELLED)

    @cached_property
    def _added(self) -> dict[str, click.Command]:
        added: dict[str, click.Command] = {}
        for command in Runtime().plugins.collect("forge_commands", click.Command):
            earlier = added.get(command.name)
            if isinstance(earlier, click.Group) and isinstance(command, click.Group):
                command.commands.update(earlier.commands)
            added[command.name] = _with_config(command)
        return added


@click.group(
    cls=_Forge,
    commands=[run, chat, resume, explain, sessions, plugins, doctor, schema],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 done, 1 failed, 2 bad input or configuration, 3 paused, 130 cancelled.",
)
@click.version_option(package_name="forge-agent-runtime", message="forge %(version)s")
def forge() -> None:
    """Run AI agents that survive crashes and run nothing unapproved or twice."""


def main() -> int:
    prepare_streams()
    try:
        configure_logs(logger)
        _with_config(forge).main(prog_name="forge")
    except (ForgeError, OSError) as error:
        logger.debug("The command failed", exc_info=True)
        say_error(str(error))
        return status_of_error(error)
