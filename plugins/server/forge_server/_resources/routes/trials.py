"""Testing a resource's connection."""

from typing import get_args

from attrs import evolve
from litestar import Router, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath

from forge_server._http.callers import Caller
from forge_server._http.errors import fit_to_show
from forge_server._http.replies import Data
from forge_server._resources.trials import Outcome, Triable, try_out


def _route(kind: Triable) -> HTTPRouteHandler:
    @post(f"/{kind}/{{name:str}}/test", status_code=200)
    async def test_resource(registry: Caller, name: FromPath[str]) -> Data[Outcome]:
        """Try it out, without calling a model. For admins."""
        outcome = await try_out(registry, kind, name)
        return Data(evolve(outcome, message=fit_to_show(registry.runtime, outcome.message)))

    return test_resource


router = Router("/resources", tags=["resources"], route_handlers=[*map(_route, get_args(Triable))])
