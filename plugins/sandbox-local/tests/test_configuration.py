import subprocess
import sys

import pytest

from forge_core import Runtime
from forge_core.plugin import SandboxError, SandboxOptions
from forge_kit.contracts.sandboxes import SandboxFixtures, bash, new_id


def test_only_local_claims_isolation(backends):
    assert (backends["local"].isolated, backends["unisolated"].isolated) == (True, False)


def test_loading_the_plugin_loads_nothing_else():
    script = (
        "import sys, forge_sandbox_local.plugin; print(*sorted(m for m in sys.modules if '_local._' in m))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b"\n"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"directory": "sandboxes"}, "directory: 'sandboxes' is not a full path"),
        ({"directory": ""}, "not a full path"),
        ({"directory": "~nobody-here/x"}, "no home folder"),
        ({"read_only": ("/a\0--share-net",)}, "read_only: .* not a full path"),
        ({"read_only": ("/",)}, "has its own /"),
        ({"read_only": ("/usr/../proc/1",)}, "has its own /proc"),
        ({"tmp_mb": 0}, "tmp_mb"),
    ],
)
def test_bad_settings_are_refused(local, keys, message):
    with pytest.raises(ValueError, match=message):
        local.settings(**keys)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"image": "ubuntu"}, "Remove `image`"),
        ({"memory_mb": 0}, "at least 1"),
        ({"variables": {"A=B": "c"}}, "'A=B'"),
    ],
)
async def test_bad_options_are_refused_before_anything_is_made(provider, tmp_path, fields, message):
    with pytest.raises(SandboxError, match=message):
        await provider.create(new_id(), SandboxOptions(**fields))
    assert not (tmp_path / "forge-home").exists()


async def test_an_unusable_directory_is_named(local, tmp_path):
    (tmp_path / "file").touch()
    async with local.open(
        Runtime(discover=False), local.settings(directory=str(tmp_path / "file"))
    ) as provider:
        with pytest.raises(SandboxError, match=r"file/.*Not a directory.*`directory`"):
            await provider.create(new_id(), SandboxOptions())


def test_where_user_namespaces_are_forbidden_it_is_refused_with_the_fix(start_host, unprivileged):
    output = start_host("echo ran", python=[*unprivileged, "--disable-userns", sys.executable]).stdout.read()
    assert output.startswith("Refused: A local sandbox cannot start: bwrap:")
    assert "user namespaces" in output
    assert "[sandbox_providers.unisolated]" in output


def test_a_failed_check_is_tried_again_and_a_passed_one_is_not(local, tmp_path):
    settings = local.settings(read_only=(str(tmp_path / "data"),))
    with pytest.raises(ValueError, match=r"data: No such file.*`read_only`"):
        local.check(Runtime(discover=False), settings)
    (tmp_path / "data").mkdir()
    local.check(Runtime(discover=False), settings)
    (tmp_path / "data").rmdir()
    local.check(Runtime(discover=False), settings)


class TestFailingClosed(SandboxFixtures):
    @pytest.mark.parametrize(
        "program",
        [None, "#!/bin/sh\necho 'bwrap: Unknown option --disable-userns' >&2; exit 1"],
        ids=["missing", "old"],
    )
    async def test_without_a_good_bwrap_nothing_runs(self, local, sandbox, tmp_path, monkeypatch, program):
        if program:
            (tmp_path / "bwrap").write_text(program)
            (tmp_path / "bwrap").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        with pytest.raises(ValueError, match=r"Install bubblewrap 0\.8"):
            local.check(Runtime(discover=False), local.settings())
        with pytest.raises(SandboxError, match=r"Install bubblewrap 0\.8"):
            await bash(sandbox, "touch ran")
        assert not any(tmp_path.rglob("ran"))


@pytest.mark.parametrize("name", ["local", "unisolated"])
def test_a_command_heeds_the_signals_that_forge_ignores(start_host, name):
    ignoring = ["bash", "-c", 'trap "" HUP INT QUIT TERM; exec "$@"', "bash", sys.executable]
    ignored = "import signal; print([n for n in (1, 2, 3, 15) if signal.getsignal(n) is signal.SIG_IGN])"
    assert start_host(f'python3 -c "{ignored}"', backend=name, python=ignoring).stdout.read() == "[]\n"
