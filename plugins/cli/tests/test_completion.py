"""Tab in a real bash, set up by the line in the docs."""

import re
import sys
from pathlib import Path

import pexpect
import pytest

from support import ROOT

SET_UP = re.search(r"`(eval .*bash_source.*)`", (ROOT / "docs/editors.md").read_text())[1]
SHOW_LINE = r"""bind -x '"\C-t": printf "<%s>\n" "$READLINE_LINE"; READLINE_LINE='"""


@pytest.fixture
def complete(forge):
    """Types a line and Tab, and gives what the line has become. The line is never run."""
    path = f"{Path(sys.executable).parent}:{forge.env['PATH']}"
    bash = pexpect.spawn(
        "bash", ["--norc"], cwd=forge.folder, env=forge.env | {"PATH": path}, encoding="utf-8", timeout=60
    )
    bash.sendline(f"{SET_UP}; {SHOW_LINE}; echo $((6*7))x")
    bash.expect("42x")

    def typing(line):
        bash.send(f"{line}\t\x14")
        bash.expect(r"<(forge .*?) ?>")
        assert "Traceback" not in bash.before
        return bash.match[1]

    yield typing
    bash.close(force=True)


def test_commands_options_and_files_complete_and_no_database_is_made(forge, complete):
    forge.write("agent.yaml")
    assert complete("forge agents rollb") == "forge agents rollback"
    assert complete("forge run - --atta") == "forge run - --attach"
    assert complete("forge run -a age") == "forge run -a agent.yaml"
    assert complete("forge resume sup") == "forge resume sup"
    assert not list(forge.folder.rglob("*.db"))


def test_sessions_and_saved_agents_complete(forge, complete):
    forge.write("agent.yaml", "{name: shop/desk, brief: Helps., model: shop/model}")
    forge.script("One.", "Two.")
    forge("agents apply agent.yaml")
    forge("run -a shop/desk -s support Hi")
    forge("run -a shop/desk -s 'support; $(date)' Hi")
    assert complete("forge run -a sho") == "forge run -a shop/desk"
    assert complete("forge resume sup") == "forge resume support"
    (forge.folder / "home/forge.db").write_text("This is no database.")
    assert complete("forge resume sup") == "forge resume sup"
