"""Every hook, the core's or a plugin's, has a section in the docs and a test that implements it."""

import ast
import inspect
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest

from forge_core import Runtime, hookimpl
from forge_core._wiring import hookspecs
from forge_core.plugin import hookspec
from support import ROOT

REFERENCE = (ROOT / "docs/hooks.md").read_text()
TESTS = [*ROOT.glob("tests/**/*.py"), *ROOT.glob("plugins/*/tests/**/*.py")]


def signatures(runtime):
    """By hook, as in `forge_prices(resources)`."""
    return {
        name: f"{name}({', '.join(each for each in inspect.signature(member).parameters if each != 'self')})"
        for namespace in (hookspecs, *runtime.plugins.collect("forge_hookspecs"))
        for name, member in inspect.getmembers(namespace, inspect.isroutine)
        if hasattr(member, "forge_spec")  # What `@hookspec` leaves.
    }


def sections(reference):
    return dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^##|\Z)", reference, re.MULTILINE | re.DOTALL))


def undocumented(hooks, reference):
    found = sections(reference)
    return [call for hook, call in hooks.items() if f"`{call}`" not in found.get(hook, "")]


def implemented(source):
    """As a marked function, as `forge_x=...`, or with `support.plugin`. A mention does not count."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and "hookimpl" in str(
            list(map(ast.unparse, node.decorator_list))
        ):
            yield node.name
        elif isinstance(node, ast.keyword) and str(node.arg).startswith("forge_"):
            yield node.arg
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "plugin":
            yield from (f"forge_{keyword.arg}" for keyword in node.keywords)
        elif isinstance(node, ast.Constant) and "\n@hookimpl" in str(node.value):  # For another process.
            with suppress(SyntaxError):
                yield from implemented(node.value)


def untested(hooks, sources):
    found = {
        hook
        for source in sources
        if "hookimpl" in source or "plugin(" in source
        for hook in implemented(source)
    }
    return sorted(set(hooks) - found)


@pytest.fixture
def hooks():
    runtime = Runtime()
    assert runtime.plugins.failures == {}  # Or their hooks would be missed.
    return signatures(runtime)


def test_every_hook_has_a_section_with_its_signature_and_no_other_has(hooks):
    assert undocumented(hooks, REFERENCE) == [], "Give each a section in docs/hooks.md."
    assert set(sections(REFERENCE)) == set(hooks)


def test_every_hook_is_implemented_by_a_test(hooks):
    assert untested(hooks, (path.read_text() for path in TESTS)) == []


def test_a_new_hook_fails_both_checks_until_it_has_a_section_and_a_test():
    class Hooks:
        @hookspec
        def forge_novelties(self, spec): ...

    owner = SimpleNamespace(name="owner")
    owner.forge_hookspecs = hookimpl(lambda: [Hooks])
    new = {"forge_novelties": signatures(Runtime(plugins=[owner]))["forge_novelties"]}
    for reference in (REFERENCE, "`forge_novelties(spec)`", "### `forge_novelties`\n`forge_novelties()`"):
        assert undocumented(new, reference) == ["forge_novelties(spec)"]
    assert undocumented(new, "### `forge_novelties`\n`forge_novelties(spec)` gives novelties.") == []
    assert untested(new, ["# hookimpl\ndef forge_novelties(): ..."]) == ["forge_novelties"]
    assert untested(new, ["@hookimpl(optionalhook=True)\ndef forge_novelties(): ..."]) == []
