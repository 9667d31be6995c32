"""Tables that a program adds to the resources while it runs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge_core import ConfigError, Runtime
from forge_core.plugin import Section
from support import plugin

NOTES = Section("resources", "notes", dict[str, dict[str, str]])
ACME = {"type": "openai", "base_url": "http://127.0.0.1:1/v1"}


def with_notes(**own):
    return Runtime(plugins=[plugin("notes", spec_sections=[NOTES])], discover=False, resources={"notes": own})


@given(st.lists(st.sampled_from(["$", "{", "}", ":-", "PATH", "${PATH}"])).map("".join))
def test_a_live_value_reads_no_variable(text):
    runtime = with_notes()
    runtime.set_live_resources({"notes": {"a": {text: text}}})
    assert runtime.resources.entry(NOTES, "a") == {text: text}


def test_the_file_wins_and_each_call_replaces_the_last_unless_it_is_wrong():
    runtime = with_notes(own={"by": "file"})
    runtime.set_live_resources({"notes": {"first": {}, "own": {"by": "program"}}})
    runtime.set_live_resources({"notes": {"second": {}, "own": {"by": "program"}}})
    with pytest.raises(ConfigError, match=r"notes\.third\.by"):
        runtime.set_live_resources({"notes": {"third": {"by": 1}}})
    assert runtime.resources.written(NOTES) == {"own": {"by": "file"}, "second": {}}
    assert [runtime.resources.is_live(NOTES, name) for name in ("own", "second")] == [False, True]


def test_text_withholds_a_name_that_the_file_does_not_have():
    runtime = with_notes(own={})
    runtime.set_live_resources({"notes": {"own": "Lost.", "other": "Lost."}})
    assert (runtime.resources.names(NOTES), runtime.resources.withheld(NOTES)) == (
        ["own"],
        {"other": "Lost."},
    )


def test_a_provider_that_lists_models_serves_only_those_and_is_priced_by_their_ids():
    resources = {
        "providers": {"acme": ACME | {"model_ids": {"large": "acme-2026"}}},
        "prices": {"acme/acme-2026": {"input": 1, "output": 1}},
    }
    runtime = Runtime(resources=resources)
    spec = runtime.spec({"model": "default", "config": {"cost_budget": 1}})
    runtime.check(spec)
    assert spec.model.name == "acme/large"
    with pytest.raises(ConfigError, match="has no model 'acme-2026'"):
        runtime.check(runtime.spec({"model": "acme/acme-2026"}))
