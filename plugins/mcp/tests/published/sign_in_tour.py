"""A person who signs in and out with `forge`. The conformance suite runs this with its OAuth server's URL."""

import io
import json
import multiprocessing
import os
import pty
import shlex
import sys
from functools import partial
from pathlib import Path

from pexpect import EOF
from pexpect.fdpexpect import fdspawn

import forge_cli._runtime
import forge_mcp._api  # noqa: F401 - slow to import, so the commands share it
from forge_cli._main import main
from forge_core import Runtime
from forge_core.testing import ScriptedModel


def forge(line, *keys):
    """The status and the output of a command at a terminal, where each offer to sign in gets a key."""
    ours, theirs = pty.openpty()
    process = multiprocessing.get_context("fork").Process(target=_run, args=[line, theirs])
    process.start()
    terminal = fdspawn(ours, encoding="utf-8", timeout=60)
    terminal.logfile_read = screen = io.StringIO()
    os.close(theirs)
    for key in keys:
        terminal.expect("Sign in now")
        terminal.send(key)
    terminal.expect(EOF)
    process.join()
    terminal.close()
    return [process.exitcode, screen.getvalue()]


def _run(line, terminal):
    os.login_tty(terminal)
    sys.stdin, sys.stdout, sys.stderr = map(os.fdopen, (0, 1, 2), "rww")
    model = ScriptedModel(lambda request: f"I have {len(request.tools)} tools.")
    forge_cli._runtime.Runtime = partial(Runtime, providers={"test": model})
    sys.argv = ["forge", *shlex.split(line)]
    sys.exit(main())


if __name__ == "__main__":
    Path("agent.yaml").write_text("model: test/model\nmcp_servers: [{name: vault, preload: true}]")
    seen = {
        "add": forge(f"mcp add vault --url {sys.argv[1]}"),
        "tools, signed out": forge("mcp tools vault"),
        "doctor": forge("doctor --json"),
        "login": forge("mcp login vault"),
        "tools": forge("mcp tools vault"),
        "logout": forge("mcp logout vault"),
        "logout again": forge("mcp logout vault"),
        "no": forge("run -a agent.yaml Hello", "n\n"),
        "later": forge("run -a agent.yaml -s talk Hello", "what\n", "l\n"),
        "ctrl-c": forge("resume talk", "\x03"),
        "yes": forge("resume talk", "y\n"),
    }
    Path("seen.json").write_text(json.dumps(seen))
