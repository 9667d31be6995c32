"""Questions, client-side tools, artifacts and generative UI."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports
from forge_interaction._events import ArtifactSaved, UiShown

if TYPE_CHECKING:
    from forge_interaction._artifacts.reading import Resolved, artifact_versions, resolve_artifact
    from forge_interaction._ui.component import Component
    from forge_interaction._ui.text import ui_text
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_artifacts.reading": ["Resolved", "artifact_versions", "resolve_artifact"],
            "_ui.component": ["Component"],
            "_ui.text": ["ui_text"],
        },
    )

__all__ = [
    "ArtifactSaved",
    "Component",
    "Resolved",
    "UiShown",
    "artifact_versions",
    "resolve_artifact",
    "ui_text",
]
