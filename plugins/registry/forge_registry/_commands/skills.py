"""The commands that join `forge skills`."""

import os
from collections.abc import Callable
from typing import Any

import click

from forge_cli import say
from forge_core.plugin import user_path
from forge_registry._access import Audience
from forge_registry._commands.acting import pass_registry
from forge_registry._commands.options import (
    audience_options,
    audience_text,
    page_options,
    print_page,
    time_text,
)
from forge_registry._registry import Registry
from forge_registry._skills.records import Repository
from forge_registry._skills.service import Right


@click.group()
def skills() -> None:
    """Publish skills, and say who may use them."""


@skills.command(short_help="Publish a new version of a skill.")
@click.argument("repository")
@click.option("--directory", metavar="FOLDER", help="The skill's folder.")
@click.option("--git", metavar="URL", help="A git repository.")
@click.option("--path", metavar="FOLDER", help="With --git, the skill's folder.")
@click.option("--ref", metavar="REF", help="With --git, a branch, a tag or a commit.")
@click.option("--token", metavar="'${VARIABLE}'", help="With --git, for a private one over https.")
@click.option("--name", default="", metavar="NAME", help="[default: the name in SKILL.md]")
@pass_registry
async def publish(registry: Registry, repository: str, name: str, **options: str | None) -> None:
    """Publish a skill into REPOSITORY, and print its full name. An admin's first publishing makes one.

    \b
    forge skills publish playbooks --directory skills/refunds
    forge skills publish playbooks --git https://example.com/playbooks.git --path refunds
    """
    source = {key: value for key, value in options.items() if value}
    if ("directory" in source) == ("git" in source) or ("directory" in source and len(source) > 1):
        raise click.UsageError("Give either --directory alone, or --git with any --path, --ref and --token.")
    # A typed path counts from the working directory, and a loader's from forge.toml.
    for key in source.keys() & {"directory", "git"}:
        if key == "directory" or os.path.isdir(source[key]):  # noqa: PTH112 - it may be no path at all
            source[key] = str(user_path(source[key]).absolute()).replace("${", "$${")
    published = await registry.skills.publish_from(repository, source, name=name)
    for warning in published.warnings:
        say(f"Warning: {warning}", fg="yellow")
    number = published.skill.version
    say(
        f"Published version {number}." if published.is_new else f"Nothing has changed since version {number}."
    )
    click.echo(published.skill.fqn)


@skills.command(short_help="List published skills, or one's versions.")
@click.argument("where", metavar="REPOSITORY[/SKILL]")
@page_options
@pass_registry
async def versions(registry: Registry, where: str, after: str, limit: int, as_json: bool) -> None:
    """List the newest version of each skill in a repository, or all versions of one, the newest first."""
    repository, _, name = where.partition("/")
    if name:
        number = click.INT(after) if after else None
        page = await registry.skills.versions(repository, name, after=number, limit=limit)
    else:
        page = await registry.skills.list(repository, after=after, limit=limit)
    print_page(
        page,
        ("SKILL", "PUBLISHED", "BY", "DESCRIPTION"),
        lambda skill: (skill.fqn, time_text(skill.at), skill.author, skill.description[:100]),
        cursor=lambda skill: skill.version if name else skill.name,
        limit=limit,
        as_json=as_json,
        empty="There are no more." if after else "It has no skills. `forge skills publish` adds one.",
    )


@skills.command(short_help="List the repositories of published skills.")
@page_options
@pass_registry
async def repositories(registry: Registry, after: str, limit: int, as_json: bool) -> None:
    """List the repositories that you may read."""
    page = await registry.skills.repositories(after=after, limit=limit)
    shared = any(each != Repository(name=each.name) for each in page)  # A lone user hears nothing of sharing.
    columns = slice(None if shared else 1)
    print_page(
        page,
        ("REPOSITORY", "READ", "PUBLISH")[columns],
        lambda each: (each.name, audience_text(each.readers), audience_text(each.publishers))[columns],
        cursor=lambda each: each.name,
        limit=limit,
        as_json=as_json,
        empty="There are no more." if after else "There are no repositories.",
    )


def _right_options(command: Callable[..., Any]) -> Callable[..., Any]:
    right = click.argument("right", type=click.Choice(["read", "publish"]))
    return click.argument("repository")(right(audience_options(command)))


@skills.command(short_help="Let people read a repository, or publish.")
@_right_options
@pass_registry
async def grant(registry: Registry, repository: str, right: Right, audience: Audience) -> None:
    """Let more people use REPOSITORY's skills, or publish there too. It is made if it is new."""
    _say_rights(await registry.skills.grant(repository, right, audience))


@skills.command(short_help="Take a grant back.")
@_right_options
@pass_registry
async def revoke(registry: Registry, repository: str, right: Right, audience: Audience) -> None:
    """Take a grant back. Sessions that have begun keep their skills."""
    _say_rights(await registry.skills.revoke(repository, right, audience))


def _say_rights(repository: Repository) -> None:
    readers, publishers = audience_text(repository.readers), audience_text(repository.publishers)
    say(f"{repository.name}: read: {readers}; publish: {publishers}.")
