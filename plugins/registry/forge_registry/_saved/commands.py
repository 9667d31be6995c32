"""The commands that `forge agents` and `forge prompts` both have."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
import click

from forge_cli import printable, say
from forge_core import InputError
from forge_core.plugin import LOCAL_USER
from forge_registry._access import Audience
from forge_registry._commands.acting import pass_registry
from forge_registry._commands.options import (
    audience_options,
    audience_text,
    json_option,
    page_options,
    print_page,
    time_text,
)
from forge_registry._names import MAX_PAGE
from forge_registry._registry import Registry
from forge_registry._saved.folders import files_in, write_exports
from forge_registry._saved.library import Library
from forge_registry._saved.values import Saved, SavedKind, Version

_VERSION = click.IntRange(min=1)


@attrs.frozen
class Subject:
    """What the commands work on. Their group gives it, as its context's `obj`."""

    kind: SavedKind
    library: Callable[[Registry], Library]
    suffixes: tuple[str, ...]
    """Of its files. The first is an export's."""


def _subject() -> Subject:
    subject: Subject = click.get_current_context().obj
    return subject


def _library(registry: Registry) -> Library:
    return _subject().library(registry)


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Save even over a change that the file has not seen.")
@pass_registry
async def apply(registry: Registry, paths: Sequence[Path], force: bool) -> None:
    """Save files, or the files in folders: all or none."""
    files = [file for path in paths for file in files_in(path, _subject().suffixes)]
    for applied in await _library(registry).apply_all(files, force=force):
        _print(f"{applied.saved.name}: {applied.outcome}, version {applied.saved.version}\n")


@click.command("list")
@click.argument("patterns", metavar="[PATTERN]...", nargs=-1)
@page_options
@pass_registry
async def list_saved(
    registry: Registry, patterns: Sequence[str], after: str, limit: int, as_json: bool
) -> None:
    """List them by name. A pattern has * and ?."""
    page, kind = await _library(registry).list(patterns or ("*",), after=after, limit=limit), _subject().kind
    columns: dict[str, Callable[[Saved], str]] = {
        "NAME": lambda saved: saved.name,
        "VERSION": lambda saved: str(saved.version),
        "UPDATED": lambda saved: time_text(saved.at),
        "FOR": lambda saved: "you" if saved.owner else audience_text(saved.readers),
        "BRIEF": lambda saved: saved.brief,
    }
    if all(saved.owner == LOCAL_USER for saved in page):
        del columns["FOR"]
    print_page(
        page,
        [*columns],
        lambda saved: [cell(saved) for cell in columns.values()],
        cursor=lambda saved: saved.name,
        limit=limit,
        as_json=as_json,
        empty=f"No {kind} fits."
        if patterns or after
        else f"There are no {kind}s. `forge {kind}s apply` saves one.",
    )


