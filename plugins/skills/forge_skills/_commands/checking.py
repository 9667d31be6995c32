"""`forge skills check`, and what `forge doctor` says about each skill."""

import json
import math
from functools import partial
from typing import Any

import click

from forge_cli import Check, CheckWarning, pass_runtime, printable, say
from forge_core import ConfigError, ForgeError, Runtime
from forge_core.plugin import user_path

from .._directory import folder_of, skill_folders
from .._reference import of_name, of_table
from .._settings import SKILLS


@click.command(short_help="Say what is wrong with skills.")
@click.argument("targets", nargs=-1, metavar="[NAME | FOLDER]...")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@pass_runtime
async def check(runtime: Runtime, targets: tuple[str, ...], as_json: bool) -> int:
    """Load skills as a new session would, and say what is wrong with them. By default, all in forge.toml."""
    rows, status = [], 0
    for name, table in _chosen(runtime, targets):
        row: dict[str, Any] = {"name": name}
        try:
            skill = await (of_table(runtime, name, table) if table else of_name(runtime, name)).load()
        except ForgeError as error:
            row["error"], status = str(error), max(status, 2 if isinstance(error, ConfigError) else 1)
        else:
            row |= {"description": skill.description, "pin": skill.content.pin}
            row |= {"files": sorted(skill.content.files), "warnings": skill.warnings}
        rows.append(runtime.resources.secrets.clean_data(row))
    if as_json:
        click.echo(json.dumps(rows))
    elif rows:
        click.echo(printable("\n".join(map(_shown, rows))))
    else:
        say("There are no skills. See `forge skills add --help`.")
    return status


def _chosen(runtime: Runtime, targets: tuple[str, ...]) -> list[tuple[str, dict[str, str] | None]]:
    """A configured skill's name, or a folder's name with a table for it."""
    names = runtime.resources.names(SKILLS)
    chosen: list[tuple[str, dict[str, str] | None]] = []
    for target in targets or names:
        path = folder_of(user_path(target))
        if target in names or not ("/" in target or path.is_dir()):
            chosen.append((target, None))
        else:
            folders = [folder.absolute() for folder in skill_folders(path) or [path]]
            chosen += [(folder.name, {"directory": str(folder).replace("${", "$${")}) for folder in folders]
    return chosen


def _shown(row: dict[str, Any]) -> str:
    if "error" in row:
        return f"{row['name']}: failed\n  {row['error']}"
    lines = [f"{row['name']}: ok, {_summary(len(row['files']), row['pin'])}", row["description"]]
    return "\n  ".join([*lines, *(f"Warning: {warning}" for warning in row["warnings"])])


def _summary(files: int, pin: str) -> str:
    return f"{files} file{'s' * (files != 1)} at {pin[:12]}"


def skill_checks(runtime: Runtime) -> list[Check]:
    """A loader's own timeout applies, and its error says more."""
    names = runtime.resources.names(SKILLS)
    return [Check(f"Skill {name}", partial(_examine, runtime, name), timeout=math.inf) for name in names]


async def _examine(runtime: Runtime, name: str) -> str:
    skill = await of_name(runtime, name).load()
    if skill.warnings:
        raise CheckWarning(" ".join(skill.warnings))
    return _summary(len(skill.content.files), skill.content.pin)
