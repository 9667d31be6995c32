import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forge_core import Runtime
from forge_core.plugin import SkillFiles, SkillLoader
from support import plugin

PLAIN = "---\nname: billing\ndescription: Use for café bills.\n---\n# Billing\n\nSee RATES.md.\n"


@pytest.fixture
def explain(playbooks):
    """The prompt and the warnings, for a preloaded skill with this SKILL.md."""
    runtime = Runtime(resources={"skills": {"billing": {"directory": str(playbooks.folder)}}})
    return lambda text, file="SKILL.md": playbooks.write({file: text}) or explained(runtime)


async def explained(runtime):
    spec = {"model": "openai/any", "skills": [{"name": "billing", "preload": True}]}
    explanation = await runtime.explain(spec | {"config": {"sandbox": {"enabled": True}}})
    prompt = "".join(part.text for part in explanation.prompt if part.source == "skills")
    warnings = [text for text in explanation.warnings if text.startswith("Skill")]
    return prompt.removeprefix("Skill billing, already loaded: "), "\n".join(warnings)


def described(description):
    return PLAIN.replace("Use for café bills.", description)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "\ufeff" + PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        "\n \n" + PLAIN.replace("---\n", "---  \n"),
        PLAIN.replace("description", "Description"),
        PLAIN.replace(": ", ":\xa0"),
        described(">\n  Use for\n  café bills.\nmetadata:\n  when: 2026-02-30\n  tag: !custom x"),
        described('"Use for caf\\xe9 bills." # A comment.'),
    ],
)
async def test_a_file_as_people_save_it_reads_the_same(explain, text):
    prompt, warnings = await explain(text)
    assert prompt.startswith("Use for café bills.\n\n# Billing\n\nSee RATES.md.\n\n[")
    assert warnings == ""


@pytest.mark.parametrize(
    ("text", "description", "warned"),
    [
        (described("Use for billing: refunds and credits"), "Use for billing: refunds and credits", "line 3"),
        (
            described("Use for\n  this: and that"),
            "Use for this: and that",
            "line 3: 'description' is not valid",
        ),
        (described("Bills.\nargument-hint: [order] or [email]"), "Bills.", "line 4: 'argument-hint'"),
        (described('"Bills" and C:\\ 🧾'), '"Bills" and C:\\ 🧾', "line 3"),
        (described("`bills` and *more*"), "`bills` and *more*", "line 3"),
        (described("*Bills*"), "*Bills*", "line 3"),
        (PLAIN.replace("description: ", "description:"), "Use for café bills.", "line 3"),
        (described("Fixes bill #12"), "Fixes bill", "line 3: YAML ends 'description' at the #"),
        (described("2026"), "2026", ""),
        (described("x" * 1025), "x" * 1024, "cut to 1024"),
        ("---\nname: billing\ndescription: Bills.\n---", "Bills.", ""),
        ("---\ndescription: Bills.\n---", "Bills.", "no 'name'"),
        ("---\nname: Billing Helper\ndescription: Bills.\n---", "Bills.", "lower-case letters"),
        ("---\nname: bills\ndescription: Bills.\n---", "Bills.", "agents know it as 'billing'"),
    ],
    ids=lambda value: value[:50],
)
async def test_a_slip_costs_only_a_warning(explain, text, description, warned):
    prompt, warnings = await explain(text)
    assert prompt.partition("\n")[0] == description
    assert warned in warnings if warned else not warnings


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line 1: there is no front matter"),
        ("# Billing\n---\n", "line 1: there is no front matter"),
        ("\n---\nname: billing\n", "line 2: the front matter never ends"),
        ("---\n---\n", "the front matter has no keys"),
        ("---\nname: billing\n---\n", "line 1: the front matter has no 'description'"),
        ("---\n%YAML 1.3\ndescription: Bills.\n---\n", "line 2: this version of YAML is not known"),
        (described("null"), "no 'description'"),
        (described("[never closed\nlicense: MIT"), "line 3: this is not valid YAML"),
        (described("'never closed\nlicense: MIT"), "line 3: this is not valid YAML"),
        (described("Bills.\nstray words\nlicense: MIT"), "line 4: this is not valid YAML"),
        (described("Bills: all.\nmetadata:\n\tteam: x"), "line 5: this is not valid YAML"),
        (described("Bills.\nmetadata:\n    a: 1\n  b: 2"), "line 6: this is not valid YAML"),
        (described("[a, b]"), "line 3: 'description' must be text"),
        (described("Bills.\ndescription: More."), "line 4: 'description' appears twice"),
        (described("Bills.\nx:\n  " + "[" * 2000), "over 100 brackets"),
        (described("Bills.\nx:\n  " + "- " * 2000), "nests too deeply"),
        (described("x" * 16_000), "over 16,000 characters"),
        (PLAIN + "x" * 2**18, "larger than 256 KiB"),
        (PLAIN.encode("utf-16"), "line 1: this is UTF-16"),
        (PLAIN.encode("cp1252"), "line 3: this is not UTF-8"),
    ],
    ids=lambda value: repr(value[:70]),
)
async def test_a_broken_file_is_named_with_its_line(playbooks, explain, text, said):
    prompt, warnings = await explain(text)
    assert prompt == ""
    assert f"{playbooks.folder}/SKILL.md" in warnings
    assert said in warnings


