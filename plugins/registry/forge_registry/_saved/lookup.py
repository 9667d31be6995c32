"""Finding what a user may read."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from forge_core import Runtime
from forge_registry._access import Action, User, allows, enforce, missing
from forge_registry._errors import NotFound
from forge_registry._saved import names
from forge_registry._saved.shelf import Reader, Shelf
from forge_registry._saved.values import Saved, SavedKind

_SUGGESTED_FROM = 100


async def find_for(
    runtime: Runtime, reader: Reader, asker: User, action: Action, kind: SavedKind, reference: str
) -> Saved:
    shelf = Shelf(asker.tenant, kind)
    saved = await shelf.find(reader, reference)
    if not saved or not allows(asker, "read", shelf.thing(saved)):
        raise await not_found(runtime, asker, kind, reference)
    enforce(asker, action, shelf.thing(saved))
    return saved


async def list_for(
    runtime: Runtime, asker: User, kind: SavedKind, patterns: Sequence[str], after: str, limit: int
) -> list[Saved]:
    """A pattern may also be an id."""
    shelf = Shelf(asker.tenant, kind)
    ids = {*await shelf.candidates(runtime, asker, patterns, after, limit), *filter(names.is_id, patterns)}
    found = await readable(runtime, asker, shelf, ids)
    return [saved for saved in found if saved.name > after][:limit]


async def readable(runtime: Runtime, asker: User, shelf: Shelf, ids: Iterable[str]) -> list[Saved]:
    """By name."""
    found = sorted(await shelf.find_all(runtime.records, ids), key=lambda saved: saved.name)
    return [saved for saved in found if allows(asker, "read", shelf.thing(saved))]


async def not_found(runtime: Runtime, asker: User, kind: SavedKind, reference: str) -> NotFound:
    """With a suggestion from a few of the names that the user may read."""
    reference = str(reference)[: names.MAX_LENGTH]
    error, word = missing(asker, kind, reference), reference.strip().lower()
    if not names.is_name(word):
        return error
    patterns = ["*", f"{word[:1]}*", f"{word[:-3]}*"]
    near = [
        saved.name
        for pattern in patterns
        for saved in await list_for(runtime, asker, kind, [pattern], "", _SUGGESTED_FROM)
    ]
    meant = [name for name in near if name.endswith(f"/{word}")] or get_close_matches(word, near, 1, 0.75)
    return NotFound(f"{error} Did you mean {meant[0]!r}?") if meant else error