@click.command()
@click.argument("name")
@click.option("--version", type=_VERSION, metavar="N", help="[default: the newest]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@pass_registry
async def show(registry: Registry, name: str, version: int | None, as_json: bool) -> None:
    """Print one, by its name or id."""
    library = _library(registry)
    saved = await library.get(name)
    number = version or saved.version
    content = await library.content(saved.id, version=number)
    [made] = await library.versions(saved.id, after=number + 1, limit=1)
    if as_json:
        then: dict[str, Any] = {"version": number, "author": made.author, "at": made.at, "content": content}
        access = {"owner": saved.owner, "readers": attrs.asdict(saved.readers)}
        click.echo(json.dumps({"id": saved.id, "name": saved.name} | access | then))
        return
    by = "" if made.author == LOCAL_USER else f" by {made.author}"
    shared = "" if saved.owner else f" Shared with {audience_text(saved.readers)}."
    _print(f"# {saved.id}, version {number} of {saved.version}, saved{by} on {time_text(made.at)}.{shared}\n")
    _print(library.as_text(content))


@click.command("versions")
@click.argument("name")
@click.option("--after", type=_VERSION, metavar="LAST", help="Go on from where a page ended.")
@click.option("--limit", type=click.IntRange(1, MAX_PAGE), default=50, metavar="N", help="[default: 50]")
@json_option
@pass_registry
async def list_versions(registry: Registry, name: str, after: int | None, limit: int, as_json: bool) -> None:
    """List the versions, the newest first."""
    page = await _library(registry).versions(name, after=after, limit=limit)
    columns: dict[str, Callable[[Version], str]] = {
        "VERSION": lambda version: str(version.number),
        "SAVED": lambda version: time_text(version.at),
        "AUTHOR": lambda version: version.author,
        "NOTE": lambda version: f"rollback to {version.restores}" if version.restores else "",
    }
    print_page(
        page,
        [*columns],
        lambda version: [cell(version) for cell in columns.values()],
        cursor=lambda version: version.number,
        limit=limit,
        as_json=as_json,
        empty="There are no earlier versions.",
    )


@click.command()
@click.argument("name", metavar="NAME|FILE")
@click.argument("versions", metavar="[[OLD] NEW]", nargs=-1, type=_VERSION)
@pass_registry
async def diff(registry: Registry, name: str, versions: Sequence[int]) -> None:
    """Show what a version changed, or what applying a file would.

    NEW defaults to the newest version, and OLD to the one before it.
    """
    if len(versions) > 2:
        raise click.UsageError("Give at most two versions.")
    library = _library(registry)
    is_file = not versions and Path(name).is_file()
    old, new = (None, None, *versions)[-2:]
    if text := await (library.preview(name) if is_file else library.diff(name, new=new, old=old)):
        _print(text)
    else:
        say("There is no difference.")


@click.command()
@click.argument("name")
@click.argument("version", type=_VERSION)
@pass_registry
async def rollback(registry: Registry, name: str, version: int) -> None:
    """Save an earlier version again, as the newest."""
    before = await _library(registry).get(name)
    after = await _library(registry).rollback(before.id, version, expected_version=before.version)
    outcome = "unchanged" if after == before else f"rolled back to {version}"
    _print(f"{after.name}: {outcome}, version {after.version}\n")


@click.command()
@click.argument("patterns", metavar="[NAME]...", nargs=-1)
@click.option(
    "--to", "folder", type=click.Path(path_type=Path), metavar="FOLDER", help="Write a file for each."
)
@click.option("--version", type=_VERSION, metavar="N", help="Of a single one. [default: the newest]")
@click.option("--force", is_flag=True, help="Replace files that differ.")
@pass_registry
async def export(
    registry: Registry, patterns: Sequence[str], folder: Path | None, version: int | None, force: bool
) -> None:
    """Print a file that applies again, or write many.

    With --to, a name may have * and ?, and no name means all.
    """
    library, subject = _library(registry), _subject()
    is_single = len(patterns) == 1 and not {"*", "?"} & set(patterns[0])
    if not is_single and (folder is None or version):
        raise click.UsageError("Name just one." if version else "Name one, or add --to FOLDER.")
    if folder is None:
        _print(await library.export(patterns[0], version=version))
        return
    texts: dict[str, str] = {}
    for pattern in patterns or ("*",):
        for saved in await _all_that_fit(library, pattern):
            texts[saved.name + subject.suffixes[0]] = await library.export(saved.id, version=version)
    if not texts:
        raise InputError(f"There is no {subject.kind} to export.")
    for path in write_exports(folder, texts, force=force):
        _print(f"{path}\n")


async def _all_that_fit(library: Library, pattern: str) -> list[Saved]:
    if not {"*", "?"} & set(pattern):
        return [await library.get(pattern)]
    found: list[Saved] = []
    while page := await library.list([pattern], after=found[-1].name if found else "", limit=MAX_PAGE):
        found += page
    return found


@click.command()
@click.argument("name")
@audience_options
@click.option("--admins-only", is_flag=True, help="No member.")
@pass_registry
async def share(registry: Registry, name: str, audience: Audience, admins_only: bool) -> None:
    """Hand one over to the admins, and set who may use it."""
    if admins_only != (audience == Audience()):
        raise click.UsageError("Give --everyone, --user, --department or --project; or else --admins-only.")
    saved = await _library(registry).share(name, audience)
    say(f"Shared {saved.name!r} with {audience_text(saved.readers)}.")


@click.command()
@click.argument("name")
@click.argument("new")
@pass_registry
async def rename(registry: Registry, name: str, new: str) -> None:
    """Change the group or the handle. The id and the history stay."""
    await _library(registry).rename(name, new)
    say(f"Renamed {name!r} to {new!r}. Change the name in its file too, or applying that makes a copy.")


@click.command()
@click.argument("name")
@pass_registry
async def delete(registry: Registry, name: str) -> None:
    """Delete one for good, with its versions."""
    await _library(registry).delete(name)
    say(f"Deleted the {_subject().kind} {name!r}.")


def _print(text: str) -> None:
    """A pipe gets UTF-8 whatever the locale, so that an export applies again."""
    click.echo(printable(text) if sys.stdout.isatty() else text.encode(errors="replace"), nl=False)


COMMANDS = [apply, list_saved, show, list_versions, diff, rollback, export, share, rename, delete]
