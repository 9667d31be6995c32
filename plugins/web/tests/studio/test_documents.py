"""The form's edits change the YAML as little as they can, and never its other meanings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge_core import ConfigError, Runtime
from forge_registry import Registry
from forge_web._playground.choices import CAPABILITIES, Choices
from forge_web._playground.document import Document
from forge_web._playground.edits import Edit, edited

DUMP = Registry(Runtime(discover=False)).agents.as_text
REFUNDS = "agent-skill:default/playbooks/refunds"
WRITTEN = """\
# The lead's agent
model:
    name: test/model   # cheap
    params: {temperature: 0.2}

instructions: |
    Be brief.

# Tools
mcp_servers:
- shop  # ours
# The next is theirs
- name: crm
  enable_tools: ['@read-only']
prompts:
# Limits
config:
    iteration_limit: 0x14
    artifacts: {}
# The end
"""
SHAPES = [
    WRITTEN,
    "",
    "model: a",
    '{"model": "a", "config": {"memory": {"team_tokens": 300}}}',
    "---\nmodel: &m a\nbrief: *m\nconfig:\n  artifacts: &on {enabled: true}\n  generative_ui: *on\n...",
    "x: &x {sandbox: {enabled: true}}\nconfig:\n  <<: *x\n7: 2\ntrue: 3\n",
    "config: !!omap\n- iteration_limit: 3\n",
    "model: a\nconfig: &c\n  <<: *c\n",
    "  instructions: >+\n    folded\n\n\n  skills: [tone]\n",
]
EDITS = st.one_of(
    st.builds(
        Edit, st.sampled_from(["instructions", "name", "brief", "model", "environment"]), value=st.text()
    ),
    st.builds(Edit, st.just("instructions"), value=st.text("a #:\n\t-'")),
    st.builds(Edit, st.just("capability"), st.sampled_from([*CAPABILITIES]), st.booleans()),
    st.builds(
        Edit,
        st.sampled_from(
            ["mcp_servers", "mcp_servers.preload", "skills", "skills.preload", "prompts", "sandbox"]
        ),
        st.sampled_from(["shop", "crm", "tone", f"{REFUNDS}:2"]),
        st.booleans(),
    ),
)


def after(text, *edits):
    document = Document(text)
    return document.rewritten(edited(document.spec, edits), DUMP).text


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (Edit("model", value="test/quick"), "test/model", "test/quick"),
        (Edit("instructions", value="One.\n# Two."), "|\n    Be brief.", "|-\n  One.\n  # Two."),
        (Edit("mcp_servers", "shop", False), "- shop  # ours\n", ""),
        (Edit("mcp_servers", "git", True), "only']\n", "only']\n- git\n"),
        (Edit("mcp_servers.preload", "crm", True), "only']\n", "only']\n  preload: true\n"),
        (Edit("mcp_servers.preload", "shop", True), "shop  # ours", "name: shop  # ours\n  preload: true"),
        (Edit("prompts", "tone", True), "prompts:\n", "prompts:\n  - tone\n"),
        (Edit("capability", "artifacts", False), "    artifacts: {}\n", ""),
        (Edit("capability", "team_memory", True), "{}\n#", "{}\n    memory:\n      team: true\n#"),
    ],
)
def test_an_edit_changes_only_its_own_lines(edit, old, new):
    assert after(WRITTEN, edit) == WRITTEN.replace(old, new)


@given(st.sampled_from(SHAPES), st.lists(EDITS, max_size=4))
def test_the_text_always_means_what_the_edits_made(text, edits):
    spec = Document(text).spec
    for edit in edits:
        text = after(text, edit)
    assert Document(text).spec == edited(spec, edits)
    Choices.of(Document(text).spec)


def test_a_switch_that_is_turned_off_keeps_its_other_settings():
    text = "config:\n  sandbox: {enabled: true, tools: [exec]}\n  memory: {team: true, personal: true}\n"
    spec = Document(after(text, Edit("sandbox", value=False), Edit("capability", "team_memory", False))).spec
    assert spec["config"] == {
        "sandbox": {"enabled": False, "tools": ["exec"]},
        "memory": {"team": False, "personal": True},
    }


@pytest.mark.parametrize(
    ("field", "line"),
    [("mcp_servers[1].enable_tools[0]", 14), ("config.sandbox.enabled", 17), ("model.params.temperature", 4)],
)
def test_a_field_has_the_line_of_as_much_of_it_as_is_written(field, line):
    assert Document("\ufeff" + WRITTEN.replace("\n", "\r\n")).line_of(field) == line


@pytest.mark.parametrize(
    "text", ["config: 3", "skills: tone", "instructions: [a]", "config: {artifacts: yes}"]
)
def test_the_form_refuses_a_value_that_it_would_destroy(text):
    with pytest.raises(ConfigError, match="this must be"):
        Choices.of(Document(text).spec)
