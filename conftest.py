import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

import programs
from postgres_server import installed_programs, postgres, postgres_url  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if not shutil.which("bwrap"):
        programs.allow_time_to_install(items, "bubblewrap")
    if not installed_programs():
        programs.allow_time_to_install(items, "postgres")


@pytest.fixture(scope="session")
def bubblewrap():
    """The path of a working `bwrap`, which is on PATH from here on."""
    bwrap = programs.working_bwrap()
    with pytest.MonkeyPatch.context() as patch:
        if not shutil.which("bwrap"):
            patch.setenv("PATH", str(bwrap.parent), prepend=os.pathsep)
        yield bwrap


@pytest.fixture(autouse=True)
def _own_environment(forge_home):
    """No test sees the developer's keys, resources or sessions."""
