"""Runs one JMESPath query, as a program of its own: a short query can take any amount of time and memory."""

import json
import resource
import sys
from contextlib import suppress

import jmespath

from forge_context._json_text import parse

_CPU_SECONDS = 10
_MEMORY = 2**30
_MAX_GROWTH = 4
_TOO_MUCH = "That query gives too much. Pick less."


def pick(query: str, text: str) -> str:
    try:
        value = parse(text)
    except (ValueError, RecursionError):
        sys.exit("This result is not JSON. Use search or offset.")
    try:
        picked = jmespath.search(query.removeprefix("$").removeprefix(".") or "@", value)
        if isinstance(picked, str):
            return picked
        return json.dumps(picked, ensure_ascii=False, separators=(",", ":"))
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        sys.exit(f"The query is not valid JMESPath for this result: {str(error)[:300]}")


if __name__ == "__main__":
    query, text = json.load(sys.stdin)
    for kind, limit in {resource.RLIMIT_CPU: _CPU_SECONDS, resource.RLIMIT_DATA: _MEMORY}.items():
        with suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(kind, (limit, limit))
    try:
        picked = pick(query, text)
    except MemoryError:
        sys.exit(_TOO_MUCH)
    if len(picked) > _MAX_GROWTH * len(text):
        sys.exit(_TOO_MUCH)
    json.dump(picked, sys.stdout)
