"""The routes that the memory plugin adds."""


def test_a_memory_is_its_users_alone(office):
    kept = office.ada("POST /memory/personal", {"text": "I use metric units."}, 201)
    assert office.ada("GET /memory/personal") == [kept]
    assert office.root("GET /memory/personal") == []
    office.root(f"DELETE /memory/personal/{kept['id']}", status=404)
    assert "500 characters" in office.ada("POST /memory/personal", {"text": "x" * 501}, 400)
    office.ada(f"DELETE /memory/personal/{kept['id']}", status=204)
    assert office.ada("GET /memory/personal") == []
    assert office.served.http.get("/api/forge/v1/memory/personal").status_code == 401


def test_a_projects_members_share_its_files(office):
    ada, plan, on = office.ada, "/memory/team/plan.md", {"project": "a/b"}
    first = ada(f"PUT {plan}", {"text": "- Build\n"}, **on)["version"]
    second = office.root("POST /memory/team/PLAN/append", {"text": "- Fly"}, **on)
    assert ada(f"GET {plan}", **on) == {"info": second, "text": "- Build\n- Fly\n"}
    assert (ada("GET /memory/team", **on), ada("GET /memory/team", project="apollo")) == ([second], [])

    assert "exists already" in ada(f"PUT {plan}", {"text": "Mine."}, 409, **on)
    assert "has changed" in ada(f"PUT {plan}", {"text": "Mine.", "expected_version": first}, 409, **on)
    ada(f"DELETE {plan}", status=409, expected_version=first, **on)
    for request in "GET /memory/team", f"GET {plan}", f"PUT {plan}", f"POST {plan}/append", f"DELETE {plan}":
        office.bob(request, {"text": "Mine."} if request.startswith("P") else None, 404, **on)

    assert ada(f"PUT {plan}", {"text": "", "expected_version": second["version"]}, **on) is None
    ada(f"PUT {plan}", {"text": "Again."}, **on)
    ada(f"DELETE {plan}", status=204, **on)
    assert ada("GET /memory/team", **on) == []
