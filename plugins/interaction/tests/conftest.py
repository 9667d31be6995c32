import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from forge_core import Runtime
from forge_core.events import ToolFinished
from forge_core.plugin import StoreType
from forge_core.testing import ScriptedModel
from forge_interaction import artifact_versions, resolve_artifact
from forge_sql.plugin import forge_stores
from support import of_type, plugin

EVERYTHING = {"ask_user_questions": {}, "generative_ui": {}, "artifacts": {}}


class Chat:
    """One session in a database. Each turn has a runtime of its own, as after a restart."""

    def __init__(self, folder):
        self.store = f"sqlite:///{folder / 'forge.db'}"
        self.spec = {"model": "test/model", "config": dict(EVERYTHING)}
        self.resources, self.plugins, self.user = {}, [], "local"

    def runtime(self, model=None, **options):
        given = {"resources": self.resources, "store": self.store, "plugins": self.plugins} | options
        return Runtime(providers={"test": model or ScriptedModel()}, **given)

    async def turn(self, *steps, **options):
        return await self._work(steps, lambda session: session.send("Go.", **options))

    async def resume(self, *answers, steps=()):
        return await self._work(steps, lambda session: session.resume(*answers))

    async def reply(self, value):
        return await self.resume(self.request.reply(value))

    async def crash(self, *steps, after):
        """Work a turn whose store takes nothing beyond the first event of the type `after`."""
        async with self.runtime(ScriptedModel(*steps), **failing(self.store, after)) as runtime:
            await (await (await runtime.session("s", self.spec)).send("Go."))

    async def versions(self, **options):
        async with self.runtime() as runtime:
            return await artifact_versions(runtime, await runtime.session_info("s"), **options)

    async def resolved(self, identifier="a", viewer=None):
        async with self.runtime() as runtime:
            session = await runtime.session_info("s")
            last = (await artifact_versions(runtime, session))[identifier][-1]
            return await resolve_artifact(runtime, session, last, viewer=viewer or self.user)

    async def _work(self, steps, start):
        self.model = ScriptedModel(*steps, "Done.")
        async with self.runtime(self.model) as runtime:
            self.session = await runtime.session("s", self.spec, user=self.user)
            self.result = await (await start(self.session))
        return self.result

    def events(self, kind):
        return of_type(self.session, kind)

    @property
    def request(self):
        [request] = self.result.requests
        return request

    @property
    def last(self):
        return self.events(ToolFinished)[-1].result

    @property
    def value(self):
        assert (self.last.outcome, self.last.structured) == ("ok", True), self.last
        return json.loads(self.last.text)

    @property
    def error(self):
        assert self.last.outcome == "error", self.last
        return self.last.text


def failing(url, after):
    @asynccontextmanager
    async def open_store(_):
        async with forge_stores()[0].open(url) as store:

            async def claim(*arguments, **options):
                real = await store.claim(*arguments, **options)

                async def append(records, info):
                    await real.append(records, info)
                    if any(record.type == after for record in records):
                        raise OSError("The disk is gone.")

                return Proxy(real, append=append)

            yield Proxy(store, claim=claim)

    return {"store": "failing://", "plugins": [plugin("failing", stores=[StoreType("failing", open_store)])]}


class Proxy(SimpleNamespace):
    def __init__(self, real, **replaced):
        super().__init__(_real=real, **replaced)

    def __getattr__(self, name):
        return getattr(self._real, name)


@pytest.fixture
def chat(tmp_path):
    return Chat(tmp_path)
