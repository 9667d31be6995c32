"""The pytest plugin. Every project that has the kit loads it, so it does nothing until a test asks."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from forge_core.testing import ScriptedModel

pytest.register_assert_rewrite("forge_kit.contracts")

_PREFIXES = ("ANTHROPIC_", "AZURE_OPENAI_", "FORGE_", "OLLAMA_", "OPENAI_", "OTEL_", "VLLM_")


def pytest_configure(config: pytest.Config) -> None:
    """A project with no pytest-asyncio, or one too old for `forge_runtime`, must still run."""
    if config.pluginmanager.has_plugin("asyncio") and not version("pytest-asyncio").startswith("0."):
        config.pluginmanager.import_plugin("forge_kit._async_fixtures")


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
