"""The settings, the first visit, and signing in."""

from litestar import Router, get
from litestar.di import Provide

from forge_web._forms import provide_form
from forge_web._pages import Html, go_to
from forge_web._settings import (
    audit,
    connectors,
    grants,
    memories,
    models,
    sandboxes,
    sign_in,
    skills,
    tokens,
    usage,
    users,
    welcome,
)

_PARTS = (
    audit,
    connectors,
    grants,
    memories,
    models,
    sandboxes,
    sign_in,
    skills,
    tokens,
    usage,
    users,
    welcome,
)


@get("/settings")
async def open_settings() -> Html:
    return go_to("/settings/models")


router = Router(
    "/",
    route_handlers=[open_settings, *(route for part in _PARTS for route in part.ROUTES)],
    dependencies={"form": Provide(provide_form)},
)
