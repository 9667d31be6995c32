# /// script
# requires-python = ">=3.11"
# dependencies = ["nox[uv]>=2026.10"]
# ///
"""The project's checks. `uv run noxfile.py` runs them all; add `-s NAME` for one."""

from pathlib import Path

import nox

nox.options.default_venv_backend = "uv"
nox.options.reuse_venv = "yes"

PACKAGES = [".", *sorted(str(path.parent) for path in Path("plugins").glob("*/pyproject.toml"))]
PINS = "constraints.txt"


def install(session: nox.Session, group: str) -> None:
    editable = [f"--editable={package}" for package in PACKAGES]
    session.install("--compile-bytecode", f"--constraints={PINS}", f"--group={group}", *editable)


@nox.session
def lint(session: nox.Session) -> None:
    """Style, types and the rules on imports."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into site/. A broken link or anchor fails."""
    session.install(f"--constraints={PINS}", "--group=docs")
    session.run("python", "tools/stage_docs.py")
    session.run("zensical", "build", "--clean", "--strict")


@nox.session
def tests(session: nox.Session) -> None:
    """All tests. Arguments after `--` go to pytest, as in `-- -m "not live"`."""
    install(session, "test")
    session.run("pytest", *session.posargs)


@nox.session(default=False)
def reference(session: nox.Session) -> None:
    """Write the reference pages, schemas and surface snapshot. A break needs `-- --allow-breaks`."""
    install(session, "test")
    session.run("python", "-m", "tools.reference", *session.posargs)


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Forge's CPU, memory and disk beside its peers'. For the options: `-- --help`."""
    session.install("uv")
    session.run("python", "contrib/bench/compare.py", *session.posargs, stderr=None)


@nox.session(default=False)
def pin(session: nox.Session) -> None:
    """Move the pinned versions to the newest that the packages allow."""
    session.install("uv")
    session.run("uv", "lock", "--upgrade")
    bare = ["--no-emit-workspace", "--no-hashes", "--no-annotate", "--no-header"]
    session.run("uv", "export", "--quiet", "--all-extras", "--all-groups", *bare, f"--output-file={PINS}")


if __name__ == "__main__":
    nox.main()
