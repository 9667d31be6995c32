"""The manual's examples and links. See test_doc_commands.py, test_schemas.py and test_tutorial.py too."""

import ast
import asyncio
import json
import re
import shlex
import sys
import tomllib
from types import ModuleType

import click
import pytest

from forge_cli._main import _with_config, forge
from manual import DOCS, FENCE, HEREDOC, PAGES, WRITTEN, blocks, name_of
from reference.commands import full_name, tree
from support import ROOT, code_blocks, run

# `py` is Python that needs more than this file gives it, and `python3` a signature. Neither is run here.
LANGUAGES = {"python", "py", "sh", "yaml", "toml", "json", "markdown", "text", ""}
TESTS = [path.read_text() for glob in ("tests/*.py", "plugins/*/tests/**/*.py") for path in ROOT.glob(glob)]


def has_own_test(page):
    """One that sets the scene, and gets the examples with `code_blocks`."""
    name = re.escape(name_of(page).removeprefix("docs/"))
    return any(re.search(rf'code_blocks\(.*("|docs/){name}", "python"\)', test) for test in TESTS)


@pytest.fixture(scope="module")
def commands():
    _with_config(forge)
    return {full_name(context): context for context in tree()}


@pytest.mark.parametrize(
    "page", [page for page in WRITTEN if blocks(page, "python") and not has_own_test(page)], ids=name_of
)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", module := ModuleType("example"))
    for block in blocks(page, "python"):
        exec(compile(block.text, str(block), "exec"), vars(module))
        if main := vars(module).pop("main", None):
            asyncio.run(main())


@pytest.mark.parametrize("page", WRITTEN, ids=name_of)
def test_other_examples_are_well_formed(page):
    for block in blocks(page, excused=True):
        assert block.language in LANGUAGES, f"{block}: nothing checks this language"
        if block.language == "py":
            compile(block.text, str(block), "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        elif block.language == "json":
            json.loads(block.text)
        elif block.language == "sh":
            run("bash", "-n", "-c", block.text)


def command_lines(script):
    """The words of each `forge` command in a shell script."""
    for line in HEREDOC.sub("", script).replace("\\\n", " ").splitlines():
        for start in re.finditer(
            r"(?:^|[(;|&] *|=\S* +|(?:--extra all|--all-extras|exec server) )(?=forge )", line.strip()
        ):
            lexer = shlex.shlex(line.strip()[start.end() :], posix=True, punctuation_chars=True)
            lexer.whitespace_split, words = True, []
            for word in lexer:
                if set(word) <= set(lexer.punctuation_chars):
                    break
                words.append(word)
            yield words


def parse(context, words):
    """As click does, but with no callback and no look at the files."""
    command = context.command
    if isinstance(command, click.Group):  # A group may have a default command.
        command.parse_args(context, list(words))
        if rest := [*context._protected_args, *context.args]:
            name, inner, rest = command.resolve_command(context, rest)
            parse(click.Context(inner, context, name), rest)
        return
    values, rest, _ = command.make_parser(context).parse_args(list(words))
    for parameter in command.params:
        given = values.get(parameter.name)
        given = [given] if isinstance(given, str) else given if isinstance(given, list | tuple) else []
        if parameter.required and not given:
            raise click.MissingParameter(param=parameter, ctx=context)
        for value in given:
            if not isinstance(parameter.type, click.Path | click.File) and "$" not in value:
                parameter.type.convert(value, parameter, context)
    if rest:
        raise click.UsageError(f"Extra arguments: {rest}")


def check_mention(commands, text):
    """A command in prose or a synopsis may leave things out, but what it names must exist."""
    name, words = "forge", text.split()[1:]
    while words and isinstance(commands[name].command, click.Group) and re.fullmatch(r"[a-z|\\-]+", words[0]):
        if words[0].startswith("-"):
            break
        choices = [f"{name} {word}" for word in words.pop(0).replace("\\", "").split("|")]
        assert set(choices) <= set(commands), text
        name = choices[0]
    if name == "forge eval":
        name += " run"  # Its default.
    known = {"--help"}
    known |= {flag for each in commands[name].command.params for flag in (*each.opts, *each.secondary_opts)}
    assert set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(words).partition(" -- ")[0])) <= known, text


@pytest.mark.parametrize("page", WRITTEN, ids=name_of)
def test_forge_commands_parse(page, commands):
    for block in blocks(page, "sh", excused=True):
        for words in command_lines(block.text):
            if any(word.startswith("[-") for word in words):
                check_mention(commands, " ".join(words))
                continue
            try:
                parse(click.Context(forge), words[1:])
            except click.UsageError as error:
                pytest.fail(f"{block}: {shlex.join(words)}: {error.format_message()}")
    mentions = re.findall(r"`(forge [^`]+)`", FENCE.sub("", page.read_text()))
    for block in blocks(page, ""):
        mentions += re.findall(r"^forge .*", block.text, re.MULTILINE)
    for text in mentions:
        check_mention(commands, text)


@pytest.mark.parametrize(
    "line",
    [
        "forge rnu hello",
        "X=1 forge run --agnet a.yaml hello",
        "id=$(forge sessions fork)",
        "true && forge agents list --limit many",
        "forge resume one two  # a comment",
    ],
)
def test_a_wrong_command_would_be_found(line):
    [words] = command_lines(line)
    with pytest.raises(click.UsageError):
        parse(click.Context(forge), words[1:])


@pytest.mark.parametrize("text", ["forge sessions list|shwo", "forge run [--agnet AGENT]"])
def test_a_wrong_mention_would_be_found(text, commands):
    with pytest.raises(AssertionError):
        check_mention(commands, text)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    """As a git host reads them. The site's build checks its own."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", page.read_text()))
    for path, anchor in set(links):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_every_page_is_in_the_sites_navigation_and_the_readme():
    navigation = tomllib.loads((ROOT / "zensical.toml").read_text())["project"]["nav"]
    names = sorted(str(page.relative_to(ROOT / "docs")) for page in DOCS)
    assert sorted(name for group in navigation for pages in group.values() for name in pages) == names
    table = (ROOT / "README.md").read_text().partition("## Docs")[2]
    assert [name for name in names if f"(docs/{name})" not in table] == ["index.md"]


def test_no_page_has_pip_look_our_names_up():
    """They are not ours on any registry. Given one plugin by path, pip would look up the others."""
    for page in WRITTEN:
        for arguments in re.findall(r"(?<!uv )pip install ([^\n`#&]*)", page.read_text()):
            assert "forge" not in arguments.replace("trueforge", ""), name_of(page)
            assert not re.search(r"\.\[", arguments), name_of(page)
            if re.search(r"(^| )(\./)?plugins/", arguments) and "--no-deps" not in arguments:
                assert re.search(r"(^| )\. plugins/\*", arguments), name_of(page)


def test_ci_runs_the_readmes_test_command():
    assert code_blocks(ROOT / "README.md", "sh")[1] in (ROOT / ".ci/run").read_text()


def test_every_plugin_has_an_extra_and_a_place_in_the_import_rules():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    names = sorted(path.parent.name for path in ROOT.glob("plugins/*/pyproject.toml"))
    assert extras.pop("all") == [f"forge-agent-runtime[{','.join(n for n in names if n != 'kit')}]"]
    assert extras == {name: [f"forge-agent-runtime-{name}"] for name in names}
    rules = (ROOT / ".importlinter").read_text()
    assert all(rules.count(f"forge_{name.replace('-', '_')}") >= 3 for name in names)
