from forge_core.events import TurnStarted
from forge_core.plugin import Tracer
from forge_core.testing import ScriptedModel, call
from support import SPEC, of_type, plugin, runtime_for


class Noting(Tracer):
    def __init__(self):
        self.notes = []

    def labels(self):
        return {"trace": "7"}

    async def run_thread(self, context, proceed):
        self.notes.append(context.thread)
        return await proceed()

    async def call_provider(self, context, request, proceed):
        self.notes.append(request.full_model)
        return await proceed()

    async def run_call(self, context, call, proceed):
        result = await proceed()
        self.notes.append((call.name, result.outcome))
        return result

    def turn_ended(self, session, started, ended):
        self.notes.append((session, ended.status))


async def test_a_tracer_sees_a_whole_turn_and_labels_it():
    model, tracer = ScriptedModel(call("unknown"), "Done."), Noting()
    async with runtime_for(model, plugins=[plugin("noting", tracers=[tracer])]) as runtime:
        session = await runtime.session("s", SPEC)
        await (await session.send("Go."))
    assert tracer.notes == ["main", "test/model", ("unknown", "error"), "test/model", ("s", "done")]
    assert [event.labels for event in of_type(session, TurnStarted)] == [{"trace": "7"}]
