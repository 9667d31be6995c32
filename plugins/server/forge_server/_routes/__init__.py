"""Forge's own routes, under `/api/forge/v1`."""

from litestar.types import ControllerRouterHandler

ROUTES: list[ControllerRouterHandler] = []
