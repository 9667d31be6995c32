import json
import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from attrs import frozen

from forge_cli._main import main


@frozen
class Output:
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Cli:
    """The `forge` command, run in this process, in a folder and a home of its own."""

    config = Path("forge.toml")

    def __init__(self, monkeypatch, capfd):
        self._monkeypatch, self._capfd = monkeypatch, capfd

    def __call__(self, line, *more, status=0):
        self._monkeypatch.setattr(sys, "argv", ["forge", *shlex.split(line), *more])
        with pytest.raises(SystemExit) as ended:
            sys.exit(main())
        output = Output(*self._capfd.readouterr())
        assert ended.value.code == status, output
        return output

    def write(self, name, content):
        path = Path(name).expanduser()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))

    @property
    def servers(self):
        return tomllib.loads(self.config.read_text("utf-8-sig"))["mcp_servers"]

    @property
    def mode(self):
        return self.config.stat().st_mode & 0o777


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("FORGE_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("BROWSER", "true")
    for name in ("FORGE_CONFIG", "FORGE_DATABASE_URL", "XDG_CONFIG_HOME", "GITHUB_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    # `main` takes over this logger, which other tests listen to.
    monkeypatch.setattr("forge_cli._main.logger.handlers", [])
    monkeypatch.setattr("forge_cli._main.logger.propagate", True)
    return Cli(monkeypatch, capfd)
