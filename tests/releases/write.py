"""Write this release's folder: `PYTHONPATH=tests python -m releases.write`. Never rewrite a released one."""

import asyncio
import json
import logging
import os
import re
import shutil
import socket
import sys
import tempfile
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from unittest.mock import patch

import programs
from forge_registry import Registry
from forge_server._agent_tools.mailbox import Mailbox
from postgres_server import Postgres
from releases import reading, scenes
from releases.shop import FORGE, SECRET_KEY, Listener, Shop
from support import ROOT, run

HERE = Path(__file__).parent


async def write_databases(folder, scratch, postgres):
    url = postgres.new_database()
    await scenes.fill_registry(url)
    token = await scenes.use_the_server(url)
    await scenes.use_plugins(url, scratch / "other-disk")
    await scenes.queue(url)
    await scenes.converse(url)
    runtime = Shop().runtime(url, Listener())
    # A mailbox is stored only while its call is in flight.
    async with runtime, Mailbox(Registry(runtime, "ada"), "call").open():
        await asyncio.to_thread(run, FORGE, "db", "copy", url, scratch / "forge.db")
        options = ["--inserts", "--no-owner", "--no-privileges"]
        dump = (await asyncio.to_thread(run, postgres.programs / "pg_dump", *options, url)).stdout
        expected = {
            "token": token,
            "sessions": await reading.sessions(runtime),
            "records": await reading.records(runtime),
            "sign_ins": await reading.sign_ins(runtime),
        }
    shutil.copyfile(scratch / "forge.db", folder / "forge.db")
    # These lines are for psql, or tie the dump to one version of Postgres.
    unportable = r"^(\\(un)?restrict .*|SET transaction_timeout .*|-- Dumped .*)\n"
    (folder / "postgres.sql").write_text(re.sub(unportable, "", dump, flags=re.MULTILINE))
    return expected


def write_the_rest(folder, scratch, expected):
    copy = f"sqlite:///{shutil.copy(folder / 'forge.db', scratch / 'copy.db')}"
    with patch.dict(os.environ, FORGE_DATABASE_URL=copy):
        log = "".join(run(FORGE, "sessions", "export", id).stdout for id in expected["sessions"])
        run(FORGE, "eval", "record", "plain", "-o", folder / "case.yaml")
    (folder / "log.jsonl").write_text(log)
    if missing := reading.not_held([*map(json.loads, log.splitlines())], expected["records"]):
        sys.exit(f"Nothing stored {', '.join(sorted(missing))}. Add that to {HERE / 'scenes.py'}.")
    done = [id for id, info in expected["sessions"].items() if info["status"] == "done"]
    expected |= {"requests": asyncio.run(reading.next_requests(copy, done)), "defaults": reading.defaults()}
    (folder / "expected.json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


def refuse_traces(folder, traces):
    for path in folder.iterdir():
        for trace in traces:
            if re.search(rb"(?<![\w-])%b(?![\w-])" % re.escape(str(trace).encode()), path.read_bytes()):
                sys.exit(f"{path.name} would hold {trace}, which belongs to this machine.")


def main():
    logging.basicConfig(level=logging.ERROR)  # Before the MCP library sets a chatty one.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    target, host = HERE / version("forge-agent-runtime"), socket.gethostname()
    with (
        tempfile.TemporaryDirectory() as name,
        chdir(name),
        Postgres(Path(name, "pg"), fsync="off") as postgres,
    ):
        scratch, path = Path(name), f"{programs.working_bwrap().parent}{os.pathsep}{os.environ['PATH']}"
        (folder := scratch / "release").mkdir()
        own = {"PATH": path, "FORGE_HOME": str(scratch / "home"), "FORGE_SECRET_KEY": SECRET_KEY}
        traces = [scratch, ROOT, Path.home(), sys.prefix, host, postgres.password]
        with patch.dict(os.environ, own, clear=True), patch("socket.gethostname", lambda: "first-machine"):
            write_the_rest(folder, scratch, asyncio.run(write_databases(folder, scratch, postgres)))
        refuse_traces(folder, traces)
        shutil.copytree(folder, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (HERE / "unreleased.txt").write_text("")
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
