"""`/api/v1/openapi.json`. That replies fit it is checked while fuzzing."""

import json
import re

import programs

from .test_strangers import NOT_SERVED, PUBLIC
from .world import API, OWN

VALIDATE = "import schemathesis, sys; schemathesis.openapi.from_path(sys.argv[1]).validate()"


def test_the_document_is_valid_complete_and_readable(world, schemathesis, tmp_path):
    reply = world.http.get(f"{API}/openapi.json")
    (tmp_path / "openapi.json").write_bytes(reply.content)
    programs.run(schemathesis, "-c", VALIDATE, tmp_path / "openapi.json")
    document = reply.json()
    for kind, name in re.findall(r'"#/components/(\w+)/([^"]+)"', reply.text):
        assert name in document["components"][kind]
    assert [
        name for name in document["components"]["schemas"] if not re.fullmatch(r"[A-Z][A-Za-z]+", name)
    ] == []

    operations = {
        (verb.upper(), path): it for path, item in document["paths"].items() for verb, it in item.items()
    }
    served = {route for route in world.routes() if not NOT_SERVED.fullmatch(route[1])}
    assert set(operations) == served - {("GET", f"{API}/openapi.json")}
    ids = {it["operationId"] for it in operations.values()}
    assert len(ids) == len(operations)
    assert {"turns.create_turn", "prompts.rollback", "resources.test_resource_mcp_servers"} < ids
    assert all(it["description"] and "default" in it["responses"] for it in operations.values())
    assert "status_code" not in reply.text

    assert document["security"] == [{"bearer": []}]
    assert {route for route, it in operations.items() if it.get("security") == []} == PUBLIC
    turn = operations["POST", f"{API}/sessions/{{session_id}}/turns"]["responses"]["200"]["content"]
    assert set(turn) == {"application/json", "text/event-stream"}
    assert "TurnReply" in json.dumps(turn)


def test_an_unknown_path_beside_the_document_is_an_ordinary_error(start):
    http = start().http
    for method, path in ("GET", API), ("GET", f"{API}/agent"), ("POST", f"{API}/agent"):
        assert "no such route" in http.request(method, path).json()["error"]["message"]


def test_the_mcp_route_refuses_another_content_type_in_json(start):
    reply = start().http.post(f"{OWN}/mcp", content="{}")
    assert (reply.status_code, reply.json()["error"]["type"]) == (415, "unsupported_media_type")
