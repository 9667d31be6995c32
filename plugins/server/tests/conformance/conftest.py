import pytest

import programs
from forge_server import _serving
from oauth_bank import Bank
from stand_ins import serve_app  # noqa: F401

from .world import Clerk, Till, World

SETTINGS = {"sign_in": True, "requests_per_minute": 10**6, "failed_sign_ins_per_minute": 10**6}
SCHEMATHESIS = "schemathesis==4.32.5", "hypothesis==6.178.0"
"""Both decide what a seed generates."""


def pytest_collection_modifyitems(items):
    programs.allow_time_to_install(items, "schemathesis")


@pytest.fixture(scope="session")
def schemathesis():
    """The Python of an environment of its own, since it needs an older jsonschema-rs than the core."""
    return programs.from_pypi("schemathesis", *SCHEMATHESIS) / "python"


@pytest.fixture
def world(serve_app, start, bubblewrap, monkeypatch):  # noqa: F811
    """An empty server with sign-in, and two MCP servers beside it. `world.fill()` gives it things."""
    apps, create_app = [], _serving.create_app
    monkeypatch.setattr(_serving, "create_app", lambda *given: apps.append(create_app(*given)) or apps[-1])
    served = start(resources={"server": SETTINGS}, providers={"test": Clerk()})
    return World(served, apps[0], serve_app(Till), serve_app(Bank))
