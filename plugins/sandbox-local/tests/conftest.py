import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from forge_core import Runtime
from forge_core.plugin import SandboxBackend


@pytest.fixture
async def backends(bubblewrap):
    async with Runtime() as runtime:
        return {each.name: each for each in runtime.plugins.collect("forge_sandbox_backends", SandboxBackend)}


@pytest.fixture
def local(backends):
    return backends["local"]


@pytest.fixture
def settings():
    """The keys of the provider's table. Override it, or parametrize it."""
    return {}


@pytest.fixture
def backend(request, backends):
    return backends[getattr(request, "param", "local")]


@pytest.fixture
async def provider(backend, settings):
    async with backend.open(Runtime(discover=False), backend.settings(**settings)) as provider:
        yield provider


@pytest.fixture
def start_host(bubblewrap, tmp_path):
    """Starts host.py, with `tmp_path / "tmp"` for its temporary files."""
    (tmp_path / "tmp").mkdir()
    with ExitStack() as stack:

        def start(script, *, backend="local", python=(sys.executable,), env=None, **options):
            host = subprocess.Popen(
                [*python, Path(__file__).with_name("host.py"), backend, json.dumps(options), script],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env={**os.environ, "TMPDIR": str(tmp_path / "tmp"), **(env or {})},
                text=True,
            )
            stack.enter_context(host)
            stack.callback(host.kill)
            return host

        yield start


@pytest.fixture
def unprivileged(bubblewrap):
    """The words that start a program as a user whom permissions bind, even if root runs the tests."""
    return [bubblewrap, "--unshare-user", "--uid", "1234", "--cap-drop", "ALL", "--dev-bind", "/", "/"]