_PIECES = st.sampled_from(
    [*"\n\t \"'[]{}:#&*!|>-?%@\\\0é", "a", ": ", "name", "description", "\n---\n", "\\U"]
)


@settings(max_examples=150)
@given(st.lists(_PIECES, max_size=12).map("".join))
async def test_any_front_matter_gives_a_description_or_a_line(text):
    async def load(*_):
        return SkillFiles("1", {"SKILL.md": described(text).encode()})

    loaders = plugin("given", skill_loaders=[SkillLoader(name="given", settings=dict, load=load)])
    prompt, warnings = await explained(
        Runtime(plugins=[loaders], resources={"skills": {"billing": {"given": 1}}})
    )
    assert prompt or "SKILL.md, line " in warnings


async def test_a_lower_case_name_loads_and_the_real_names_are_listed(playbooks, explain):
    playbooks.write({"rates.md": "1%"})
    prompt, warnings = await explain(PLAIN, "skill.md")
    assert prompt.endswith("\nrates.md\nskill.md")
    assert "skill.md should be named SKILL.md" in warnings
    prompt, warnings = await explain(described("The exact one."))
    assert (prompt.partition("\n")[0], warnings) == ("The exact one.", "")


async def test_only_the_folders_own_plain_files_are_taken(playbooks, explain, tmp_path):
    (tmp_path / "private").write_text("private")
    playbooks.write({".env": "KEY=1", "__pycache__/a.pyc": "", "docs/.keep": "", "two\nlines": ""})
    os.mkfifo(playbooks.folder / "pipe")
    links = {"host": "../private", "up": "..", "loop": "loop", "keys": ".env", "remote": ".git/config"}
    for name, target in (links | {"alias": "SKILL.md"}).items():
        (playbooks.folder / name).symlink_to(target)
    prompt, warnings = await explain(PLAIN)
    assert prompt.endswith(":]\nSKILL.md\nalias\ndocs/.keep")
    left_out = {line.split("'")[3] for line in warnings.splitlines()}
    assert left_out == {*links, ".env", "pipe", "two\\nlines"}


async def test_a_long_list_of_files_is_cut_and_a_huge_folder_is_refused(playbooks, explain):
    playbooks.write({f"data/{number}": "" for number in range(999)})
    assert (await explain(PLAIN))[0].endswith("\nand 900 more")
    assert "more than 1000 files" in (await explain("", "one-more"))[1]
    (playbooks.folder / "data/0").unlink()
    os.truncate(playbooks.folder / "one-more", 2**33)
    assert "or 20 MiB" in (await explain(PLAIN))[1]


async def test_a_folder_that_is_no_skill_is_explained(playbooks, explain):
    assert "has no SKILL.md" in (warnings := (await explain(PLAIN, ".agents/skills/billing/SKILL.md"))[1])
    assert "Choose from: .agents/skills/billing" in warnings
    playbooks.folder.rename(playbooks.folder.with_name("moved"))
    runtime = Runtime(resources={"skills": {"billing": {"directory": str(playbooks.folder)}}})
    assert "No such file or directory. Check 'directory'" in (await explained(runtime))[1]


async def test_typers_published_skill_loads_unchanged(playbooks):
    file = Path(find_spec("typer").origin).with_name(".agents") / "skills/typer/SKILL.md"
    playbooks.tables["typer"] = {"directory": str(file)}
    body = file.read_text().split("\n---\n", 1)[1].strip()
    assert len(body) > 1000
    assert (await playbooks.load("typer")).startswith(body)
    assert playbooks.warnings == []
