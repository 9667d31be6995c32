"""Schemathesis against the whole API. FUZZ_EXAMPLES and FUZZ_SEED make a longer or another run."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.timeout(3600 if "FUZZ_EXAMPLES" in os.environ else 900)
def test_schemathesis_finds_no_server_error(schemathesis, bubblewrap, tmp_path):
    """An admin can store any address and have the server call it, so it gets only a loopback of its own."""
    isolated = [bubblewrap, "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    isolated += ["--tmpfs", "/run"]  # The machine's own services have their sockets there.
    inner = [sys.executable, "-m", "pytest", Path(__file__).with_name("fuzzing.py"), "-qs", "--tb=short"]
    inner += ["--timeout=0", "-p", "no:cacheprovider", f"--basetemp={tmp_path / 'inner'}"]
    variables = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    variables |= {
        "SCHEMATHESIS_PYTHON": str(schemathesis),
        "OUTER_NETWORK": str(Path("/proc/self/ns/net").readlink()),
    }
    assert subprocess.run([*isolated, *inner], env=variables).returncode == 0
