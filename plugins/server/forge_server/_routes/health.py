"""For a supervisor or a load balancer, which has no token."""

from litestar import Router, get
from litestar.datastructures import State

from forge_server._http.callers import PUBLIC
from forge_server._http.errors import Refusal
from forge_server._running.turns import Turns


@get("/healthz", opt=PUBLIC)
async def health() -> dict[str, str]:
    """The process answers."""
    return {"status": "ok"}


@get("/readyz", opt=PUBLIC)
async def readiness(state: State) -> dict[str, str]:
    """The database answers, and the server takes turns."""
    if (await Turns.of(state.runtime)).draining:
        raise Refusal(503, "The server is stopping.")
    await state.runtime.sessions(limit=1)
    return {"status": "ready"}


router = Router("/", tags=["health"], route_handlers=[health, readiness])
