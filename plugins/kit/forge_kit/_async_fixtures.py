"""The fixtures that need pytest-asyncio."""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest_asyncio

if TYPE_CHECKING:
    from forge_core import Runtime
    from forge_core.testing import ScriptedModel


@pytest_asyncio.fixture(loop_scope="function")
async def forge_runtime(
    forge_home: Path, forge_model: "ScriptedModel", forge_options: dict[str, Any]
) -> AsyncIterator["Runtime"]:
    """A runtime with the installed plugins, `forge_model`, and a store in memory."""
    from forge_core import Runtime

    options = dict(forge_options)
    providers = {"test": forge_model, **options.pop("providers", {})}
    async with Runtime(providers=providers, **options) as runtime:
        yield runtime
