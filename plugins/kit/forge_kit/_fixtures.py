"""The pytest plugin. Every project that has the kit loads it, so it does nothing until a test asks."""

import os
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
import pytest_asyncio

if TYPE_CHECKING:
    from forge_core import Runtime
    from forge_core.testing import ScriptedModel

pytest.register_assert_rewrite("forge_kit.contracts")

_PREFIXES = ("ANTHROPIC_", "AZURE_OPENAI_", "FORGE_", "OLLAMA_", "OPENAI_", "OTEL_", "VLLM_")


@pytest.fixture
def forge_home(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> Path:
    """An empty data folder for Forge. The developer's keys and Forge's variables are unset meanwhile."""
    for name in list(os.environ):
        if name.startswith(_PREFIXES) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("FORGE_HOME", str(home := tmp_path / "forge-home"))
    return home


@pytest.fixture
def forge_model() -> "ScriptedModel":
    """The model `test/model`. `add` gives it its replies, and `requests` has what it was asked."""
    from forge_core.testing import ScriptedModel

    return ScriptedModel()


@pytest.fixture
def forge_options() -> dict[str, Any]:
    """Override it to give the runtime more arguments, such as `resources` or `plugins`."""
    return {}


@pytest_asyncio.fixture(loop_scope="function")
async def forge_runtime(
    forge_home: Path, forge_model: "ScriptedModel", forge_options: dict[str, Any]
) -> AsyncIterator["Runtime"]:
    """A runtime with the installed plugins, `forge_model`, and a store in memory."""
    from forge_core import Runtime

    providers = {"test": forge_model, **forge_options.get("providers", {})}
    async with Runtime(**forge_options | {"providers": providers}) as runtime:
        yield runtime
