"""Starting with the wrong settings."""

import os
import sys
from pathlib import Path

import pytest

from support import run

FORGE = str(Path(sys.executable).with_name("forge"))


@pytest.mark.parametrize(
    ("command", "dispatch", "complaint"),
    [
        (["worker"], "", "Set FORGE_DATABASE_URL"),
        (["serve", "--port", "0"], "workers", "Set FORGE_DATABASE_URL"),
        (["serve", "--port", "0"], "worker", "Did you mean 'workers'"),
    ],
)
def test_start_up_stops_with_the_cause(command, dispatch, complaint, tmp_path):
    done = run(FORGE, *command, status=2, cwd=tmp_path, env=os.environ | {"FORGE_DISPATCH": dispatch})
    assert complaint in done.stderr
