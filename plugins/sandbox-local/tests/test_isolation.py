import asyncio
import os
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from forge_core.plugin import SandboxError
from forge_kit.contracts.sandboxes import MB, SandboxFixtures, bash, python, run

WRITABLE_MOUNTS = """
import os
places = {line.split()[1] for line in open("/proc/mounts")}
print(*(place for place in places if os.path.isdir(place) and not os.statvfs(place).f_flag & os.ST_RDONLY))
"""

# Where the filter lets them through, these calls succeed or complain of their arguments.
FILTERED_CALLS = """
import ctypes, errno, platform, socket
libc = ctypes.CDLL(None, use_errno=True)
def outcome(result):
    return errno.errorcode[ctypes.get_errno()] if result < 0 else "allowed"
keyctl = {"x86_64": 250, "aarch64": 219}[platform.machine()]
print(outcome(libc.syscall(keyctl, -1)), outcome(libc.ptrace(0, 0, 0, 0)), outcome(libc.socket(40, 1, 0)))
print(outcome(libc.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0)))
"""

FETCH = """
import socket, ssl, sys
plain = socket.create_connection(("localhost", int(sys.argv[1])))
print(ssl.create_default_context().wrap_socket(plain, server_hostname="localhost").recv(5).decode())
"""


class TestFiles(SandboxFixtures):
    async def test_no_folder_of_the_users_is_there(self, make_sandbox, tmp_path):
        sandbox, other = await make_sandbox(), await make_sandbox()
        await other.write("theirs", b"")
        paths = [__file__, Path(sys.prefix, "pyvenv.cfg"), next(tmp_path.rglob("theirs")), "/usr/bin/env"]
        script = 'for path; do if [ -e "$path" ]; then echo "$path"; fi; done'
        assert await bash(sandbox, script, *paths) == "/usr/bin/env\n"

    async def test_only_its_own_folders_are_writable(self, sandbox):
        writable = set((await python(sandbox, WRITABLE_MOUNTS)).split())
        assert writable == {sandbox.root, "/forge/home", "/tmp", "/dev/shm", "/dev/pts"}

    async def test_home_lasts_and_tmp_does_not(self, sandbox):
        await bash(sandbox, "touch ~/kept /tmp/lost")
        assert await bash(sandbox, "ls ~; ls /tmp/lost 2>/dev/null || ls -A") == "kept\n"

    async def test_no_descriptor_is_inherited(self, sandbox, tmp_path):
        with (tmp_path / "open").open("w") as file:
            os.set_inheritable(file.fileno(), True)
            listing = await run(sandbox, "ls", "/proc/self/fd")
        assert listing.stdout.split() == [b"0", b"1", b"2", b"3"]  # The last is that of the listing.


class TestReadOnly(SandboxFixtures):
    @pytest.fixture
    def settings(self, tmp_path, monkeypatch):
        for folder in ("data", "home/lent", "forge-home"):
            (tmp_path / folder).mkdir(parents=True)
            (tmp_path / folder / "file").write_text(f"{folder}\n")
        (tmp_path / "home/secret").write_text("secret\n")
        monkeypatch.setenv("HOME", str(tmp_path / "home"))
        return {"read_only": ("~/lent", str(tmp_path)), "directory": str(tmp_path / "sandboxes")}

    async def test_it_shows_folders_but_not_the_private_ones_inside_them(self, sandbox, tmp_path):
        await sandbox.write("file", b"workspace\n")
        assert await bash(sandbox, 'find "$1" -type f -exec cat {} + | sort', tmp_path) == "data\nhome/lent\n"

    async def test_it_cannot_be_written(self, sandbox, tmp_path):
        for path in ("data/file", "home/new"):
            assert b"Read-only" in (await run(sandbox, "touch", str(tmp_path / path))).stderr


