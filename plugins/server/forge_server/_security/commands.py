"""`forge tokens`."""

import json
from datetime import datetime

import attrs
import click

from forge_cli import acting_user, pass_runtime, print_table, say
from forge_core import Runtime
from forge_registry import Registry
from forge_server._security.tokens import Tokens, expiry_after


@click.group()
def tokens() -> None:
    """Make and revoke the server's API tokens."""


@tokens.command()
@click.argument("user")
@click.option("--name", default="", help="What it is for.")
@click.option("--days", type=float, metavar="N", help="How long it lasts.  [default: until revoked]")
@pass_runtime
async def create(runtime: Runtime, user: str, name: str, days: float | None) -> None:
    """Make a token for a user, and print it this once."""
    token, secret = await _tokens(runtime).create(user, name=name, expires_at=expiry_after(days))
    say(f"Made the token {token.id} for {user!r}. Keep it now: it cannot be shown again.")
    click.echo(secret)


@tokens.command("list")
@click.argument("user", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@pass_runtime
async def list_tokens(runtime: Runtime, user: str | None, as_json: bool) -> None:
    """List the tokens and signed-in browsers of a user, or of all."""
    found = await _tokens(runtime).list(user)
    if as_json:
        click.echo(json.dumps([attrs.asdict(token) for token in found]))
    elif found:
        print_table(
            ("ID", "USER", "KIND", "NAME", "CREATED", "EXPIRES"),
            (
                (
                    token.id,
                    token.user,
                    token.kind,
                    token.name,
                    _time(token.created_at),
                    _time(token.expires_at),
                )
                for token in found
            ),
        )
    else:
        say("There are no tokens. `forge tokens create` makes one.")


@tokens.command()
@click.argument("id")
@pass_runtime
async def revoke(runtime: Runtime, id: str) -> None:
    """Revoke a token. A running server refuses it from its next request."""
    token = await _tokens(runtime).revoke(id)
    say(f"Revoked the token {token.id} of {token.user!r}.")


def _tokens(runtime: Runtime) -> Tokens:
    return Tokens(Registry(runtime, acting_user()))


def _time(at: float | None) -> str:
    return f"{datetime.fromtimestamp(at):%F %T}" if at else "never"
