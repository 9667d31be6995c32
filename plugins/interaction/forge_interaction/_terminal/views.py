"""Artifacts and trees of components, as `forge run` and `forge sessions show` print them."""

from typing import Any

from forge_cli import EventView, acting_user, command_line
from forge_core import Runtime, Session
from forge_interaction._events import ArtifactSaved, UiShown

_LINES, _CHARACTERS = 30, 4000


def _tree(event: UiShown) -> str:
    from forge_interaction._ui.text import ui_text

    return f"Shown:\n{ui_text(event.tree)}"


def _heading(event: ArtifactSaved) -> str:
    return f"Artifact: {event.title} ({event.identifier}, version {event.number}, {event.media_type})"


async def _preview(runtime: Runtime, session: Session, event: ArtifactSaved) -> str:
    from forge_interaction._artifacts import kinds
    from forge_interaction._artifacts.reading import resolve_artifact

    names = [*(["--"] if session.id.startswith("-") else []), session.id, event.identifier]
    command = command_line("artifacts", "show", "--version", str(event.number), *names)
    if suffix := {kinds.HTML: "html", kinds.SVG: "svg"}.get(event.media_type):
        return f"To save it: {command} > {event.identifier.removesuffix(f'.{suffix}')}.{suffix}"
    resolved = await resolve_artifact(runtime, session.info, event, viewer=acting_user())
    whole = resolved.text.rstrip()
    start = "\n".join(whole[:_CHARACTERS].split("\n")[:_LINES])
    rest = f"... To see it all: {command}" if start != whole else ""
    return "\n".join(filter(None, [resolved.caption, start, rest]))


VIEWS: list[EventView[Any]] = [EventView(UiShown, _tree), EventView(ArtifactSaved, _heading, more=_preview)]
