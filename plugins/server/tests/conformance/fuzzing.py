"""Run by test_fuzzing.py, in a network namespace that has only loopback."""

import json
import os
import subprocess
from collections import Counter
from pathlib import Path
from urllib.parse import parse_qsl

from . import asks
from .world import API

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
LAST = "^DELETE |/forge/v1/sandbox-providers"
"""Other operations need things to work on, and sandboxes that are not E2B's."""


def test_fuzz(request, tmp_path):
    assert str(Path("/proc/self/ns/net").readlink()) != os.environ["OUTER_NETWORK"]
    assert not Path("/proc/net/route").read_text().splitlines()[1:]
    world = request.getfixturevalue("world").fill()
    token = world.served.token_for("ada")
    document = world.http.get(f"{API}/openapi.json").json()
    plan = {"valid": valid_requests(world), "spared": {"ada": "grace", token.split("_")[-2]: "0"}}
    (tmp_path / "plan.json").write_text(json.dumps(plan))

    python = Path(os.environ["SCHEMATHESIS_PYTHON"])
    variables = os.environ | {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzzing_hooks.py"))}
    command = [
        *(python.with_name("schemathesis"), "run", f"{world.served.url}{API}/openapi.json"),
        *("--header", f"Authorization: Bearer {token}", "--seed", os.environ.get("FUZZ_SEED", "7")),
        *("--max-examples", EXAMPLES or "10", "--phases", "coverage,fuzzing" if EXAMPLES else "fuzzing"),
        *("--checks", "not_a_server_error,response_schema_conformance,content_type_conformance"),
        *("--generation-database", "none", "--generation-with-security-parameters", "false"),
        *("--no-shrink", "--continue-on-failure", "--suppress-health-check", "all", "--warnings", "off"),
        *("--max-redirects", "0", "--request-timeout", "60"),
    ]
    runs = [
        subprocess.run([*command, which, LAST], cwd=tmp_path, env=variables).returncode
        for which in ("--exclude-name-regex", "--include-name-regex")
    ]

    replies = [json.loads(line) for line in (tmp_path / "replies.jsonl").read_text().splitlines()]
    statuses = Counter(status for _, status in replies)
    operations = {f"{method.upper()} {path}" for path, item in document["paths"].items() for method in item}
    succeeded = [operation for operation, status in replies if status < 300]
    print(f"{len(replies):,} requests to {len(operations)} operations: {sorted(statuses.items())}")
    print("Never 2xx:", sorted(operations - set(succeeded)))
    assert runs == [0, 0]
    assert {operation for operation, _ in replies} == operations
    assert max(statuses) < 500
    assert len(succeeded) > 0.3 * len(replies)
    assert len(set(succeeded)) > 0.8 * len(operations)
    assert not statuses[429]
    assert world.served.http_as(token).get(f"{API}/auth/me").json()["data"]["roles"] == ["admin"]


def valid_requests(world):
    """By operation, as Schemathesis names it."""
    found = {}
    for ask in asks.VALID:
        (route, in_path), named = world.route_of(ask), ask.naming(world.names)
        query = dict(parse_qsl(named.line.partition("?")[2]))
        found.setdefault(" ".join(route), []).append({"path": in_path, "query": query, "body": named.body})
    return found