class TestPrivileges(SandboxFixtures):
    async def test_there_are_no_capabilities_and_none_can_be_gained(self, sandbox):
        status = dict(
            line.split(":\t") for line in (await bash(sandbox, "cat /proc/self/status")).splitlines()
        )
        assert {int(status[name], 16) for name in ("CapInh", "CapPrm", "CapEff", "CapAmb")} == {0}
        assert status["NoNewPrivs"] == "1"
        assert await bash(sandbox, "whoami") == "sandbox\n"
        assert await python(sandbox, "import ctypes; print(ctypes.CDLL(None).unshare(0x10000000))") == "-1\n"

    async def test_keyrings_tracing_and_vsock_are_refused(self, sandbox):
        assert await python(sandbox, FILTERED_CALLS) == "EPERM EPERM EPERM\nallowed\n"

    async def test_it_sees_only_its_own_processes_and_none_has_the_hosts_environment(
        self, sandbox, monkeypatch
    ):
        monkeypatch.setenv("SECRET", "not-for-the-sandbox")
        assert await bash(sandbox, "echo /proc/[0-9]*") == "/proc/1 /proc/2\n"
        assert "not-for-the-sandbox" not in await bash(sandbox, "cat /proc/[12]/environ")

    async def test_a_variable_cannot_become_an_option_of_bwrap(self, make_sandbox):
        with pytest.raises(SandboxError, match="null character"):
            await make_sandbox(variables={"A": "b\0--share-net"})
        assert await bash(await make_sandbox(variables={"A": "--share-net"}), "echo $A") == "--share-net\n"

    async def test_a_variable_cannot_run_code_before_the_limits(self, make_sandbox):
        sandbox = await make_sandbox(variables={"BASH_ENV": "./early"}, file_mb=1)
        await sandbox.write("early", b"ulimit() { :; }")
        assert await bash(sandbox, "builtin ulimit -f") == "1024\n"


class TestLimits(SandboxFixtures):
    @pytest.fixture
    def settings(self):
        return {"tmp_mb": 1}

    @pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
    async def test_folders_in_memory_are_bounded(self, sandbox, folder):
        outcome = await run(sandbox, "bash", "-c", f"head -c {2 * MB} /dev/zero > {folder}/big")
        assert b"No space left" in outcome.stderr

    async def test_open_files_are_bounded(self, sandbox):
        outcome = await run(sandbox, "python3", "-c", "import os; [os.dup(0) for _ in range(5000)]")
        assert b"Too many open files" in outcome.stderr

    @pytest.mark.parametrize("flag", ["-c", "-d", "-f", "-n", "-u"])
    async def test_a_command_cannot_raise_a_limit(self, sandbox, flag):
        outcome = await run(sandbox, "bash", "-c", f"ulimit {flag} $(($(ulimit {flag}) + 1))")
        assert b"not permitted" in outcome.stderr

    def test_a_lower_limit_of_the_hosts_is_kept(self, start_host):
        lowered = ["bash", "-c", 'ulimit -n 200; exec "$@"', "bash", sys.executable]
        assert start_host("ulimit -n", python=lowered).stdout.read() == "200\n"


class TestNetwork(SandboxFixtures):
    @pytest.fixture
    async def https_port(self, tmp_path, monkeypatch):
        """A server on the host's loopback address, whose certificate Forge trusts."""
        key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
        request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
        files = ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
        await asyncio.to_thread(subprocess.run, [*request.split(), *files], check=True, capture_output=True)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)

        def greet(reader, writer):
            writer.write(b"hello")
            writer.close()

        async with await asyncio.start_server(greet, "127.0.0.1", 0, ssl=context) as server:
            yield server.sockets[0].getsockname()[1]

    async def test_when_it_is_allowed_names_and_certificates_work(self, make_sandbox, https_port):
        sandbox = await make_sandbox(network=True)
        assert await python(sandbox, FETCH, https_port) == "hello\n"
        assert await bash(sandbox, "cat /etc/resolv.conf") == Path("/etc/resolv.conf").read_text()

    async def test_otherwise_localhost_is_the_commands_own(self, sandbox, https_port):
        assert (
            b"ConnectionRefusedError" in (await run(sandbox, "python3", "-c", FETCH, str(https_port))).stderr
        )
        script = (
            "from socket import *; s = create_server(('localhost', 0)); create_connection(s.getsockname())"
        )
        await python(sandbox, script)

    async def test_an_abstract_socket_of_the_hosts_is_out_of_reach(self, sandbox):
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind("")
            listener.listen()
            script = f"import socket; socket.socket(socket.AF_UNIX).connect({listener.getsockname()!r})"
            assert b"ConnectionRefusedError" in (await run(sandbox, "python3", "-c", script)).stderr
