"""Artifacts over HTTP. Only `forge serve` loads this module."""

from datetime import UTC, datetime

from attrs import frozen
from litestar import Router, get
from litestar.params import FromPath, FromQuery

from forge_interaction._artifacts.reading import (
    NoSuchArtifact,
    artifact_versions,
    find_artifact,
    resolve_artifact,
)
from forge_interaction._events import ArtifactSaved
from forge_server import Caller, Data, Refusal


@frozen
class ArtifactInfo:
    identifier: str
    version: int
    title: str
    type: str
    display: str
    turn_id: str
    created_at: datetime

    @classmethod
    def of(cls, saved: ArtifactSaved) -> "ArtifactInfo":
        at = datetime.fromtimestamp(saved.at, UTC)
        return cls(
            saved.identifier, saved.number, saved.title, saved.media_type, saved.display, saved.turn, at
        )


@frozen
class ShownArtifact:
    info: ArtifactInfo
    media_type: str
    text: str
    """It is not sanitised."""
    caption: str


@get()
async def list_artifacts(
    registry: Caller, session_id: FromPath[str], turn_id: FromQuery[str | None] = None
) -> Data[list[ArtifactInfo]]:
    """List a session's artifacts, each as its newest version has it."""
    session = await registry.sessions.info(session_id)
    found = await artifact_versions(registry.runtime, session, turn=turn_id)
    return Data([ArtifactInfo.of(versions[-1]) for versions in found.values()])


@get("/{identifier:str}")
async def get_artifact(
    registry: Caller,
    session_id: FromPath[str],
    identifier: FromPath[str],
    version: FromQuery[int | None] = None,
    turn_id: FromQuery[str | None] = None,
) -> Data[ShownArtifact]:
    """Get an artifact; for one that inspects, the file or the diff as you may see it now."""
    session = await registry.sessions.info(session_id)
    try:
        saved = await find_artifact(registry.runtime, session, identifier, version, turn_id)
    except NoSuchArtifact as error:
        raise Refusal(404, str(error)) from error
    shown = await resolve_artifact(registry.runtime, session, saved, viewer=registry.user)
    return Data(ShownArtifact(ArtifactInfo.of(saved), shown.media_type, shown.text, shown.caption))


router = Router(
    "/api/forge/v1/sessions/{session_id:str}/artifacts",
    route_handlers=[list_artifacts, get_artifact],
    tags=["artifacts"],
)
