"""What TrueForge has and Forge does not, each refused in words."""

from litestar import HttpMethod, Router, route
from litestar.handlers import HTTPRouteHandler

from forge_registry import NotFound

NO_SCHEDULES = "Forge has no schedules. Start turns from cron, or from another scheduler."
NO_WEB_SEARCH = "Forge has no built-in web search. Mount an MCP server that searches."
_NO_INTERNALS = "Forge does not serve TrueForge's internal API. /api/v1/openapi.json lists its routes."
_METHODS = [HttpMethod.GET, HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH, HttpMethod.DELETE]


def _refusing(message: str, *paths: str) -> HTTPRouteHandler:
    @route([*paths], http_method=_METHODS, include_in_schema=False)
    async def refuse() -> None:
        raise NotFound(message)

    return refuse


COMPATIBLE = Router(
    "/",
    route_handlers=[
        _refusing(NO_SCHEDULES, "/schedules", "/schedules/{rest:path}"),
        _refusing(NO_WEB_SEARCH, "/settings/web-search-providers", "/catalogs/web-search-providers"),
    ],
)
internal = _refusing(_NO_INTERNALS, "/api/internal/{rest:path}")
