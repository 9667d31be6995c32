"""Other people's programs that tests need, installed once in the user's cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from platformdirs import user_cache_path

INSTALL_SECONDS = 900


def allow_time_to_install(items, fixture):
    """Whichever test runs first may have to install what `fixture` gives."""
    for item in items:
        if fixture in item.fixturenames:
            item.add_marker(pytest.mark.timeout(INSTALL_SECONDS))


def installed(name, pins, install):
    """A folder that `install(folder)` has filled. It is filled again when `pins` change."""
    cache = user_cache_path("forge-tests", ensure_exists=True)
    link = cache / f"{name}-{hashlib.sha256(repr(pins).encode()).hexdigest()[:12]}"
    if not link.is_symlink():
        # A conda prefix cannot be moved, so it is a link that appears once all is in place.
        folder = Path(tempfile.mkdtemp(prefix=f"{link.name}.", dir=cache))
        try:
            install(folder)
            link.symlink_to(folder)
        except FileExistsError:  # Another test run was quicker.
            shutil.rmtree(folder)
        except BaseException:
            shutil.rmtree(folder)
            raise
    return link


def from_conda_forge(package, *programs):
    """A folder with a package's `programs`, and no others."""

    def install(folder):
        if not shutil.which("micromamba"):
            pytest.fail(
                f"These tests need {package}. Put {' and '.join(programs)} on PATH, "
                "or install micromamba, which the tests then use to fetch it.",
                pytrace=False,
            )
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--prefix", folder / "conda", *channel, package)
        (folder / "bin").mkdir()
        for name in programs:
            (folder / "bin" / name).symlink_to(folder / "conda" / "bin" / name)

    return installed(programs[0], [package, programs], install) / "bin"


def from_pypi(name, *requirements):
    """The `bin` folder of a virtual environment that has only these."""

    def install(folder):
        if not shutil.which("uv"):
            pytest.fail(f"These tests need {name}. Put uv on PATH, to fetch it with.", pytrace=False)
        run("uv", "venv", "--no-config", "--python", sys.executable, folder)
        run("uv", "pip", "install", "--directory", folder, "--python", folder, *requirements)

    return installed(name, [requirements, sys.version], install) / "bin"


def working_bwrap():
    """The path of the bwrap on PATH, else of conda-forge's."""
    bwrap = Path(shutil.which("bwrap") or from_conda_forge("bubblewrap", "bwrap") / "bwrap")
    run(
        *(bwrap, "--unshare-all", "--ro-bind", "/", "/", "true"),
        fix="These tests need user namespaces: see docs/sandbox-local.md.",
    )
    return bwrap


def chromium():
    """The path of Debian's Chromium. It is installed if it is missing and the tests may do that."""
    if not shutil.which("chromium"):
        if os.geteuid() != 0 or not shutil.which("apt-get"):
            pytest.fail("These tests need `chromium` on PATH: `sudo apt install chromium`.", pytrace=False)
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "update", env=quiet)
        run("apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-inter", env=quiet)
    return shutil.which("chromium")


def from_npm(package):
    """The folder of a package, given as NAME@VERSION. None of its scripts is run."""

    def install(folder):
        node = (
            Path(shutil.which("npm")).parent
            if shutil.which("npm")
            else from_conda_forge("nodejs", "node", "npm")
        )
        env = os.environ | {"PATH": f"{node}{os.pathsep}{os.environ['PATH']}"}
        run("npm", "install", "--ignore-scripts", "--prefix", folder, package, env=env)

    name = package.rpartition("@")[0]
    return installed(name, [package], install) / "node_modules" / name


def run(*command, env=None, fix=""):
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}{fix}", pytrace=False)
    return done.stdout
