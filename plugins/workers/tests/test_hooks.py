from forge_core import Runtime
from forge_core.testing import ScriptedModel
from forge_postgres import plugin as postgres
from forge_workers import plugin as workers
from forge_workers import work
from support import SPEC, plugin


class Employer:
    name = "office"
    prepared = False

    async def prepare(self):
        self.prepared = True

    async def admit(self, session):
        if session.info.user == "former":
            await session.cancel()
        return session.info.user != "former"


async def test_a_worker_runs_only_the_turns_that_its_employer_admits(postgres_url):
    employer, model = Employer(), ScriptedModel("Hello.")
    options = {"store": postgres_url, "providers": {"test": model}, "dispatch": "workers"}
    # Without the other plugins, so that the server is no employer.
    plugins = {"postgres": postgres, "workers": workers, "office": plugin("office", employers=[employer])}
    async with Runtime(plugins=plugins, discover=False, **options) as runtime, work(runtime):
        sessions = [await runtime.session(spec=SPEC, user=user) for user in ("former", "present")]
        ended = [await (await session.send("Hi.")) for session in sessions]
    assert [result.status for result in ended] == ["cancelled", "done"]
    assert (employer.prepared, len(model.requests)) == (True, 1)
