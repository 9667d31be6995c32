"""What today's code can store, and what it reads in a database, as JSON data."""

import json
import re
import typing
from functools import cache
from importlib import import_module

import attrs
from cattrs.preconf.json import make_converter

from forge_core import AgentSpec, Runtime, event_json, events
from forge_core.plugin import Table
from forge_mcp import Keyring
from releases.shop import Listener, Shop
from support import ROOT

_converter = make_converter()
_ALL = 100_000
_SIGN_INS = "mcp/oauth/"


def as_json(value, kind=None):
    return json.loads(_converter.dumps(value, kind))


@cache
def _definitions():
    """The names of each module that defines an event or a table, in the core and our plugins."""
    found = [*vars(events).values()]
    for package in ROOT.glob("plugins/*/forge_*"):
        for path in package.rglob("*.py"):
            if re.search(r"^class \w+\(\w*Event\)|= Table[(\[]", path.read_text(), re.MULTILINE):
                name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
                found += vars(import_module(name)).values()
    return found


def tables():
    found = {each for each in _definitions() if isinstance(each, Table)}
    assert len({table.name for table in found}) == len(found), "Two tables have one name."
    return {table.name: table for table in sorted(found, key=lambda table: table.name)}


def event_types():
    """Those that are stored."""
    classes = [each for each in _definitions() if isinstance(each, type) and issubclass(each, events.Event)]
    return {
        cls.type: cls
        for cls in classes
        if hasattr(cls, "type") and cls is not events.OpaqueEvent and "Live only" not in (cls.__doc__ or "")
    }


def not_held(log, records):
    """The event types and tables of which these have no example."""
    held = {event["type"] for event in log} | {name for name, rows in records.items() if rows}
    return {*event_types(), *tables()} - held


def defaults():
    """By the path of each field. A pinned spec, like an event or a record, holds only what was given."""
    plugins, spec = Runtime().plugins, attrs.fields(AgentSpec)
    kinds = {f"event {name}": cls for name, cls in event_types().items()}
    kinds |= {f"table {name}": table.type for name, table in tables().items()}
    kinds |= {"spec": AgentSpec, "spec/config": spec.limits.type}
    kinds |= {f"spec/{name}": kind for name, kind in plugins._sections("spec", reserved=()).items()}
    kinds |= {f"spec/config/{name}": kind for name, kind in plugins._sections("config", reserved=()).items()}
    found = dict(pair for path, kind in kinds.items() for pair in _defaults(path, kind, ()))
    derived = re.compile(r"spec/(limits|sections|data|origin|notice)\b|event [^/]+/seq$")
    return {path: found[path] for path in sorted(found) if not derived.match(path)}


def _defaults(path, kind, within):
    for argument in typing.get_args(kind):
        yield from _defaults(path, argument, within)
    if isinstance(kind, type) and attrs.has(kind) and kind not in within:
        for field in attrs.fields(attrs.resolve_types(kind)):
            default = field.default
            if field.init and default is not attrs.NOTHING:
                value = default.factory() if isinstance(default, attrs.Factory) else default
                yield f"{path}/{field.name}", as_json(value)
            yield from _defaults(f"{path}/{field.name}", field.type, (*within, kind))


async def sessions(runtime):
    listed = [*await runtime.sessions(), *await runtime.sessions(archived=True)]
    return {info.id: as_json(info) for info in sorted(listed, key=lambda info: info.id)}


async def log(runtime, session):
    loaded = (await runtime.session(session)).events
    assert not [event.stored_type for event in loaded if isinstance(event, events.OpaqueEvent)]
    return [json.loads(json.dumps(event_json(event))) | {"session": session} for event in loaded]


async def records(runtime):
    return {
        name: {
            key: as_json(record, table.type) for key, record in (await runtime.records.list(table)).items()
        }
        for name, table in tables().items()
    }


async def sign_ins(runtime):
    """What the key opens. A sign-in's passing steps expire, so only tokens count."""
    sealed = await (await runtime.store()).list_values(_SIGN_INS, after="", limit=_ALL)
    opened = {name: Keyring().open(name, value) or "" for name, value in sealed}
    return {name: json.loads(text) for name, text in opened.items() if "access_token" in text}


async def next_requests(store, ids):
    """What the model gets with one more message. Tools may be reworded, so only their names count."""
    found, model = {}, Listener()
    async with Shop().runtime(store, model) as runtime:
        for id in ids:
            model.requests.clear()
            result = await (await (await runtime.session(id)).send("And now?"))
            assert model.requests, result
            request = as_json(model.requests[0])
            found[id] = request | {"tools": [tool["name"] for tool in request["tools"]]}
    return found


def differences(expected, actual, path=""):
    """Where they differ, but for keys that only `actual` has."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            if key in actual:
                yield from differences(value, actual[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            yield f"{path} had {len(expected)} items, and has {len(actual)}"
        for at, pair in enumerate(zip(expected, actual, strict=False)):
            yield from differences(*pair, f"{path}/{at}")
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        yield f"{path} was {expected!r}, and is {actual!r}"
