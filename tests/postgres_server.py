"""A real Postgres on a loopback port."""

import os
import pwd
import random
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import weakref
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

import programs

SHUTDOWNS = {"smart": signal.SIGTERM, "fast": signal.SIGINT, "immediate": signal.SIGQUIT}
IS_ROOT = os.geteuid() == 0


def installed_programs():
    """The folder of this machine's `postgres` and `initdb`, if it has them."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


def postgres_programs():
    if folder := installed_programs():
        return folder
    with pytest.MonkeyPatch.context() as patch:
        if IS_ROOT:  # The server's user cannot enter root's home.
            patch.setenv("XDG_CACHE_HOME", "/var/cache")
        links = programs.from_conda_forge("postgresql", "initdb", "postgres")
    if IS_ROOT:
        for folder in links.parents[:2]:
            folder.chmod(0o755)
    return (links / "initdb").resolve().parent


class Postgres:
    """`settings` are the server's. `with` starts and stops it; at the latest it stops when Python exits.

    Postgres refuses to run as root, so then it runs as `nobody`. If that user cannot reach `folder`,
    only the log is kept there.
    """

    def __init__(self, folder, **settings):
        self.programs, self.port = postgres_programs(), _free_port()
        self.password, self.process = f"pw-{secrets.token_hex(8)}", None
        self._settings = {"max_connections": 300, "shared_buffers": "32MB"} | settings
        self._names, self._as_user = count(1), {}
        folder = Path(folder).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        self.log = folder / "postgres.log"
        if IS_ROOT:
            nobody = pwd.getpwnam("nobody")
            self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            if not all(parent.stat().st_mode & 0o001 for parent in folder.parents):
                folder = Path(tempfile.mkdtemp(prefix="forge-postgres-"))
                weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        self.data = folder / "data"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop("immediate")

    def url(self, database="postgres"):
        return f"postgresql://forge:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        """The URL of an empty database. `options` are those of CREATE DATABASE."""
        name = f"test_{next(self._names)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True, connect_timeout=30) as connection:
            connection.execute(statement)

    def start(self):
        """Returns once it takes connections."""
        import psycopg

        if self.process:
            return self
        if not self.data.exists():
            self._create()
        place = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        flags = [f"--{name}={value}" for name, value in (place | self._settings).items()]
        with self.log.open("a") as log:
            command = [self.programs / "postgres", "-D", self.data, *flags]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd="/", **self._as_user)
        self._at_exit = weakref.finalize(self, _stop, self.process, "immediate")
        while self.process.poll() is None:
            with suppress(psycopg.OperationalError):
                self.execute("SELECT")
                return self
            time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"Postgres did not start:\n{self.log.read_text()[-2000:]}")

    def stop(self, mode="fast"):
        """`immediate` is a crash: the next start recovers from the write-ahead log."""
        if self.process:
            _stop(self.process, mode)
            self._at_exit.detach()
            self.process = None

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def signal_all(self, number):
        """Signal each of the server's processes: SIGSTOP freezes it, and SIGCONT thaws it."""
        _signal_all(self.process, number)

    def _create(self):
        password = self.data.with_name("password")
        password.write_text(self.password)
        password.chmod(0o644)
        options = ["--username=forge", f"--pwfile={password}", "--auth=scram-sha-256", "--no-sync"]
        command = [self.programs / "initdb", *options, "--encoding=UTF8", "--locale=C", self.data]
        done = subprocess.run(command, capture_output=True, text=True, cwd="/", **self._as_user)
        password.unlink()
        if done.returncode:
            raise RuntimeError(f"initdb failed:\n{done.stdout}{done.stderr}")


def _signal_all(process, number):
    process.send_signal(number)
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):  # It has just ended.
            if f"\nPPid:\t{process.pid}\n" in status.read_text():
                os.kill(int(status.parent.name), number)


def _stop(process, mode):
    if process.poll() is None:
        _signal_all(process, signal.SIGCONT)
        process.send_signal(SHUTDOWNS[mode])
        process.wait()


def _free_port():
    """Below those that the system hands out, so that nobody takes it during a restart."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", random.SystemRandom().randrange(12000, 32000)))
            return probe.getsockname()[1]


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """One server for all tests. A test that stops or freezes a server starts its own."""
    with Postgres(tmp_path_factory.mktemp("postgres"), fsync="off") as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """A database of the test's own."""
    url = postgres.new_database()
    yield url
    postgres.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
