"""What a user can do with agents and with prompts alike."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar

from attrs import asdict, evolve

from forge_core import InputError
from forge_core.plugin import Transaction
from forge_registry._access import Audience, User, allows
from forge_registry._errors import Conflict, NotFound
from forge_registry._names import checked_limit, checked_names
from forge_registry._saved import names
from forge_registry._saved.drafts import Draft, Source
from forge_registry._saved.edits import Edit
from forge_registry._saved.links import Links
from forge_registry._saved.lookup import find_for, list_for, readable
from forge_registry._saved.saving import Saving, name_taken
from forge_registry._saved.shelf import Shelf
from forge_registry._saved.values import Applied, Content, Json, Saved, SavedKind, Version
from forge_registry._settings import MARKER

if TYPE_CHECKING:
    from forge_registry._registry import Registry


class Library(ABC):
    """A `reference` is an id, or a name."""

    _kind: ClassVar[SavedKind]
    _prompts_key: ClassVar[str]

    def __init__(self, registry: "Registry") -> None:
        self._registry, self._runtime, self._records = registry, registry.runtime, registry.runtime.records

    async def apply(
        self,
        source: Source,
        *,
        expected_version: int | None = None,
        expected_id: str | None = None,
        force: bool = False,
    ) -> Saved:
        """Save a file or a dict under its `name`. Only a real change makes a version.

        Raises `Conflict` if it could undo a change unseen, unless forced. `expected_version` is the
        version that the edit began from, or 0 for something new; `expected_id` says of what.
        """
        draft = await self._draft(source)
        edit = Edit(draft, self._registry.user, expected_version, force, expected_id=expected_id)
        return (await self._save([edit]))[0].saved

    async def create(self, source: Source) -> Saved:
        """Raises `Conflict` if the name is taken, even by the same content."""
        edit = Edit(await self._draft(source), self._registry.user, must_be_new=True)
        return (await self._save([edit]))[0].saved

    async def apply_all(self, sources: Iterable[Source], *, force: bool = False) -> Sequence[Applied]:
        """Save all, or none."""
        if isinstance(sources, str):
            raise InputError(f"Give a list, such as [{sources!r}].")
        drafts: dict[str, Draft] = {}
        for source in sources:
            draft = await self._draft(source)
            first = drafts.setdefault(draft.name, draft).document
            if first is not draft.document and (first.path is None or first.path != draft.document.path):
                raise draft.document.error("name", f"{first.origin} is named {draft.name!r} too. Rename one.")
        return await self._save([Edit(draft, self._registry.user, force=force) for draft in drafts.values()])

    async def get(self, reference: str) -> Saved:
        return (await self._find(reference))[1]

    async def list(
        self, patterns: Iterable[str] = ("*",), *, after: str = "", limit: int = 50
    ) -> Sequence[Saved]:
        """By name: those that fit a pattern with `*` and `?`, or an id. The next page is `after` a name."""
        wanted, asker = checked_names("pattern", patterns), await self._registry.me()
        return await list_for(self._runtime, asker, self._kind, wanted, after, checked_limit(limit))

    async def versions(
        self, reference: str, *, after: int | None = None, limit: int = 50
    ) -> Sequence[Version]:
        """The newest first. For the next page, give the last one's number as `after`."""
        asker, saved = await self._find(reference)
        start = saved.version + 1 if after is None else max(1, min(after, saved.version + 1))
        return await self._shelf(asker).versions(self._runtime, saved.id, start, checked_limit(limit))

    async def content(self, reference: str, *, version: int | None = None) -> Json:
        """A version as its author wrote it, with today's names. It can be changed and applied."""
        asker, saved = await self._find(reference)
        return await self._document(asker, saved, version)

    async def export(self, reference: str, *, version: int | None = None) -> str:
        """The text of a file that applies again, here or in another installation."""
        asker, saved = await self._find(reference)
        marker = {MARKER.name: {"id": saved.id, "version": saved.version}}
        return self.as_text(await self._document(asker, saved, version) | marker)

    async def diff(self, reference: str, *, new: int | None = None, old: int | None = None) -> str:
        """A unified diff. `new` defaults to the newest version, and `old` to the one before `new`."""
        asker, saved = await self._find(reference)
        after = await self._document(asker, saved, new := saved.version if new is None else new)
        old = new - 1 if old is None else old
        before = await self._document(asker, saved, old) if old else None
        return await asyncio.to_thread(
            self._diff, before, after, f"{saved.name} v{old}", f"{saved.name} v{new}"
        )

    async def preview(self, source: Source) -> str:
        """A unified diff of what applying would change."""
        draft, asker = await self._draft(source), await self._registry.me()
        shelf, before, version = self._shelf(asker), None, 0
        if (saved := await shelf.find(self._records, draft.name)) and allows(
            asker, "read", shelf.thing(saved)
        ):
            before, version = await self._document(asker, saved, None), saved.version
        after = self._assemble(draft.name, draft.data, draft.prompts)
        return await asyncio.to_thread(
            self._diff, before, after, f"{draft.name} v{version}", draft.document.origin
        )

    async def rollback(
        self,
        reference: str,
        version: int,
        *,
        expected_version: int | None = None,
        expected_id: str | None = None,
    ) -> Saved:
        """Save an earlier version again, as the newest. It is checked as any edit is."""
        asker, saved = await self._find(reference)
        draft = await self._draft(await self._document(asker, saved, version))
        base = saved.version if expected_version is None else expected_version
        edit = Edit(draft, asker.id, base, restores=version, expected_id=expected_id or saved.id)
        return (await self._save([edit]))[0].saved

    async def share(self, reference: str, audience: Audience) -> Saved:
        """Hand it over to the admins for good, and set who else may use it."""
        asker, readers = await self._registry.me(), audience._checked()

        async def work(transaction: Transaction) -> Saved:
            before = await find_for(self._runtime, transaction, asker, "share", self._kind, reference)
            if (after := evolve(before, owner="", readers=readers)) != before:
                for user in readers.users:
                    await self._registry.users.get(user)
                await Links(asker, transaction).check_shareable(after)
                await self._shelf(asker).replace(transaction, before, after)
                await self._record(transaction, "share", after, **asdict(readers))
            return after

        return await self._records.change(work)

    async def rename(self, reference: str, name: str) -> Saved:
        """The id and the history stay, and so do the links to a prompt."""
        asker, name = await self._registry.me(), names.checked(name)

        async def work(transaction: Transaction) -> Saved:
            before = await find_for(self._runtime, transaction, asker, "change", self._kind, reference)
            if (after := evolve(before, name=name)) != before:
                if await self._shelf(asker).find(transaction, name):
                    raise name_taken(self._kind, name)
                await self._shelf(asker).replace(transaction, before, after)
                await self._record(transaction, "rename", after, was=before.name)
            return after

        return await self._records.change(work)

    async def delete(self, reference: str) -> None:
        """With all its versions. Sessions that have begun go on."""
        asker = await self._registry.me()

        async def work(transaction: Transaction) -> None:
            saved = await find_for(self._runtime, transaction, asker, "change", self._kind, reference)
            links = Links(asker, transaction)
            usage = await links.usage(saved.id)
            if count := usage.agents + len(usage.parents):
                raise Conflict(
                    f"The prompt {saved.name!r} is in use, in {count} {'place' if count == 1 else 'places'}. "
                    f"Remove it there first: see `forge prompts used-by {saved.name}`."
                )
            await links.move(self._kind, saved.id, saved.prompts, ())
            await self._shelf(asker).remove(transaction, saved)
            await self._record(transaction, "delete", saved)

        await self._records.change(work)

    @abstractmethod
    async def _draft(self, source: Source) -> Draft:
        """Raises `ConfigError`. What may be slow runs in a thread, so as not to hold up a server."""

    @abstractmethod
    def as_text(self, document: Json, *, sort_keys: bool = False) -> str:
        """As a file."""

    def _shelf(self, asker: User) -> Shelf:
        return Shelf(asker.tenant, self._kind)

    async def _find(self, reference: str) -> tuple[User, Saved]:
        asker = await self._registry.me()
        return asker, await find_for(self._runtime, self._records, asker, "read", self._kind, reference)

    async def _content(self, asker: User, saved: Saved, version: int | None) -> Content:
        number = saved.version if version is None else version
        exists = type(number) is int and 1 <= number <= saved.version
        if exists and (content := await self._shelf(asker).content(self._records, saved.id, number)):
            return content
        raise NotFound(
            f"The {self._kind} {saved.name!r} has no version {number!r}. The newest is {saved.version}."
        )

    async def _document(self, asker: User, saved: Saved, version: int | None) -> Json:
        content = await self._content(asker, saved, version)
        prompts = await readable(self._runtime, asker, Shelf(asker.tenant, "prompt"), content.prompts)
        today = {prompt.id: prompt.name for prompt in prompts}
        return self._assemble(saved.name, content.data, (content.prompts | today).values())

    def _assemble(self, name: str, data: Json, prompts: Iterable[str]) -> Json:
        listed = [*prompts]
        return {"name": name} | data | ({self._prompts_key: listed} if listed else {})

    def _diff(self, old: Json | None, new: Json, old_title: str, new_title: str) -> str:
        from forge_registry._saved.texts import unified_diff

        before = "" if old is None else self.as_text(old, sort_keys=True)
        return unified_diff(before, self.as_text(new, sort_keys=True), old_title, new_title)

    async def _save(self, edits: Sequence[Edit]) -> Sequence[Applied]:
        asker = await self._registry.me()
        shelf = self._shelf(asker)
        return await self._records.change(
            lambda transaction: Saving(self._registry, asker, shelf, transaction).save(edits)
        )

    async def _record(self, transaction: Transaction, action: str, saved: Saved, **details: object) -> None:
        await self._registry.record(transaction, action, self._kind, saved.name, id=saved.id, **details)
