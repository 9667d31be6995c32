import os
from pathlib import Path

import pytest

from forge_core import Runtime
from forge_core.testing import ScriptedModel
from support import results


class Site:
    """An installation. Each turn has a runtime of its own, as after a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.resources, self.plugins = {}, []
        self.store = f"sqlite:///{folder / 'forge.db'}"

    def runtime(self, model=None):
        providers = {"test": model or ScriptedModel()}
        return Runtime(resources=self.resources, store=self.store, providers=providers, plugins=self.plugins)

    def template(self, name="default", **table):
        self.resources.setdefault("sandbox_templates", {})[name] = table

    async def turn(
        self, *steps, session="s", user=None, tools=(), spec=None, status="done", sandbox=None, **send
    ):
        """Gives the texts of the results that this turn's calls got. It allows whatever is asked."""
        self.model, self.asked = ScriptedModel(*steps, "Done."), []
        spec = {"model": "test/model", **(spec or {})}
        spec["config"] = {"sandbox": {"enabled": True, **(sandbox or {})}, **spec.get("config", {})}
        async with self.runtime(self.model) as runtime:
            opened = await runtime.session(session, spec, user=user, tools=tools)
            known = len(opened.events)
            self.result = await (await opened.send("Go.", **send))
            while self.result.status == "paused":
                self.asked += [request.call.name for request in self.result.requests]
                self.result = await (await opened.resume(*(each.allow() for each in self.result.requests)))
            self.events = opened.events[known:]
        assert self.result.status == status, self.result.error
        self.results = [event.result for event in self.events if event.type == "tool.finished"]
        return [result.text for result in self.results]

    @property
    def shown(self):
        """The last result, as the model saw it."""
        return results(self.model.requests[-1])[-1]

    @property
    def warnings(self):
        return [event.text for event in self.events if event.type == "warned"]

    @property
    def on_disk(self):
        """The folder of each local sandbox."""
        return sorted(Path(os.environ["FORGE_HOME"]).glob("sandboxes/[!.]*"))

    def file(self, path):
        (sandbox,) = self.on_disk
        return sandbox / "workspace" / path


@pytest.fixture
def site(tmp_path, bubblewrap):
    return Site(tmp_path)
