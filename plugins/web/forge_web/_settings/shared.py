"""What the pages of the settings share."""

import re
from collections.abc import Awaitable
from typing import Any
from urllib.parse import urlencode

from forge_server import Refusal
from forge_web._api import Client
from forge_web._messages import plainly
from forge_web._pages import Html, go_to

API, OWN = "/api/v1", "/api/forge/v1"
_KEY = r"(?m)^(?:manifest\.)?(name|url|base_url): "


async def is_admin(api: Client) -> bool:
    return "admin" in (await api.get(f"{API}/auth/me"))["roles"]


async def require_admin(api: Client) -> None:
    """For a form that would only be refused once it was filled in."""
    if not await is_admin(api):
        raise Refusal(403, "Only admins change this. Ask one of yours.")


def explained(refusal: Refusal) -> str:
    """For a form to show in place. One that no change of the form would mend is raised again."""
    if refusal.status in (401, 403):
        raise refusal
    return re.sub(_KEY, lambda key: "Name: " if key[1] == "name" else "Address: ", plainly(refusal))


async def done(change: Awaitable[Any], path: str, notice: str) -> Html:
    """For a button with nothing to fill in: back to its page, which says how it went."""
    try:
        await change
    except Refusal as refusal:
        notice = explained(refusal)
    return go_to(path, notice)


def address(path: str, **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value})
    return f"{path}?{given}" if given else path
