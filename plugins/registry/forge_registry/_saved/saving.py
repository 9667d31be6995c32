"""Storing some edits in one transaction."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from forge_core import InputError
from forge_core.plugin import Transaction
from forge_registry._access import Thing, User, allows, enforce
from forge_registry._errors import Conflict
from forge_registry._saved import names
from forge_registry._saved.drafts import Draft
from forge_registry._saved.edits import Edit
from forge_registry._saved.links import Links
from forge_registry._saved.lookup import not_found
from forge_registry._saved.shelf import Shelf
from forge_registry._saved.values import Applied, Content, Saved, SavedKind, Version

if TYPE_CHECKING:
    from forge_registry._registry import Registry


@frozen
class Saving:
    registry: "Registry"
    asker: User
    shelf: Shelf
    transaction: Transaction

    async def save(self, edits: Sequence[Edit]) -> list[Applied]:
        """In three passes, so that prompts may name each other in any order, and swap places in a tree."""
        claimed = [await self._claim(edit) for edit in edits]
        applied = [await self._store(edit, saved) for edit, saved in zip(edits, claimed, strict=True)]
        for edit, before, after in zip(edits, claimed, applied, strict=True):
            if self.shelf.kind == "prompt" and before.prompts != after.saved.prompts:
                with _blaming(edit.draft):
                    await Links(self.asker, self.transaction).check_tree(after.saved)
        return applied

    async def _claim(self, edit: Edit) -> Saved:
        """What has the draft's name: if need be, something new at version 0."""
        kind, name = self.shelf.kind, edit.draft.name
        with _blaming(edit.draft):
            enforce(self.asker, "change", Thing(kind, self.asker.tenant, owner=self.asker.id))
            current = await self.shelf.find(self.transaction, name)
            edit.check_expected(kind, current)
            if current is None:
                current = Saved(id=names.new_id(kind), name=name, owner=self.asker.id, creator=self.asker.id)
                await self.shelf.replace(self.transaction, None, current)
            elif edit.must_be_new or not allows(self.asker, "read", self.shelf.thing(current)):
                raise name_taken(kind, name)
            enforce(self.asker, "change", self.shelf.thing(current))
        return current

    async def _store(self, edit: Edit, current: Saved) -> Applied:
        shelf, transaction, draft = self.shelf, self.transaction, edit.draft
        holders = await shelf.up_to_date(transaction, current.id)
        old = await shelf.content(transaction, current.id, current.version)
        with _blaming(draft):
            prompts = await self._prompts(draft)
        if old and old.digest == draft.digest and current.prompts == tuple(prompts):
            await shelf.set_up_to_date(transaction, current.id, edit.holders(current, holders))
            return Applied(current, "unchanged")
        if old:
            edit.check_fresh(shelf.kind, current, holders)
        version = Version(
            number=current.version + 1, author=self.asker.id, at=time.time(), restores=edit.restores
        )
        saved = evolve(
            current,
            version=version.number,
            author=version.author,
            at=version.at,
            prompts=(*prompts,),
            brief=draft.data.get("brief") or "",
            details=draft.data.get("details") or "",
        )
        links = Links(self.asker, transaction)
        with _blaming(draft):
            if new_skills := [fqn for fqn in draft.skills if not old or fqn not in old.skills]:
                await self.registry.skills.require(new_skills)
            if not saved.owner:
                await links.check_shareable(saved)
        await links.move(shelf.kind, saved.id, current.prompts, saved.prompts)
        content = Content(data=draft.data, digest=draft.digest, prompts=prompts, skills=draft.skills)
        await shelf.replace(transaction, current, saved)
        await shelf.add_version(transaction, saved.id, version, content)
        await shelf.set_up_to_date(transaction, saved.id, edit.holders(current, []))
        action = "rollback" if edit.restores else "change" if old else "create"
        await self.registry.record(
            transaction, action, shelf.kind, saved.name, id=saved.id, version=saved.version
        )
        return Applied(saved, "updated" if old else "created")

    async def _prompts(self, draft: Draft) -> dict[str, str]:
        """Names by id."""
        shelf, found = Shelf(self.asker.tenant, "prompt"), dict[str, str]()
        for reference in draft.prompts:
            prompt = await shelf.find(self.transaction, reference)
            if not prompt or not allows(self.asker, "read", shelf.thing(prompt)):
                raise await not_found(self.registry.runtime, self.asker, "prompt", reference)
            if prompt.id in found:
                raise InputError(f"The prompt {prompt.name!r} is named twice. Keep one.")
            found[prompt.id] = prompt.name
        return found


def name_taken(kind: SavedKind, name: str) -> Conflict:
    return Conflict(f"Another {kind} is named {name!r}. Choose another handle, or another group.")


@contextmanager
def _blaming(draft: Draft) -> Iterator[None]:
    """Say which of several files is refused."""
    try:
        yield
    except InputError as error:
        if draft.document.path is None:
            raise
        raise type(error)(f"{draft.document.origin}: {error}") from None
