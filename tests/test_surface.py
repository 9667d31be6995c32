"""The generated references are fresh, and the public surface keeps its promises."""

import json
import sys

import click
import pytest

from reference import commands, routes, schemas
from reference.files import SNAPSHOT, generate
from reference.python import Api
from reference.recording import record
from reference.surface import additions, breaks, dump
from support import ROOT

REGENERATE = "Run `uv run noxfile.py -s reference`, and commit what it writes."


@pytest.fixture(scope="module")
def generated():
    return generate()


@pytest.fixture
def snapshot():
    return json.loads((ROOT / SNAPSHOT).read_bytes())


def test_nothing_public_has_broken(generated, snapshot):
    assert breaks(snapshot, generated[1]) == []


def test_the_generated_files_are_fresh(generated, snapshot):
    files, surface = generated
    assert additions(snapshot, surface) == [], f"These break nothing. {REGENERATE}"
    stale = [name for name, text in files.items() if (ROOT / name).read_text(encoding="utf-8") != text]
    assert stale == [], REGENERATE


def test_the_snapshot_has_every_kind_of_surface(snapshot):
    assert snapshot["python forge_core > Agent > run > (message)"]["position"] == 0
    assert snapshot["python forge_core.events > Warned > type"] == {"form": "'warned'"}
    assert snapshot["python forge_core.plugin > Section > (name)"]["required"]
    assert snapshot["hook forge_actors > user"] == {"gives": ["str"]}
    assert snapshot["spec > mcp_servers > [] > name"]["required"]
    assert snapshot["config > providers > NAME > (openai) > base_url"] == {"takes": ["string"]}
    assert snapshot["command forge agents apply > --force"]["form"] == "a flag"
    assert snapshot["http GET /api/v1/sessions > query limit"]["bounds"]["maximum"] == 100
    assert snapshot["http reply Agent > id"]["promised"]


MODULE = """
from typing import Literal, Protocol
from attrs import frozen
__all__ = ["Point", "Sink", "send"]
PAUSE = 5
class Receipt:
    def line(self) -> "Line": ...
class Line:
    def total(self) -> float: ...
def send(text: str, to: str | None = None, *, mode: Literal["a", "b"] = "a") -> int: ...
@frozen
class Point:
    x: int
    y: int = 0
    def pay(self, pause: int = PAUSE) -> list[Receipt]: ...
class Sink(Protocol):
    def put(self) -> None: ...
"""


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (', "send"]', "]", "send: removed"),
        ("to:", "recipient:", "send > (to): removed"),
        ("*, ", "*, key: str, ", "send > (key): new, and required"),
        (" = None", "", "send > (to): now required"),
        ("to:", "cc: str = '', to:", "send > (to): no longer at position 1"),
        ("to: str | None", "to: str", "send > (to): no longer takes None"),
        ('"a", "b"', '"a"', "send > (mode): no longer takes 'b'"),
        ("-> int", "-> int | None", "send: may now give None"),
        ("def send", "async def send", "send: was def, and is async def"),
        ("    y: int = 0", "    z: int = 0\n    y: int = 0", "Point > (y): no longer at position 1"),
        ("    def put", "    def close(self): ...\n    def put", "Sink > close: new, and required"),
        ('] = "a"', '] = "b"', "send > (mode): its default was 'a', and is 'b'"),
        ("y: int = 0", "y: int = 1", "Point > (y): its default was 0, and is 1"),
        ("PAUSE = 5", "PAUSE = 6", "Point > pay > (pause): its default was 5, and is 6"),
        ("def total", "def sum", "Line > total: removed"),
        ('["Point", ', '["Point", "Receipt", ', None),
        ("*, ", "*, key: str = '', ", None),
        ("text: str", "text: str | bytes", None),
        ('Literal["a", "b"]', "str", None),
        ("    y: int = 0", "    y: int = 0\n    z: int = 0", None),
        ('"send"]', '"send", "ask"]\ndef ask(question: str): ...', None),
    ],
)
def test_changes_to_python_are_told_apart(old, new, problem, tmp_path, monkeypatch):
    def surface(folder, text):
        (package := tmp_path / folder / "sample").mkdir(parents=True)
        (package / "__init__.py").write_text(text)
        monkeypatch.syspath_prepend(package.parent)
        try:
            return Api([package]).surface()
        finally:
            del sys.modules["sample"]

    before, after = surface("old", MODULE), surface("new", MODULE.replace(old, new))
    assert breaks(before, after) == ([f"python sample > {problem}"] if problem else [])
    assert problem or additions(before, after)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"iteration_limit"', '"step_limit"', "config > iteration_limit: removed"),
        ('"minimum": 500', '"minimum": 501', "max_tokens: its minimum is now 501"),
        ('["object", "string"]', '"object"', "model: no longer takes string"),
        ('"required": ["model"]', '"required": ["model", "name"]', "name: now required"),
        ('"default": true', '"default": false', "enabled: its default was true, and is false"),
        ('"minimum": 500', '"minimum": 1', None),
        ('"integer"', '"number"', None),
    ],
)
def test_changes_to_a_schema_are_told_apart(old, new, problem, generated):
    text = json.dumps(json.loads(generated[0]["docs/schemas/spec.json"]))
    before, after = (schemas.surface("spec", json.loads(each)) for each in (text, text.replace(old, new)))
    found = breaks(before, after)
    assert (
        any(line.endswith(problem) for line in found) if problem else additions(before, after) and not found
    )


