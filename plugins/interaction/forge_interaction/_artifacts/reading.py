"""How a page or a command gets a session's artifacts."""

from attrs import frozen

from forge_core import InputError, Runtime, SessionInfo
from forge_core.events import TurnStarted
from forge_core.plugin import suggest
from forge_interaction._artifacts import kinds
from forge_interaction._events import ArtifactSaved


class NoSuchArtifact(InputError):
    """The identifier or the version is unknown."""


@frozen(kw_only=True)
class Resolved:
    """What an artifact shows. None of it is sanitised."""

    media_type: str
    """One of the four types of document, or `text/x-diff`."""
    text: str
    caption: str = ""
    """For a type that inspects, what was looked at, as in "Changes against origin/main"."""


async def artifact_versions(
    runtime: Runtime, session: SessionInfo, *, turn: str | None = None
) -> dict[str, list[ArtifactSaved]]:
    """By identifier, the oldest first: those on the branch that ends at `turn`, or at the last turn."""
    events = await runtime.events(session.id, TurnStarted, ArtifactSaved)
    parents = {event.turn: event.parent for event in events if isinstance(event, TurnStarted)}
    if turn and turn not in parents:
        raise InputError(f"The session {session.id!r} has no turn {turn[:80]!r}. {suggest(turn, parents)}")
    branch, turn = set(), next(reversed(parents), "") if turn is None else turn
    while turn:
        branch.add(turn)
        turn = parents[turn]
    found: dict[str, list[ArtifactSaved]] = {}
    for event in events:
        if isinstance(event, ArtifactSaved) and event.turn in branch:
            found.setdefault(event.identifier, []).append(event)
    return found


async def find_artifact(
    runtime: Runtime, session: SessionInfo, identifier: str, version: int | None, turn: str | None = None
) -> ArtifactSaved:
    """By default its newest version."""
    found = await artifact_versions(runtime, session, turn=turn)
    if not (versions := found.get(identifier)):
        raise NoSuchArtifact(
            f"The session {session.id!r} has no artifact {identifier[:80]!r}. {suggest(identifier, found)}"
        )
    if version is not None and not 1 <= version <= len(versions):
        raise NoSuchArtifact(f"{identifier!r} has no version {version}. The newest is {len(versions)}.")
    return versions[(version or 0) - 1]


async def resolve_artifact(
    runtime: Runtime, session: SessionInfo, artifact: ArtifactSaved, *, viewer: str
) -> Resolved:
    """What the user `viewer` sees now. Raises a `ForgeError`, fit to show, if it is gone or not theirs."""
    kind, content = artifact.media_type, artifact.content
    if kind == kinds.PROMPT_VERSION:
        from forge_interaction._artifacts.prompts import prompt_diff

        diff, caption = await prompt_diff(runtime, content, viewer)
        return Resolved(media_type=kinds.DIFF, text=diff, caption=caption)
    if kind in kinds.INSPECTING:
        from forge_interaction._artifacts.workspace import look_into

        text, caption = await look_into(runtime, session, artifact.thread, kind, content, viewer)
        return Resolved(
            media_type=kinds.DIFF if kind == kinds.GIT_CHANGES else kinds.MARKDOWN, text=text, caption=caption
        )
    return Resolved(media_type=kind, text=content)
