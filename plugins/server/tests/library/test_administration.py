"""Skill repositories, users and the audit trail."""

import base64

from forge_registry import Registry
from forge_skills import load_files

SKILL_MD = {"path": "SKILL.md", "text": "---\nname: refunds\ndescription: How to refund.\n---\nIn cents.\n"}
PUBLISH = "POST /repositories/playbooks/skills"


def test_a_skill_is_published_in_versions_for_those_with_a_grant(office):
    root, ada, bob, binary = office.root, office.ada, office.bob, bytes(range(256))
    ada(PUBLISH, {"files": [SKILL_MD]}, 404)
    assert root(PUBLISH, {"files": [SKILL_MD]})["skill"]["fqn"] == "agent-skill:default/playbooks/refunds:1"
    assert not root(PUBLISH, {"files": [SKILL_MD]})["is_new"]
    assert ada("GET /repositories") == []

    root("POST /repositories/playbooks/grant", {"right": "read", "audience": {"users": ["bob"]}})
    publishing = {"right": "publish", "audience": {"departments": ["support"]}}
    assert root("POST /repositories/playbooks/grant", publishing)["publishers"]["departments"] == ["support"]
    bob(PUBLISH, {"files": [SKILL_MD]}, 403)
    ada("POST /repositories/playbooks/grant", publishing, 403)

    tool = {"path": "bin/tool", "base64": base64.encodebytes(binary).decode(), "executable": True}
    fqn = ada(PUBLISH, {"files": [SKILL_MD, tool, {"path": "empty", "text": ""}]})["skill"]["fqn"]
    loaded = office.run(load_files(office.runtime, {"fqn": fqn}))
    assert (loaded.files["bin/tool"], loaded.files["empty"], loaded.executable) == (binary, b"", {"bin/tool"})
    assert ada(PUBLISH, {"files": [SKILL_MD], "name": "other"})["warnings"]
    assert bob.pages("/repositories", "name") == [["playbooks"]]
    assert bob.pages("/repositories/playbooks/skills", "name", limit=1) == [["other"], ["refunds"]]
    versions = "/repositories/playbooks/skills/refunds/versions"
    assert bob.pages(versions, "author", limit=1) == [["ada"], ["root"]]

    root("POST /repositories/playbooks/revoke", publishing)
    ada(f"GET {versions}", status=404)


def test_a_wrong_skill_is_refused_with_its_cause(office):
    for more, status, words in [
        ([SKILL_MD], 400, "given twice"),
        ([{"path": "a"}], 400, "'text' or its 'base64'"),
        ([{"path": "a", "base64": "é"}], 400, "files[1].base64"),
        ([{"path": "../a", "text": ""}], 400, "leads out"),
        ([{"path": "a" * 513, "text": ""}], 400, "512"),
        ([{"path": str(number), "text": ""} for number in range(1000)], 400, "more than 1000 files"),
        ([{"path": "a", "text": "x" * 2**23}], 413, "8,388,608 bytes"),
    ]:
        assert words in office.root(PUBLISH, {"files": [SKILL_MD, *more]}, status)
    assert "unknown key" in office.root(PUBLISH, {"files": [], "directory": "skills"}, 400)
    assert office.root("GET /repositories") == []
    assert office.root(PUBLISH, {"files": [SKILL_MD, {"path": "a", "text": "x" * 2**21}]})["is_new"]


def test_admins_manage_users_whatever_their_ids_hold(office):
    root, ada = office.root, office.ada
    for id in "https://issuer.example//people/7/", "..", "a+b & c?#%2F":
        added = root("POST /users", {"id": id, "projects": ["apollo"]}, 201)
        assert root("GET /user", id=id) == added
        assert root("PATCH /user", {"role": "admin"}, id=id) == added | {"role": "admin"}
        root("POST /users", {"id": id}, 409)
        root("DELETE /user", status=204, id=id)
        root("GET /user", status=404, id=id)
    assert root.pages("/users", "id", limit=2) == [["ada", "bob"], ["root"]]
    assert "operator" in root("POST /users", {"id": "local"}, 400)

    assert ada("GET /user", id="ada")["departments"] == ["support"]
    ada("GET /user", status=404, id="bob")
    ada("GET /users", status=403)
    ada("POST /users", {"id": "eve"}, 403)
    ada("PATCH /user", {"role": "admin"}, 403, id="ada")
    ada("DELETE /user", status=403, id="bob")


def test_admins_filter_and_page_the_audit_trail(office):
    root = office.root
    for name in "a", "b/c", "d":
        office.ada("POST /prompts", {"content": {"name": name, "text": "Hi."}})
    office.run(Registry(office.runtime, "ada").prompts.delete("a"))
    assert root.pages("/audit", "name", user="ada", action="create", limit=2) == [["d", "b/c"], ["a"]]
    (entry,) = root("GET /audit", kind="prompt", name="b/c")
    assert (entry["user"], entry["details"]["version"]) == ("ada", 1)
    assert entry in root("GET /audit", since=entry["created_at"])
    assert root("GET /audit", since="9999-12-31T23:59:59") == []
    assert root("GET /audit", since="0001-01-01T00:00:00+23:00")
    assert "since" in root("GET /audit", status=400, since="yesterday")
    office.ada("GET /audit", status=403)
