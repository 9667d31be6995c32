import asyncio
import re
import tomllib

import pytest

from support import ROOT, code_blocks

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page",
    [
        "python.md",
        "plugins.md",
        "prompts.md",
        "saved-agents.md",
        "access.md",
        "versioned-skills.md",
        "teams.md",
        "interaction.md",
    ],
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks, namespace = code_blocks(ROOT / "docs" / page, "python"), {"__name__": __name__}
    assert blocks
    for block in blocks:
        exec(block, namespace)
        if main := namespace.pop("main", None):
            asyncio.run(main())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_ci_runs_the_readmes_test_command():
    assert code_blocks(ROOT / "README.md", "sh")[1] in (ROOT / ".ci/run").read_text()


def test_every_plugin_has_an_extra_and_a_place_in_the_import_rules():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    names = sorted(path.parent.name for path in ROOT.glob("plugins/*/pyproject.toml"))
    assert extras.pop("all") == [f"forge-agent-runtime[{','.join(n for n in names if n != 'kit')}]"]
    assert extras == {name: [f"forge-agent-runtime-{name}"] for name in names}
    rules = (ROOT / ".importlinter").read_text()
    assert all(rules.count(f"forge_{name.replace('-', '_')}") >= 3 for name in names)
