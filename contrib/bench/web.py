"""How long Chromium takes to open a chat of 100 steps and one of 1,000, on a server that has just started.

The exit status is 1 if the longer takes more than twice as long.
"""

import argparse
import asyncio
import os
import platform
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from forge_core import Runtime, ToolCall
from forge_core.testing import ScriptedModel, call

MAX_RATIO = 2
LENGTHS = (100, 1000)
SHAPES = ("one turn", "many turns")
VISITS = ("first page", "next page")
"""The first also compiles the templates. The next is of a twin, whose log the server has not read either."""
ANSWER = "It is **late**.\n\n- It left on Monday.\n- It comes tomorrow.\n\n```python\nprint(order)\n```"
SPEC = {
    "model": "bench/model",
    "config": {"iteration_limit": 1024, "context_management": {"compaction": {"enabled": False}}},
}
UNTIL_PAINTED = """() => new Promise((resolve) =>
    requestAnimationFrame(() => requestAnimationFrame(() => resolve(performance.now()))))"""


def lookup(order: int) -> str:
    return f"Order {order}. ".ljust(1024, "x")


def name_of(*words: object) -> str:
    return "-".join(map(str, words)).replace(" ", "-")


async def fill(store: str) -> None:
    for shape, steps, visit in product(SHAPES, LENGTHS, VISITS):
        turns = 1 if shape == "one turn" else steps
        turn: list[ToolCall | str] = [
            *(call("lookup", order=number) for number in range(steps // turns)),
            ANSWER,
        ]
        async with Runtime(store=store, providers={"bench": ScriptedModel(*turn * turns)}) as runtime:
            session = await runtime.session(name_of(shape, steps, visit), SPEC, tools=[lookup])
            for _ in range(turns):
                result = await (await session.send("Where is my order?"))
                if result.text != ANSWER:
                    raise RuntimeError(f"A turn ended with {result}")


@contextmanager
def serving(home: str) -> Iterator[str]:
    command = [str(Path(sys.executable).with_name("forge")), "serve", "--port=0"]
    environment = {"FORGE_HOME": home, "PATH": os.defpath, "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    with subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr
            yield process.stderr.readline().split()[-1]
        finally:
            process.terminate()


def opening_ms(browser: Browser, address: str) -> float:
    """With an empty cache, from the start of the navigation to the first frame after the page has loaded."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        taken = float(page.evaluate(UNTIL_PAINTED))
        page.get_by_text("It comes tomorrow.").last.wait_for()
        return taken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats, samples = parser.parse_args().repeats, defaultdict[str, list[float]](list)
    with TemporaryDirectory() as home:
        asyncio.run(fill(f"sqlite:///{home}/forge.db"))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for _, shape, steps in product(range(repeats), SHAPES, LENGTHS):
                with serving(home) as url:
                    for name in (name_of(shape, steps, visit) for visit in VISITS):
                        samples[name].append(opening_ms(browser, f"{url}/chat/{name}"))
            versions = f"Python {platform.python_version()}, Chromium {browser.version}"
    print(f"Medians of {repeats}. {versions}, {os.cpu_count()} cores.\n")
    print("| Steps in | The server's | 100 steps | 1,000 steps | Ratio |\n|---|---|--:|--:|--:|")
    ratios = []
    for shape, visit in product(SHAPES, VISITS):
        short, long = (statistics.median(samples[name_of(shape, steps, visit)]) for steps in LENGTHS)
        ratios.append(long / short)
        print(f"| {shape} | {visit} | {short:.0f} ms | {long:.0f} ms | {long / short:.2f} |")
    return int(max(ratios) > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
