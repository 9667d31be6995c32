import asyncio
import json
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path
from types import ModuleType

import attrs
import pytest
from ruamel.yaml import YAML

from forge_core import ConfigError, InputError, Reply, Runtime, ToolContext, Usage, hookimpl, tool
from forge_core.plugin import ProviderType, data_directory
from forge_core.testing import ScriptedModel, call
from forge_evals._commands import evals


@attrs.frozen
class NoSettings:
    pass


class World:
    """A project folder, with a shop plugin installed whose tools note each time that they really run."""

    def __init__(self, capsys):
        self._capsys = capsys
        self.effects, self.wrappers, self.policies, self.managers = [], [], [], []
        self.model, self.tracers = ScriptedModel(), []
        self.tools = self._tools()
        self.resources("")
        self.agent()

    def _tools(self):
        @tool(effect="read-only")
        def get_order(order: int) -> str:
            """Look up an order."""
            self.effects.append(f"get {order}")
            refunded = f"refund {order}" in self.effects
            return f"Order {order} costs $59.90, and is {'refunded' if refunded else 'shipped'}."

        @tool(effect="write")
        def refund(order: int, note: str = "") -> str:
            """Pay an order back."""
            self.effects.append(f"refund {order}")
            return f"Refunded {order}."

        @tool(rerunnable=True)
        async def refund_all(context: ToolContext, orders: list[int]) -> str:
            """Pay several orders back."""
            self.effects.append("refund_all")
            results = await asyncio.gather(*(context.call_tool("refund", {"order": each}) for each in orders))
            return " ".join(result.text for result in results)

        def echo(text: str, times: int = 1) -> str:
            """Say it back."""
            self.effects.append("echo")
            return text * times

        return [get_order, refund, refund_all, echo]

    def plugin(self):
        module = ModuleType("shop_under_eval")
        provider = ProviderType(name="test", settings=NoSettings, open=lambda _: nullcontext(self.model))
        module.forge_providers = hookimpl(lambda: [provider])
        module.forge_tool_sources = hookimpl(lambda spec: self.tools if "shop" in spec.config else [])
        module.forge_tool_wrappers = hookimpl(tryfirst=True)(lambda: self.wrappers)
        module.forge_approval_policies = hookimpl(lambda: self.policies)
        module.forge_context_managers = hookimpl(lambda: self.managers)
        module.forge_tracers = hookimpl(lambda: self.tracers)
        return module

    def resources(self, text):
        Path("forge.toml").write_text(f'{text}\n[providers.test]\ntype = "test"\n')

    def agent(self, path="agent.yaml", config=(), **keys):
        spec = {"model": "test/a", "instructions": "Be brief.", "config": {"shop": {}, **dict(config)}} | keys
        Path(path).write_text(json.dumps(spec))

    def using(self, work):
        async def run():
            store = f"sqlite:///{data_directory() / 'forge.db'}"
            async with Runtime(resources="forge.toml", store=store) as runtime:
                return await work(runtime)

        return asyncio.run(run())

    def talk(self, script, *inputs, id="s", spec="agent.yaml", **options):
        """Each input is a message, a function from requests to answers, or an async one of the session."""
        self.model = ScriptedModel(*script)

        async def converse(runtime):
            session = await runtime.session(id, spec, **options)
            for given in inputs:
                if isinstance(given, str):
                    await (await session.send(given))
                elif asyncio.iscoroutinefunction(given):
                    await given(session)
                else:
                    await (await session.resume(*given(*session.requests)))

        self.using(converse)
        self.model.assert_finished()
        self.model = None

    def __call__(self, line="", status=0):
        """Runs `forge eval`, and gives all that it printed."""
        self._capsys.readouterr()
        try:
            evals.main(shlex.split(line), prog_name="forge eval")
        except SystemExit as exit:
            code = exit.code
        except (ConfigError, InputError) as error:
            print(error, file=sys.stderr)
            code = 2
        self.out, err = self._capsys.readouterr()
        assert code == status, self.out + err
        return self.out + err

    def recorded(self, id="s", options="-a agent.yaml"):
        """The new case, which passes with no effect and no change to the database."""
        before = [*self.effects], self._database()
        self.remarks = self(f"record {id} {options}")
        report = self(f"evals/{id}.yaml")
        assert "1 passed" in report
        assert "Note: No " not in report
        assert (self.effects, self._database()) == before
        return self.case(id)

    def case(self, id="s"):
        return YAML(typ="safe", pure=True).load(Path(f"evals/{id}.yaml"))

    def write(self, text, id="s"):
        Path("evals").mkdir(exist_ok=True)
        Path(f"evals/{id}.yaml").write_bytes(text.encode())

    def expect(self, **expect):
        case = self.case()
        case["turns"][0]["expect"] = expect
        self.write(json.dumps(case))

    def _database(self):
        async def read(runtime):
            values = await (await runtime.store()).list_values("", after="", limit=1000)
            return await runtime.sessions(), values

        return self.using(read)


@pytest.fixture
def world(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    installed = tmp_path / "site" / "shop-1.dist-info"
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: shop\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[forge]\nshop = shop_under_eval\n")
    monkeypatch.syspath_prepend(installed.parent)
    world = World(capsys)
    monkeypatch.setitem(sys.modules, "shop_under_eval", world.plugin())
    return world


@pytest.fixture
def refunded(world):
    """With the case of a session that looked an order up, and refunded it once that was approved."""

    answer = Reply("I refunded $59.90.", usage=Usage(100, 20, cost=0.01))
    script = [call("get_order", order=7), call("refund", order=7), answer]
    world.talk(script, "Refund order 7.", lambda request: [request.allow()])
    world("record s -a agent.yaml")
    world.effects.clear()
    return world