def test_changes_to_commands_are_told_apart(monkeypatch):
    before, run = commands.surface(), commands.forge.commands["run"]
    kept = [each for each in run.params if each.name != "agent"]
    added = [click.Option(["--agent"]), click.Option(["--key"], required=True), click.Option(["--quiet"])]
    monkeypatch.setattr(run, "params", kept + added)
    assert breaks(before, after := commands.surface()) == [
        "command forge run > --key: new, and required",
        "command forge run > -a: removed",
    ]
    assert additions(before, after) == ["command forge run > --quiet"]


def test_an_options_new_default_is_a_break(monkeypatch):
    before = commands.surface()
    run = next(each for each in commands.tree() if each.command_path.endswith("eval run")).command
    monkeypatch.setattr(next(each for each in run.params if each.name == "concurrency"), "default", 9)
    assert breaks(before, commands.surface()) == [
        "command forge eval run > --concurrency: its default was 4, and is 9"
    ]


def test_changes_to_routes_are_told_apart():
    api = routes.document()
    before, bodies = routes.surface(api), api["components"]["schemas"]
    del api["paths"]["/healthz"]
    api["paths"]["/api/v1/sessions"]["get"]["parameters"].append(
        {"name": "tenant", "in": "query", "schema": {"type": "string"}, "required": True}
    )
    bodies["AgentUpdate"]["required"].append("description")
    bodies["Agent"]["required"].remove("id")
    bodies["Agent"]["required"].append("colour")
    bodies["Agent"]["properties"]["colour"] = {"type": "string"}
    assert breaks(before, after := routes.surface(api)) == [
        "http GET /api/v1/sessions > query tenant: new, and required",
        "http GET /healthz: removed",
        "http reply Agent > id: may now be left out",
        "http request AgentUpdate > description: now required",
    ]
    assert additions(before, after) == ["http reply Agent > colour"]


def test_a_break_is_recorded_only_by_force(tmp_path):
    path, old, new = tmp_path / SNAPSHOT, {"command forge old": {}}, {"command forge new": {}}
    with pytest.raises(click.ClickException, match="missing"):
        record(tmp_path, {}, old, allow_breaks=False)
    record(tmp_path, {}, old, allow_breaks=True)
    with pytest.raises(click.ClickException, match="--allow-breaks"):
        record(tmp_path, {"page.md": ""}, new, allow_breaks=False)
    assert (path.read_text(), (tmp_path / "page.md").exists()) == (dump(old), False)
    record(tmp_path, {}, old | new, allow_breaks=False)
    record(tmp_path, {}, new, allow_breaks=True)
    assert path.read_text() == dump(new)
