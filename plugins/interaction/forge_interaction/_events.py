"""What a session's log says of artifacts and generative UI."""

from typing import Any, Literal

from attrs import frozen

from forge_core.events import Event


@frozen(kw_only=True)
class ArtifactSaved(Event):
    """One version of an artifact. The `content` of a type that inspects says only what to look at."""

    type = "artifact.saved"
    call_id: str
    identifier: str
    number: int
    """Counts from 1, on each branch of the session."""
    title: str
    media_type: str
    content: str
    display: Literal["panel", "inline"] = "panel"


@frozen(kw_only=True)
class UiShown(Event):
    """A checked tree of components. Its forms and buttons answer the open request of the same call."""

    type = "ui.shown"
    call_id: str
    tree: dict[str, Any]
