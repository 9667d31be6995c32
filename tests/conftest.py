import shutil
import subprocess

import pytest

from forge_core.testing import MemoryStore
from support import ROOT, git


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def store(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return MemoryStore() if request.param == "memory" else f"sqlite:///{tmp_path}/log.db"


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A new repository with the working tree's files, as a user's clone would have them."""
    folder = tmp_path_factory.mktemp("clone")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        git(folder, *command)
    return folder
