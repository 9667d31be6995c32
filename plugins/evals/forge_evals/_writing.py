"""Writing case files that people can read."""

import re
from io import StringIO
from pathlib import Path
from typing import Any

import attrs
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString, SingleQuotedScalarString

from forge_evals._attachments import content_of
from forge_evals._case import VERSION, Attached, Case

FILES_SUFFIX = ".files"
_MAX_INLINE_CHARACTERS = 8_000
_MAX_FLOW_CHARACTERS = 70
_HEADING = (
    "# `forge eval` runs this case. Edit `expect` as you like; `forge eval --accept` rewrites `baseline`.\n"
)


def data_of(value: Any) -> Any:
    """As JSON data, without the fields that have their default."""
    if attrs.has(type(value)):
        given = ((field, getattr(value, field.name)) for field in attrs.fields(type(value)))
        return {field.name: data_of(item) for field, item in given if item != _default(field)}
    if isinstance(value, dict):
        return {key: data_of(item) for key, item in value.items()}
    return [*map(data_of, value)] if isinstance(value, list | tuple) else value


def _default(field: "attrs.Attribute[Any]") -> Any:
    default: Any = field.default
    return default.factory() if hasattr(default, "factory") else default


def editor() -> YAML:
    """It keeps a file's comments and quotes."""
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 2**30, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dumped(document: Any) -> str:
    editor().dump(document, stream := StringIO())
    return stream.getvalue()


def yaml_text(data: Any) -> str:
    return dumped(styled(data, depth=0, flow=False))


def styled(data: Any, depth: int = 1, *, flow: bool = True) -> Any:
    """Text of several lines goes in a block, and what is small on one line."""
    if isinstance(data, str):
        lines = data.split("\n")
        if not all(line.isprintable() for line in lines):
            return DoubleQuotedScalarString(data)
        if len(lines) > 1:
            fits_a_block = not data[0].isspace() and not data.endswith("\n\n")
            return LiteralScalarString(data) if fits_a_block else DoubleQuotedScalarString(data)
        return data if re.match(r"[\w.]", data) else SingleQuotedScalarString(data)
    if not isinstance(data, dict | list):
        return data
    items = data.values() if isinstance(data, dict) else data
    inner = [styled(item, depth + 1, flow=flow) for item in items]
    node = (
        CommentedMap(zip(map(_key, data), inner, strict=True))
        if isinstance(data, dict)
        else CommentedSeq(inner)
    )
    is_flat = not any(isinstance(item, dict | list | LiteralScalarString) for item in inner)
    if flow and depth > 2 and is_flat and len(str(data)) <= _MAX_FLOW_CHARACTERS:
        node.fa.set_flow_style()
    return node


def _key(key: str) -> str:
    return key if re.match(r"\w", key) and key.isprintable() else DoubleQuotedScalarString(key)


def styled_baseline(baseline: dict[str, Any]) -> Any:
    """Threads with the same tools share them, by a YAML alias."""
    node = styled(baseline)
    for thread, setup in baseline.items():
        if tools := setup.get("tools"):
            first = next(name for name, other in baseline.items() if other.get("tools") == tools)
            node[thread]["tools"] = node[first]["tools"]
    return node


def write_case(case: Case, path: Path) -> None:
    """Long results and attachments, and those that are not text, go in a folder beside it."""
    files = _moved_out(case, path.stem + FILES_SUFFIX)
    data = {"version": VERSION} | data_of(case)
    document = styled(data, depth=0)
    document["baseline"] = styled_baseline(data.get("baseline", {}))
    for name, content in (files | {path.name: (_HEADING + dumped(document)).encode()}).items():
        (path.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (path.parent / name).write_bytes(content)


def _moved_out(case: Case, folder: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}

    def keep(name: str, content: bytes) -> str:
        path = f"{folder}/{len(files) + 1}-{re.sub(r'[^A-Za-z0-9._-]+', '_', name)[-60:]}"
        files[path] = content
        return path

    attachments: list[Attached] = [each for turn in case.turns for each in turn.attachments]
    for call in case.calls():
        attachments += call.attachments
        if len(call.result or "") > _MAX_INLINE_CHARACTERS:
            call.result_file, call.result = keep(f"{call.tool}.txt", call.result.encode()), None
    for each in attachments:
        if each.text is None or len(each.text) > _MAX_INLINE_CHARACTERS:
            each.file, each.text, each.base64 = keep(each.name, content_of(each)), None, None
    return files
