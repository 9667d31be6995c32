"""The pytest plugin, as another project meets it."""

import sys

import pytest

from support import run

USING = """
import os
import pytest
from forge_core.testing import call

@pytest.fixture
def forge_options():
    return {"resources": {"default_model": "test/model"}}

@pytest.mark.asyncio
@pytest.mark.parametrize("round", range(2))
async def test_a_turn(forge_runtime, forge_model, forge_home, tmp_path, round):
    forge_model.add(call("add", a=1, b=2), lambda request: request.messages[-1].text)

    def add(a: int, b: int):
        return a + b

    assert await forge_runtime.sessions() == []
    session = await forge_runtime.session("s", {"model": "default"}, tools=[add])
    assert (await (await session.send("1 + 2?"))).text == "3"
    assert len(forge_model.requests) == 2
    assert not {"ACME_API_KEY", "FORGE_DATABASE_URL", "OPENAI_BASE_URL"} & set(os.environ)
    assert os.environ["FORGE_HOME"] == str(forge_home)
    assert forge_home.is_relative_to(tmp_path)

def test_the_variables_come_back():
    assert os.environ["ACME_API_KEY"] == "the developer's"
"""
NOT_USING = """
import os
import sys

def test_nothing_has_changed(request):
    assert request.config.pluginmanager.has_plugin("forge")
    assert "forge_core" not in sys.modules
    assert os.environ["ACME_API_KEY"] == os.environ["FORGE_HOME"] == "the developer's"
    assert not [name for name in request.fixturenames if "forge" in name]
"""


@pytest.fixture
def run_tests(tmp_path, monkeypatch):
    for name in ("ACME_API_KEY", "FORGE_DATABASE_URL", "FORGE_HOME", "OPENAI_BASE_URL"):
        monkeypatch.setenv(name, "the developer's")

    def run_tests(source, *options):
        (tmp_path / "test_it.py").write_text(source)
        return run(sys.executable, "-m", "pytest", "-Werror", *options, cwd=tmp_path).stdout

    return run_tests


@pytest.mark.parametrize("mode", ["strict", "auto"])
def test_the_fixtures_run_a_turn_apart_from_the_developers_keys_and_data(run_tests, mode):
    wide = "--override-ini=asyncio_default_fixture_loop_scope=session"
    assert "3 passed" in run_tests(USING, f"--asyncio-mode={mode}", wide)


def test_a_project_that_asks_for_no_fixture_is_left_alone(run_tests):
    assert "1 passed" in run_tests(NOT_USING, "--override-ini=asyncio_default_fixture_loop_scope=function")


def test_a_project_needs_no_pytest_asyncio(run_tests, tmp_path):
    (tmp_path / "pytest_asyncio.py").write_text("raise ImportError")
    assert "1 passed" in run_tests(NOT_USING, "-p", "no:asyncio")
