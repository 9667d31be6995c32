"""TrueForge's client, on saved agents."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from trueforge_sdk import AgentSpec, BadRequestError, ConflictError, Model, ModelParams, NotFoundError
from trueforge_sdk.core.api_error import ApiError

from forge_registry import Registry

MANIFEST = {"model": {"name": "test/model"}}
RESOURCES = {"mcp_servers": {"orders": {"command": "orders"}, "notes": {"command": "notes"}}}
FORGES_OWN = {
    "name": "support/triage",
    "brief": "Sorts tickets.",
    "details": "Give it the text.",
    "model": "test/model",
    "fallback_models": ["test/other"],
    "prompts": ["tone"],
    "messages": [{"content": "Hi."}, {"content": "Hello.", "role": "assistant"}],
    "approval_rules": [{"tool": "refund", "decision": "deny"}],
    "mcp_servers": ["notes", {"name": "orders", "required": True}],
    "config": {
        "token_budget": 5000,
        "prices": None,
        "sandbox": {"enabled": True, "tools": ["read_file"]},
        "context_management": {"large_tool_response": {"max_tokens": 600}},
    },
}


def assert_unknown(sdk, id):
    update = partial(sdk.agents.update, manifest=MANIFEST)
    for call in sdk.agents.get, sdk.agents.delete, update, sdk.internal.agents.get_code_snippets:
        with pytest.raises(NotFoundError):
            call(agent_id=id)
    assert not [*sdk.agents.list()]


def test_an_agent_is_made_read_replaced_and_deleted(office):
    agents = office.ada.sdk.agents
    manifest = AgentSpec(model=Model(name="test/model", params=ModelParams(max_tokens=100)))
    made = agents.create(name="triage", description="Sorts.", manifest=manifest).data
    assert (made.name, made.description, made.created_by_subject.subject_id) == ("triage", "Sorts.", "ada")
    assert made.manifest.config.iteration_limit == 512
    assert agents.get(agent_id=made.id).data == made
    assert office.ada("GET /agents/triage")["content"]["config"]["dynamic_sub_agents"] == {"enabled": True}
    with pytest.raises(ConflictError, match="Another agent is named"):
        agents.create(name="triage", description="Sorts.", manifest=manifest)

    changed = agents.update(agent_id=made.id, manifest=MANIFEST | {"instructions": "Be brief."}).data
    assert (changed.id, changed.description, changed.manifest.model.params) == (made.id, "Sorts.", None)
    assert agents.get(agent_id=made.id).data.manifest.instructions == "Be brief."
    assert agents.update(agent_id=made.id, manifest=MANIFEST, description="").data.description == "triage"

    assert_unknown(office.bob.sdk, made.id)
    agents.delete(agent_id=made.id)
    assert_unknown(office.ada.sdk, made.id)


def test_a_shared_agent_keeps_its_creator_and_only_admins_change_it(office):
    id = office.root.sdk.agents.create(name="triage", description="Sorts.", manifest=MANIFEST).data.id
    office.root(f"POST /agents/{id}/share", {"readers": {"everyone": True}})
    with pytest.raises(ApiError) as refused:
        office.ada.sdk.agents.update(agent_id=id, manifest=MANIFEST)
    assert refused.value.status_code == 403
    office.root("PATCH /user", {"role": "admin"}, id="ada")
    changed = office.ada.sdk.agents.update(agent_id=id, manifest=MANIFEST, description="Ranks.").data
    assert changed.created_by_subject.subject_id == "root"


def test_a_list_is_paged_and_filtered_by_any_part_of_a_name(start):
    agents, longest = start().sdk.agents, f"{'x' * 64}/{'y' * 64}"
    for name in "sales/quote", "triage", "support/triage", "review", longest:
        agents.create(name=name, description="Works.", manifest=MANIFEST)
    pages = [[agent.name for agent in page.items] for page in agents.list(limit=2).iter_pages()]
    assert pages == [["review", "sales/quote"], ["support/triage", "triage"], [longest]]
    for part, names in {
        "RIA": ["support/triage", "triage"],
        "s/q": ["sales/quote"],
        longest: [longest],
        **{nothing: [] for nothing in ("*", "t?i", "[t]", "\0", " ", "x" * 200)},
    }.items():
        assert [agent.name for agent in agents.list(agent_name=part, limit=1)] == names
    with pytest.raises(BadRequestError, match="limit"):
        agents.list(limit=101)


def test_a_wrong_agent_is_a_bad_request_that_names_the_cause(start):
    agents = start().sdk.agents
    for wrong, words in [
        ({"name": "Big Name"}, "will not do"),
        ({"description": "x" * 1025}, "description"),
        ({"manifest": {}}, "model: this key is required"),
        ({"manifest": {"model": {"name": "nobody/model"}}}, "nobody"),
        ({"manifest": MANIFEST | {"mcp_servers": [{"name": "orders"}]}}, "no MCP server 'orders'"),
        ({"manifest": MANIFEST | {"prompts": ["tone"]}}, "no prompt 'tone'"),
        ({"manifest": MANIFEST | {"instruction": "Hi."}}, "Did you mean 'instructions'"),
        ({"manifest": MANIFEST | {"config": {"web_search": {"enabled": True}}}}, "no built-in web search"),
        ({"manifest": MANIFEST | {"saved": {"id": "x", "version": 1}}}, "only the registry"),
    ]:
        with pytest.raises(BadRequestError, match=words):
            agents.create(**{"name": "triage", "description": "Sorts.", "manifest": MANIFEST} | wrong)
    assert not [*agents.list()]


def test_forges_own_keys_outlive_a_client_that_does_not_know_them(start):
    served = start(resources=RESOURCES)
    registry, agents = Registry(served.runtime), served.sdk.agents
    served.run(registry.prompts.apply({"name": "tone", "text": "Be brief."}))
    id = served.run(registry.agents.apply(FORGES_OWN)).id

    def stored():
        return served.run(registry.agents.content(id))

    agents.update(agent_id=id, manifest=agents.get(agent_id=id).data.manifest)
    assert (stored(), served.run(registry.agents.get(id)).version) == (FORGES_OWN, 1)

    known = MANIFEST | {
        "instructions": "Sort.",
        "mcp_servers": [{"name": "orders", "preload": True}],
        "config": {"sandbox": {"enabled": True, "file_downloads": False}, "iteration_limit": 100},
    }
    agents.update(agent_id=id, manifest=known)
    on = {"enabled": True}
    assert stored() == FORGES_OWN | {
        "instructions": "Sort.",
        "mcp_servers": [{"name": "orders", "required": True, "preload": True}],
        "config": FORGES_OWN["config"]
        | {"sandbox": {"enabled": True, "tools": ["read_file"], "file_downloads": False}}
        | {"dynamic_sub_agents": on, "ask_user_questions": on, "generative_ui": on},
    }

    removed = {"details": None, "prompts": [], "seed_messages": None, "config": {"token_budget": None}}
    assert served.http.put(f"/api/v1/agents/{id}", json={"manifest": MANIFEST | removed}).is_success
    assert stored().keys() == {"name", "brief", "model", "fallback_models", "approval_rules", "config"}
    assert "token_budget" not in stored()["config"]


def test_rival_updates_all_succeed(start):
    served = start()
    id = served.sdk.agents.create(name="triage", description="Sorts.", manifest=MANIFEST).data.id
    with ThreadPoolExecutor(6) as pool:
        [
            *pool.map(
                lambda n: served.sdk.agents.update(agent_id=id, manifest=MANIFEST, description=n), "abcdef"
            )
        ]
    assert served.run(Registry(served.runtime).agents.get(id)).version == 7


def test_the_samples_run(open_office, monkeypatch, capsys):
    office = open_office("I sort tickets.", "I still do.")
    id = office.ada.sdk.agents.create(name="support/triage", description="Sorts.", manifest=MANIFEST).data.id
    (snippet,) = office.ada.sdk.internal.agents.get_code_snippets(agent_id=id).data.snippets
    monkeypatch.setenv("FORGE_TOKEN", office.served.token_for("ada"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    for code in snippet.sample_code.stream, snippet.sample_code.non_stream:
        exec(code, {})
    assert capsys.readouterr().out == "I sort tickets.\nI still do.\n"


def test_a_samples_address_stays_text(start):
    sdk, address = start().sdk, "https://forge.example/'\"$name{x}\\"
    id = sdk.agents.create(name="triage", description="Sorts.", manifest=MANIFEST).data.id
    (snippet,) = sdk.internal.agents.get_code_snippets(agent_id=id, base_url=address).data.snippets
    assert address in compile(snippet.sample_code.stream, "sample", "exec").co_consts
    with pytest.raises(ApiError, match="base_url"):
        sdk.internal.agents.get_code_snippets(agent_id=id, base_url="forge.example")
