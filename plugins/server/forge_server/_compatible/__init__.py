"""TrueForge's API, under `/api/v1`: a translation at the edge."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
