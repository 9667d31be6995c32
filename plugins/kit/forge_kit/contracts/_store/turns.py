import asyncio

from forge_core import Runtime, tool
from forge_core.testing import ScriptedModel, call
from forge_kit.contracts._store.fixtures import StoreFixtures
from forge_kit.contracts._suite import PATIENCE, until

SPEC = {"model": "test/model"}


def runtime_on(store, model):
    return Runtime(discover=False, store=store, providers={"test": model})


class Turns(StoreFixtures):
    async def test_a_paused_turn_is_finished_after_a_restart(self, open_store):
        refunded = []

        @tool(effect="write")
        def refund(order: int) -> str:
            """Refund an order."""
            refunded.append(order)
            return "Refunded."

        model = ScriptedModel(call("refund", order=7), "Done.")
        async with open_store() as store, runtime_on(store, model) as runtime:
            session = await runtime.session("s", SPEC, tools=[refund])
            [request] = (await (await session.send("Refund order 7."))).requests
        async with open_store() as store, runtime_on(store, model) as runtime:
            session = await runtime.session("s", tools=[refund])
            assert (await (await session.resume(request.allow()))).text == "Done."
        assert refunded == [7]

    async def test_a_turn_is_cancelled_from_another_process(self, store, other):
        model = ScriptedModel(lambda request: asyncio.Event().wait())
        async with (
            runtime_on(store, model) as here,
            runtime_on(other, model) as there,
            asyncio.timeout(PATIENCE),
        ):
            turn = await (await here.session("s", SPEC)).send("Wait.")
            await until(lambda: model.requests)
            await (await there.session("s")).cancel()
            assert (await turn).status == "cancelled"
