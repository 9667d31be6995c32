"""The server, as the `workers` plugin sees it. Whoever queues a turn loads this, so it is light."""

from forge_core import Runtime, Session
from forge_server._resources.records import home_tenant


class Employer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.name = f"tenant {home_tenant(runtime)}"

    async def prepare(self) -> None:
        from forge_server._running.confinement import prepare

        await prepare(self._runtime)

    async def admit(self, session: Session) -> bool:
        from forge_server._resources.live import live_resources
        from forge_server._running.confinement import may_take_up

        # The turn may need one that was added since the last poll.
        await (await live_resources(self._runtime)).refresh()
        return await may_take_up(self._runtime, session)
