"""Copying a session's approvals and denials into the audit trail, which outlives it."""

from hashlib import sha256

from forge_core.events import Answered, Asked, SessionForked
from forge_core.plugin import APPROVAL, Context, Transaction
from forge_registry._audit import ENTRIES, AuditEntry, entry_id
from forge_registry._users import find_user


async def record_approvals(context: Context) -> None:
    """Each entry's key follows from its event, so that no crash or repeat records one twice."""
    if not (entries := _entries(context)):
        return
    tenant = (await find_user(context.runtime, context.session.user)).tenant

    async def work(transaction: Transaction) -> None:
        for entry in reversed(entries):
            if await transaction.get(ENTRIES, f"{tenant}/{entry.id}"):
                return  # And so were all before it.
            await transaction.put(ENTRIES, f"{tenant}/{entry.id}", entry)

    if not await context.runtime.records.get(ENTRIES, f"{tenant}/{entries[-1].id}"):
        await context.runtime.records.change(work)


def _entries(context: Context) -> list[AuditEntry]:
    """With no arguments and no reasons, because those are the user's own."""
    session = context.session
    copied = max((fork.seq for fork in context.events(SessionForked)), default=0)
    calls = {
        asked.request.id: asked.request.call
        for asked in context.events(Asked)
        if asked.request.kind == APPROVAL
    }
    return [
        AuditEntry(
            id=entry_id(int(event.at * 1e9), sha256(f"{event.seq} {session.id}".encode()).hexdigest()[:8]),
            at=event.at,
            user=event.by or session.user,
            action=event.answer.kind,
            kind="session",
            name=session.id,
            details={"tool": call.name, "call": call.id},
        )
        for event in context.events(Answered)
        if event.seq > copied and (call := calls.get(event.answer.request))
    ]
