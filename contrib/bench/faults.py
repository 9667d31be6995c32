"""Two servers and three workers under random faults. The exit status is 1 if the checker finds anything."""

import argparse
import asyncio
import sys
import time
from pathlib import Path

from cluster.fault_run import fault_run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, default=1000, help="at least so many")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--lease", type=float, default=2, help="in seconds")
    parser.add_argument("--no-fence", dest="fence", action="store_false", help="break the workers' fence")
    parser.add_argument("--keep", type=Path, metavar="NEW_FOLDER", help="for the processes' output")
    options = parser.parse_args()
    if min(options.turns, options.clients) < 1 or options.lease < 1:
        parser.error("--turns, --clients and --lease must each be at least 1.")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists. Give --keep a new folder.")
    began = time.monotonic()
    report = asyncio.run(fault_run(**vars(options)))
    print(f"Seed {options.seed}, {time.monotonic() - began:.0f} s.\n{report}")
    return int(bool(report.findings))


if __name__ == "__main__":
    sys.exit(main())
