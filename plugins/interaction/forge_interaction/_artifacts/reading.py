"""How a page or a command gets a session's artifacts."""

from attrs import frozen

from forge_core import Runtime, Session
from forge_interaction._artifacts import kinds
from forge_interaction._events import ArtifactSaved


@frozen
class Resolved:
    """What an artifact shows. None of it is sanitised."""

    media_type: str
    """One of the four types of document, or `text/x-diff`."""
    text: str
    caption: str = ""
    """For a type that inspects, what was looked at, as in "Changes against origin/main"."""


def artifact_versions(session: Session, *, turn: str | None = None) -> dict[str, list[ArtifactSaved]]:
    """By identifier, the oldest first: those on the branch that ends at `turn`, or at the last turn."""
    found: dict[str, list[ArtifactSaved]] = {}
    for event in session.branch(turn):
        if isinstance(event, ArtifactSaved):
            found.setdefault(event.identifier, []).append(event)
    return found


async def resolve_artifact(
    runtime: Runtime, session: Session, artifact: ArtifactSaved, *, viewer: str
) -> Resolved:
    """What the user `viewer` sees now. Raises a `ForgeError`, fit to show, if it is gone or not theirs."""
    kind, content = artifact.media_type, artifact.content
    if kind == kinds.PROMPT_VERSION:
        from forge_interaction._artifacts.prompts import prompt_diff

        return Resolved(kinds.DIFF, *await prompt_diff(runtime, content, viewer))
    if kind in kinds.INSPECTING:
        from forge_interaction._artifacts.workspace import look_into

        text, caption = await look_into(runtime, session.info, artifact.thread, kind, content, viewer)
        return Resolved(kinds.DIFF if kind == kinds.GIT_CHANGES else kinds.MARKDOWN, text, caption)
    return Resolved(kind, content)
