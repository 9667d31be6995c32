"""Saved agents and prompts on Forge's own routes, and explaining."""

import json

import pytest

AGENT = {"name": "support/triage", "brief": "Sorts tickets.", "model": "test/model"}
PROMPT = {"name": "support/triage", "text": "Sort tickets."}
both = pytest.mark.parametrize(("kind", "content"), [("agents", AGENT), ("prompts", PROMPT)])


@both
def test_versions_are_saved_compared_and_rolled_back(office, kind, content):
    ada, named = office.ada, f"/{kind}/support:triage"
    made = ada(f"POST /{kind}", {"content": content}, 201)
    at = f"/{kind}/{made['id']}"
    assert ada(f"GET {named}") == {"info": made, "version": 1, "content": content}
    assert "Another" in ada(f"POST /{kind}", {"content": content}, 409)

    edit = {"content": content | {"details": "Give it the text."}, "expected_version": 1}
    assert ada(f"PUT {at}", edit)["version"] == 2
    assert ada(f"PUT {at}", edit)["version"] == 2  # A repeated request changes nothing.
    assert "expected_version=2" in ada(f"PUT {at}", {"content": content, "expected_version": 1}, 409)
    assert "rename" in ada(f"PUT {at}", {"content": content | {"name": "other"}, "expected_version": 2}, 422)
    assert "+details: Give it the text." in ada(f"GET {named}/diff")["diff"]
    assert "-details" in ada(f"GET {at}/diff", old=2, new=1)["diff"]
    assert ada(f"GET {at}", version=1)["content"] == content
    assert "The newest is 2" in ada(f"GET {at}", status=404, version=3)

    ada(f"POST {at}/rollback", {"version": 1, "expected_version": 1}, 409)
    assert ada(f"POST {named}/rollback", {"version": 1})["version"] == 3
    assert ada.pages(f"{at}/versions", "restores", limit=2) == [[1, None], [None]]

    assert ada(f"POST {named}/rename", {"name": "triage"})["id"] == made["id"]
    ada(f"GET {named}", status=404)
    ada(f"DELETE /{kind}/triage", status=204)
    ada(f"PUT {at}", edit, 404)


@both
def test_an_edit_of_a_name_that_was_deleted_and_used_again_is_a_conflict(office, kind, content):
    ada, named = office.ada, f"/{kind}/support:triage"
    first = ada(f"POST /{kind}", {"content": content})
    ada(f"DELETE {named}")
    second = ada(f"POST /{kind}", {"content": content})
    for request, body in [
        (f"PUT {named}", {"content": content | {"details": "Stale."}, "expected_version": 1}),
        (f"POST {named}/rollback", {"version": 1, "expected_version": 1}),
    ]:
        assert "expected_id" in ada(request, body, 400)
        assert "another is now named" in ada(request, body | {"expected_id": first["id"]}, 409)
    assert ada(f"GET {named}")["info"] == second
    assert ada(f"PUT {named}", {"content": content, "expected_version": 1, "expected_id": second["id"]})


@both
def test_only_its_audience_sees_it_and_only_admins_change_it(office, kind, content):
    root, ada, bob = office.root, office.ada, office.bob
    at = f"/{kind}/{root(f'POST /{kind}', {'content': content})['id']}"
    assert "readers" in root(f"POST {at}/share", status=400)  # Sharing is for good, so it takes a body.
    assert root(f"POST {at}/share", {"readers": {"departments": ["support"]}})["owner"] is None
    for path in at, f"{at}/versions", f"{at}/diff":
        assert ada(f"GET {path}")
        bob(f"GET {path}", status=404)
    for request, body in [
        (f"PUT {at}", {"content": content, "expected_version": 1}),
        (f"POST {at}/rollback", {"version": 1}),
        (f"POST {at}/rename", {"name": "mine"}),
        (f"POST {at}/share", {"readers": {"everyone": True}}),
        (f"DELETE {at}", None),
    ]:
        ada(request, body, 403)
        bob(request, body, 404)

    for name in "a", "b/a", "support/b":
        ada(f"POST /{kind}", {"content": content | {"name": name}})
    assert ada.pages(f"/{kind}", "name", limit=3) == [["a", "b/a", "support/b"], ["support/triage"]]
    assert ada.pages(f"/{kind}", "name", pattern=["*/a", "support/triage"]) == [["b/a", "support/triage"]]
    assert bob(f"GET /{kind}") == []


def test_a_tree_is_shown_and_rendered_and_says_what_an_edit_reaches(office):
    root, ada = office.root, office.ada
    for content, readers in [
        ({"name": "tone", "text": "Be brief."}, {}),
        ({"name": "house/safety", "text": "Be safe.", "children": ["tone"]}, {"everyone": True}),
        (
            {
                "name": "rules",
                "text": "For {{ user }} on {{ project }}.",
                "children": ["house/safety", "tone"],
            },
            {"everyone": True},
        ),
    ]:
        root(f"POST /prompts/{root('POST /prompts', {'content': content})['id']}/share", {"readers": readers})
    ada("POST /agents", {"content": AGENT | {"prompts": ["rules"]}})

    def outline(node):
        return [node["name"], node["readable"], node["repeated"], *map(outline, node["children"])]

    assert outline(ada("GET /prompts/rules/tree")) == [
        *["rules", True, False],
        ["house/safety", True, False, ["tone", False, False]],
        ["tone", False, True],
    ]
    parts = ada("GET /prompts/rules/render", project="a/b")
    assert [part["text"] for part in parts] == ["For ada on a/b.", "Be safe.", "Be brief."]
    explained = ada("POST /explain", {"agent": "support/triage", "project": "a/b"})["prompt"]
    assert [part for part in explained if part["source"].startswith("prompt ")] == parts
    office.bob("GET /prompts/rules/render", status=404, project="a/b")
    for view in "tree", "render", "used-by":
        ada(f"GET /prompts/tone/{view}", status=404)

    reach = root("GET /prompts/tone/used-by")
    assert ([each["name"] for each in reach["prompts"]], reach["hidden"]) == (["house/safety", "rules"], 1)
    assert [each["name"] for each in ada("GET /prompts/house:safety/used-by")["agents"]] == ["support/triage"]
    assert "in use" in root("DELETE /prompts/tone", status=409)
    assert "no prompt 'tone'" in ada(
        "POST /agents", {"content": AGENT | {"name": "x", "prompts": ["tone"]}}, 422
    )
    assert "line 1" in ada("POST /prompts", {"content": {"name": "x", "text": "{{ nobody }}"}}, 422)


def test_a_spec_is_explained_but_a_path_is_never_read(office, tmp_path):
    ada, file = office.ada, tmp_path / "agent.json"
    spec = {"model": "test/model", "instructions": "Sort.", "config": {"memory": {"personal": True}}}
    explained = ada("POST /explain", {"agent": spec})
    assert explained["prompt"][0]["text"] == "Sort."
    assert {"remember", "forget"} <= {tool["name"] for tool in explained["tools"]}
    assert "Did you mean 'model'" in ada("POST /explain", {"agent": {"modle": "test/model"}}, 422)
    ada("POST /explain", {"agent": spec, "department": "sales"}, 404)

    file.write_text(json.dumps(AGENT))
    assert "There is no agent" in ada("POST /explain", {"agent": str(file)}, 404)
    for kind in "agents", "prompts":
        assert "expected a mapping" in ada(f"POST /{kind}", {"content": str(file)}, 400)
