"""What every sandbox backend must do.

No test measures time. A command that must be cut short would run for longer than any test may.
"""

import socket

import pytest

from forge_kit.contracts._sandbox.commands import Commands
from forge_kit.contracts._sandbox.files import Files
from forge_kit.contracts._sandbox.lifetimes import Lifetimes
from forge_kit.contracts._sandbox.limits import Limits
from forge_kit.contracts._sandbox.streams import Streams
from forge_kit.contracts._suite import Suite
from forge_kit.contracts.sandboxes import python, run


class SandboxContract(Lifetimes, Commands, Streams, Files, Limits, Suite):
    """The `Sandbox`, `Process` and `SandboxProvider` protocols.

    Give it the fixture `provider`: an open `SandboxProvider`.
    """


class IsolatedSandboxContract(SandboxContract):
    """The same, and commands cannot reach the machine that runs the tests."""

    async def test_the_hosts_files_cannot_be_read_or_changed(self, sandbox, tmp_path):
        (secret := tmp_path / "secret").write_text("not-for-the-sandbox")
        outcome = await run(sandbox, "bash", "-c", 'cat "$0"; echo changed > "$0"; echo ran', str(secret))
        assert outcome.stdout == b"ran\n"
        assert secret.read_text() == "not-for-the-sandbox"

    async def test_there_is_no_route_to_the_host(self, sandbox):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            script = "import socket, sys; print(socket.socket().connect_ex(('127.0.0.1', int(sys.argv[1]))))"
            assert await python(sandbox, script, listener.getsockname()[1]) != "0\n"
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()
