"""What the suites share."""

import asyncio

import pytest
import pytest_asyncio

PATIENCE = 60
"""Seconds to wait for what must happen. No test measures time."""


async_fixture = pytest_asyncio.fixture(loop_scope="function")


@pytest.mark.asyncio(loop_scope="function")
@pytest.mark.usefixtures("forge_home")
class Suite:
    """The marks let a suite run whatever a project's settings for pytest-asyncio are."""


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
