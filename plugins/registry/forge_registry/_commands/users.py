"""`forge users`."""

from collections.abc import Sequence

import click

from forge_cli import say
from forge_registry._access import User
from forge_registry._commands.acting import pass_registry
from forge_registry._commands.options import page_options, print_page
from forge_registry._registry import Registry
from forge_registry._users import GivenRole

_ROLE = click.Choice(["admin", "member"])
_HELP = "Can be repeated."
_REPLACES = "Replaces them all. Can be repeated; '' leaves none."


@click.group()
def users() -> None:
    """Add users, and set their roles, departments and projects."""


@users.command()
@click.argument("id", metavar="USER")
@click.option("--role", type=_ROLE, default="member", help="[default: member]")
@click.option("--department", "departments", multiple=True, metavar="NAME", help=_HELP)
@click.option("--project", "projects", multiple=True, metavar="NAME", help=_HELP)
@pass_registry
async def add(
    registry: Registry, id: str, role: GivenRole, departments: Sequence[str], projects: Sequence[str]
) -> None:
    """Add a user, or bring back one who was removed."""
    user = await registry.users.add(id, role=role, departments=departments, projects=projects)
    say(f"Added {_described(user)}.")


@users.command()
@click.argument("id", metavar="USER")
@click.option("--role", type=_ROLE)
@click.option("--department", "departments", multiple=True, metavar="NAME", help=_REPLACES)
@click.option("--project", "projects", multiple=True, metavar="NAME", help=_REPLACES)
@pass_registry
async def change(
    registry: Registry, id: str, role: GivenRole | None, departments: Sequence[str], projects: Sequence[str]
) -> None:
    """Change a user's role, departments or projects."""
    if not (role or departments or projects):
        raise click.UsageError("Give --role, --department or --project.")
    user = await registry.users.change(
        id,
        role=role,
        departments=filter(None, departments) if departments else None,
        projects=filter(None, projects) if projects else None,
    )
    say(f"Now {_described(user)}.")


@users.command()
@click.argument("id", metavar="USER")
@pass_registry
async def remove(registry: Registry, id: str) -> None:
    """Take all access from a user. Nothing of theirs is deleted."""
    await registry.users.remove(id)
    say(f"Removed {id!r}. What they own is kept, and is theirs again if they are added back.")


@users.command("list")
@page_options
@pass_registry
async def list_users(registry: Registry, after: str, limit: int, as_json: bool) -> None:
    """List the users."""
    print_page(
        await registry.users.list(after=after, limit=limit),
        ("USER", "ROLE", "DEPARTMENTS", "PROJECTS"),
        lambda user: (user.id, user.role, ", ".join(user.departments), ", ".join(user.projects)),
        cursor=lambda user: user.id,
        limit=limit,
        as_json=as_json,
        empty="There are no more users." if after else "There are no users. `forge users add` adds one.",
    )


def _described(user: User) -> str:
    groups = [f"department {name}" for name in user.departments]
    groups += [f"project {name}" for name in user.projects]
    return f"{user.id!r}: {', '.join([user.role, *groups])}"
