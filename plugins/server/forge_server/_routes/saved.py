"""What saved agents and prompts have in common: versions, diffs, names and audiences."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Any, TypeAlias

from attrs import field, frozen, validators
from litestar import Controller, delete, get, post, put
from litestar.params import PathParameter, QueryParameter

from forge_registry import Audience, Library, NotFound, Registry, Saved, Version
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.errors import Refusal
from forge_server._http.replies import Data, Limit, Page, PageToken

Reference: TypeAlias = Annotated[str, PathParameter(description="An id, or a name with `:` for its slash.")]
_Number: TypeAlias = Annotated[int | None, QueryParameter(ge=1, lt=10**9)]


@frozen
class NewContent:
    content: dict[str, Any]


@frozen
class EditedContent:
    content: dict[str, Any]
    expected_version: int = field(validator=validators.ge(1))
    expected_id: str | None = None


@frozen
class Rollback:
    version: int
    expected_version: int | None = field(default=None, validator=validators.optional(validators.ge(1)))
    expected_id: str | None = None


@frozen
class NewName:
    name: str


@frozen
class NewReaders:
    readers: Audience


@frozen(kw_only=True)
class SavedInfo:
    id: str
    name: str
    version: int
    brief: str
    details: str
    owner: str | None
    readers: Audience
    prompts: tuple[str, ...]
    creator: str
    author: str
    updated_at: datetime

    @classmethod
    def of(cls, saved: Saved) -> "SavedInfo":
        return cls(
            id=saved.id,
            name=saved.name,
            version=saved.version,
            brief=saved.brief,
            details=saved.details,
            owner=saved.owner or None,
            readers=saved.readers,
            prompts=saved.prompts,
            creator=saved.creator or saved.author,
            author=saved.author,
            updated_at=datetime.fromtimestamp(saved.at, UTC),
        )


@frozen
class SavedContent:
    info: SavedInfo
    version: int
    content: dict[str, Any]


@frozen
class VersionInfo:
    version: int
    author: str
    created_at: datetime
    restores: int | None

    @classmethod
    def of(cls, version: Version) -> "VersionInfo":
        return cls(version.number, version.author, datetime.fromtimestamp(version.at, UTC), version.restores)


@frozen
class Diff:
    old: int
    new: int
    diff: str


class SavedController(Controller, ABC):
    @abstractmethod
    def library(self, registry: Registry) -> Library: ...

    @get()
    async def list_saved(
        self,
        registry: Caller,
        pattern: Annotated[list[str] | None, QueryParameter(max_items=20)] = None,
        limit: Limit = 50,
        page_token: PageToken = "",
    ) -> Page[SavedInfo]:
        """List those that you may read, by name. A `pattern` has `*` and `?`, and can be repeated."""
        after = Page.place(page_token, str) or ""
        found = await self.library(registry).list(pattern or ["*"], after=after, limit=limit + 1)
        return Page.of(found, limit, place=lambda saved: saved.name, show=SavedInfo.of)

    @post()
    async def create(self, registry: Caller, data: Body[NewContent]) -> Data[SavedInfo]:
        """Save a new one, under the `name` in its content."""
        with _blaming_the_content():
            return Data(SavedInfo.of(await self.library(registry).create(data.content)))

    @get("/{reference:str}")
    async def read(
        self, registry: Caller, reference: Reference, version: _Number = None
    ) -> Data[SavedContent]:
        """Get a version as its author wrote it; by default, the newest."""
        library = self.library(registry)
        saved = await library.get(name_or_id(reference))
        version = version or saved.version
        return Data(
            SavedContent(SavedInfo.of(saved), version, await library.content(saved.id, version=version))
        )

    @put("/{reference:str}")
    async def save(
        self, registry: Caller, reference: Reference, data: Body[EditedContent]
    ) -> Data[SavedInfo]:
        """Save an edit, unless there is a newer version than the one that it began from."""
        library = self.library(registry)
        saved = await library.get(name_or_id(reference))
        expected_id = _expected_id(saved, reference, data.expected_id)
        if data.content.get("name", saved.name) != saved.name:
            raise Refusal(422, f"content: name: it is named {saved.name!r}. Write that, or use `rename`.")
        with _blaming_the_content():
            saved = await library.apply(
                data.content | {"name": saved.name},
                expected_version=data.expected_version,
                expected_id=expected_id,
            )
        return Data(SavedInfo.of(saved))

    @delete("/{reference:str}")
    async def remove(self, registry: Caller, reference: Reference) -> None:
        """Delete every version, for good."""
        await self.library(registry).delete(name_or_id(reference))

    @get("/{reference:str}/versions")
    async def list_versions(
        self, registry: Caller, reference: Reference, limit: Limit = 50, page_token: PageToken = ""
    ) -> Page[VersionInfo]:
        """List the versions, the newest first."""
        before = Page.place(page_token, int)
        found = await self.library(registry).versions(name_or_id(reference), after=before, limit=limit + 1)
        return Page.of(found, limit, place=lambda version: version.number, show=VersionInfo.of)

    @get("/{reference:str}/diff")
    async def diff(
        self,
        registry: Caller,
        reference: Reference,
        new: _Number = None,
        old: Annotated[int | None, QueryParameter(ge=0, lt=10**9)] = None,
    ) -> Data[Diff]:
        """Get a unified diff of two versions; by default, of the last change."""
        library = self.library(registry)
        saved = await library.get(name_or_id(reference))
        new = new or saved.version
        old = new - 1 if old is None else old
        return Data(Diff(old, new, await library.diff(saved.id, new=new, old=old)))

    @post("/{reference:str}/rollback", status_code=200)
    async def rollback(self, registry: Caller, reference: Reference, data: Body[Rollback]) -> Data[SavedInfo]:
        """Save an earlier version again, as the newest."""
        library = self.library(registry)
        saved = await library.get(name_or_id(reference))
        expected_id = data.expected_id
        if data.expected_version:
            expected_id = _expected_id(saved, reference, expected_id)
        saved = await library.rollback(
            saved.id, data.version, expected_version=data.expected_version, expected_id=expected_id
        )
        return Data(SavedInfo.of(saved))

    @post("/{reference:str}/rename", status_code=200)
    async def rename(self, registry: Caller, reference: Reference, data: Body[NewName]) -> Data[SavedInfo]:
        """Change the name. The id and the versions stay."""
        return Data(SavedInfo.of(await self.library(registry).rename(name_or_id(reference), data.name)))

    @post("/{reference:str}/share", status_code=200)
    async def share(self, registry: Caller, reference: Reference, data: Body[NewReaders]) -> Data[SavedInfo]:
        """Hand it over to the admins for good, and set who else may use it."""
        return Data(SavedInfo.of(await self.library(registry).share(name_or_id(reference), data.readers)))


def name_or_id(reference: str) -> str:
    """A slash would end the path's segment, even if escaped. No name has a colon."""
    return reference.replace(":", "/")


def _expected_id(saved: Saved, reference: str, given: str | None) -> str:
    if not given and reference != saved.id:
        raise Refusal(
            400,
            "expected_id: a name can be deleted and used again, so give the id that this edit began from.",
        )
    return given or saved.id


@contextmanager
def _blaming_the_content() -> Iterator[None]:
    """A 404 would say that the thing itself is missing, and not a prompt or a skill that it names."""
    try:
        yield
    except NotFound as error:
        raise Refusal(422, str(error)) from error
