"""What someone else saved while an edit was being made."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from forge_server import Refusal
from forge_web._api import Client
from forge_web._library.kinds import Kind
from forge_web._rich.diffs import File, files_of


@frozen
class Conflict:
    newest: Any
    """The `info` of the newest version, or None if the whole thing is gone."""
    files: Sequence[File] = ()
    """How it differs from the version that the edit began from."""


async def conflict_since(api: Client, kind: Kind, id: str, version: int) -> Conflict | None:
    """None if `version` is still the newest."""
    try:
        newest = (await kind.read(api, id))["info"]
    except Refusal as refusal:
        if refusal.status != 404:
            raise
        return Conflict(None)
    if newest["version"] <= version:
        return None
    changes = await api.get(kind.route + "/{}/diff", id, old=version, new=newest["version"])
    return Conflict(newest, files_of(changes["diff"]))
