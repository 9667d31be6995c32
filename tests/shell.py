"""Runs the manual's shell blocks as a reader would: in order, in one shell."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

NEXT_BLOCK = "-- next block --"


def run_blocks(commands, home, environment, timeout):
    """Gives what each block printed. A command must exit with 0, or as its `# exits with N` says.

    The server's port is changed to a free one. Whatever is left running is killed.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # `bash -e` alone would pass a block that ends in a failed `a && b`.
    script = "".join(f"{block}\n(exit $?)\necho; echo '{NEXT_BLOCK}'\n" for block in commands)
    script = re.sub(r" +# exits with (\d+)", r" && exit 1 || test $? = \1", script)
    script = script.replace("forge serve", f"forge serve --port {port}").replace(":8790", f":{port}")
    path = f"{Path(sys.executable).parent}{os.pathsep}{environment.get('PATH', os.environ['PATH'])}"
    with (log := home / "log").open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-eo", "pipefail", "-c", f"trap 'echo \"Failed: $BASH_COMMAND\"' ERR\n{script}"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=home,
            env=environment | {"PATH": path, "HOME": str(home)},
            start_new_session=True,
        )
        try:
            with suppress(subprocess.TimeoutExpired):
                shell.wait(timeout)
            assert shell.returncode == 0, log.read_text()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            shell.wait()
    *printed, _ = log.read_text().split(NEXT_BLOCK)
    assert len(printed) == len(commands), "The shell ended early."
    return printed
