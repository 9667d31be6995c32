"""Servers and workers on Postgres: delays, throughput, costs and memory. Linux only.

The exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import os
import platform
import sys
from collections.abc import Callable, Coroutine

from cluster import delays, load
from cluster.figures import HEAD, Figure

PARTS: dict[str, tuple[Callable[[int], Coroutine[None, None, list[Figure]]], int]] = {
    "dispatch": (delays.dispatch, 200),
    "take-over": (delays.take_over, 3),
    "throughput": (load.throughput, 480),
    "costs": (load.costs, 480),
    "memory": (load.memory, 10_000),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options, missed = parser.parse_args(), False
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.\n")
    print(HEAD)
    for measure, size in map(PARTS.__getitem__, options.parts):
        figures = asyncio.run(measure(size))
        print(*figures, sep="\n", flush=True)
        missed |= any(figure.is_missed for figure in figures)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
