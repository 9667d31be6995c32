"""Telling whether an edit began from the newest version.

An edit names its base with `expected_version`, or with an export's marker. A file in git names none,
and an export's goes stale as soon as it is applied. So each agent and prompt also keeps a list of the
users and files that are known to have its newest version.
"""

import hashlib
import shlex
from datetime import UTC, datetime

from attrs import frozen

from forge_registry._errors import Conflict
from forge_registry._saved.drafts import Draft
from forge_registry._saved.values import Saved, SavedKind

_MAX_HOLDERS = 100


@frozen
class Edit:
    draft: Draft
    user: str
    expected_version: int | None = None
    force: bool = False
    restores: int | None = None
    expected_id: str | None = None
    """A name can be deleted and used again, and its versions then count from 1 again."""
    must_be_new: bool = False

    def check_expected(self, kind: SavedKind, current: Saved | None) -> None:
        if self.force:
            return
        name = self.draft.name
        if current is None and (self.expected_version or self.expected_id):
            raise Conflict(f"There is no {kind} {name!r} any more. It was renamed or deleted.")
        if current and self.expected_id not in (None, current.id):
            raise Conflict(
                f"The {kind} that this edit began from was renamed or deleted, and another is now "
                f"named {name!r}. Read that one before you change it."
            )

    def check_fresh(self, kind: SavedKind, current: Saved, holders: list[str]) -> None:
        """Raise `Conflict` if saving could undo a change that the author has not seen."""
        if self.force or self._is_fresh(current, holders):
            return
        when = f"{datetime.fromtimestamp(current.at, UTC):%F %R} UTC"
        by = "" if current.author == self.user else f" by {current.author}"
        origin = self.draft.document.origin
        advice = (
            f"Compare them with `forge {kind}s diff {shlex.quote(origin)}`, merge, and apply with --force."
            if self.draft.document.path
            else f"Read that version, and save with expected_version={current.version}."
        )
        raise Conflict(
            f"{origin}: this would overwrite version {current.version} of the {kind} {current.name!r}, "
            f"saved{by} on {when}. {advice}"
        )

    def holders(self, current: Saved, others: list[str]) -> list[str]:
        """Who has the newest version after this edit. One that names a base speaks only for its own copy."""
        own = [self._file()] if self.draft.document.path else []
        if self._base(current) in (None, 0) or self.restores:
            own.append(self._user())
        return [*dict.fromkeys([*others, *own])][-_MAX_HOLDERS:]

    def _is_fresh(self, current: Saved, holders: list[str]) -> bool:
        base, from_file = self._base(current), self.draft.document.path is not None
        if from_file and self.expected_version is None and self._file() in holders:
            return True
        if base is not None:
            return base == current.version
        return self._user() in holders or (not from_file and current.author == self.user)

    def _base(self, current: Saved) -> int | None:
        """A marker with another id is from another installation, or was copied from another file."""
        marker = self.draft.marker
        if self.expected_version is None and marker and marker.id == current.id:
            return marker.version
        return self.expected_version

    def _user(self) -> str:
        return f"user:{self.user}"

    def _file(self) -> str:
        place = ascii((self.user, str(self.draft.document.path)))
        return f"file:{hashlib.sha256(place.encode()).hexdigest()[:32]}"
