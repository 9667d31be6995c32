"""The audit trail."""

from datetime import UTC, datetime
from typing import Any

from attrs import frozen
from litestar import Router, get
from litestar.params import FromQuery

from forge_registry import AuditEntry
from forge_server._http.callers import Caller
from forge_server._http.replies import Limit, Page, PageToken

_ROUNDING = 1e-6
"""Times are shown to the microsecond, and an entry must be found `since` its own."""


@frozen
class AuditedAction:
    id: str
    created_at: datetime
    user: str
    action: str
    kind: str
    name: str
    details: dict[str, Any]

    @classmethod
    def of(cls, entry: AuditEntry) -> "AuditedAction":
        at = datetime.fromtimestamp(entry.at, UTC)
        return cls(entry.id, at, entry.user, entry.action, entry.kind, entry.name, entry.details)


@get()
async def list_audit_entries(
    registry: Caller,
    user: FromQuery[str] = "",
    action: FromQuery[str] = "",
    kind: FromQuery[str] = "",
    name: FromQuery[str] = "",
    since: FromQuery[datetime | None] = None,
    limit: Limit = 50,
    page_token: PageToken = "",
) -> Page[AuditedAction]:
    """List the entries that fit every filter, the newest first. For admins."""
    found = await registry.audit.list(
        user=user,
        action=action,
        kind=kind,
        name=name,
        since=since.replace(tzinfo=since.tzinfo or UTC).timestamp() - _ROUNDING if since else 0,
        after=Page.place(page_token, str) or "",
        limit=limit + 1,
    )
    return Page.of(found, limit, place=lambda entry: entry.id, show=AuditedAction.of)


router = Router("/audit", route_handlers=[list_audit_entries], tags=["audit"])
