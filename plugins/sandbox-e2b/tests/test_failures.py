"""Settings, and what E2B refuses."""

import socket
import sys
import traceback

import pytest

from forge_core import Runtime
from forge_core.plugin import SandboxError, SandboxGone, SandboxOptions
from support import run

ID, OPTIONS = "a" * 32, SandboxOptions()
ATTEMPTS = 4  # The SDK's own retries.


def test_loading_the_plugin_does_not_import_the_sdk():
    script = (
        "import sys, forge_sandbox_e2b.plugin as p; p.forge_sandbox_backends(); print('e2b' in sys.modules)"
    )
    assert run(sys.executable, "-c", script).stdout == "False\n"


def test_the_key_comes_from_the_environment_and_is_needed(backend, stand_in, monkeypatch):
    monkeypatch.setenv("E2B_API_KEY", f"{stand_in.key}\r\n")
    backend.check(Runtime(discover=False), settings := backend.settings())
    assert settings.api_key == stand_in.key
    assert stand_in.key not in repr(settings)
    monkeypatch.delenv("E2B_API_KEY")
    with pytest.raises(ValueError, match="Set E2B_API_KEY"):
        backend.check(Runtime(discover=False), backend.settings())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"api_key": "secret\nkey"}, "holds a space"),
        ({"api_key": "“secret”"}, "not ASCII"),
        ({"domain": "https://e2b.example.com"}, "not a host name"),
        ({"idle_timeout": 0}, "idle_timeout"),
    ],
)
def test_a_bad_setting_is_named(backend, settings, message):
    with pytest.raises(ValueError, match=message) as refused:
        backend.settings(**settings)
    assert "secret" not in str(refused.value)


async def test_a_wrong_key_gives_the_fix_and_is_not_quoted(open_provider):
    key = "e2b_wrong0123456789"
    async with open_provider(api_key=key) as provider:
        with pytest.raises(SandboxError, match=r"Invalid API key \[redacted\].*Set E2B_API_KEY") as refused:
            await provider.create(ID, OPTIONS)
    assert key not in "".join(traceback.format_exception(refused.value))


async def test_a_missing_template_is_named(provider):
    with pytest.raises(SandboxError, match=r"template 'nope' not found.*Set the template's image") as refused:
        await provider.create(ID, SandboxOptions(image="nope"))
    assert not isinstance(refused.value, SandboxGone)


@pytest.mark.parametrize(
    ("status", "said", "fix"),
    [
        (429, "you have reached the maximum number of concurrent E2B sandboxes (20)", "Delete sandboxes"),
        (429, "too many requests", "Wait a little"),
        (503, "no capacity", "Wait a little"),
        (403, "team is blocked", "billing"),
        (400, "Timeout cannot be greater than 1 hours", "idle_timeout"),
    ],
)
async def test_a_refusal_gives_its_cause_and_fix_and_loses_no_sandbox(stand_in, provider, status, said, fix):
    await provider.create(ID, OPTIONS)
    stand_in.refusals = [(status, said)] * ATTEMPTS
    with pytest.raises(SandboxError, match=fix) as refused:
        async with provider.attach(ID, OPTIONS):
            pass
    assert said in str(refused.value)
    assert not isinstance(refused.value, SandboxGone)


async def test_an_unreachable_service_gives_the_fix(provider, monkeypatch):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        monkeypatch.setenv("E2B_API_URL", f"http://127.0.0.1:{refusing.getsockname()[1]}")
        with pytest.raises(SandboxError, match="Check the network"):
            await provider.create(ID, OPTIONS)


async def test_a_brief_rate_limit_is_waited_out(stand_in, provider):
    stand_in.refusals = [(429, "too many requests")] * (ATTEMPTS - 1)
    await provider.create(ID, OPTIONS)
    assert len(stand_in.machines) == 1


async def test_a_delete_that_failed_says_so_and_can_be_repeated(stand_in, provider):
    await provider.create(ID, OPTIONS)
    stand_in.refusals = [(500, "internal error")]
    with pytest.raises(SandboxError, match="could not delete"):
        await provider.destroy(ID)
    await provider.destroy(ID)
    assert not stand_in.alive


async def test_a_command_that_envd_cannot_start_gives_the_likely_causes(sandbox, bash):
    with pytest.raises(SandboxError, match=r"Argument list too long.*has python3"):
        await bash(sandbox, "#" * 200_000)
