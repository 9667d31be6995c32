"""The YAML at the top of a SKILL.md. Much that is published is not quite YAML, and other programs load it."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

MAX_CHARACTERS = 16_000
MAX_BRACKETS = 100
_OPENING = re.compile(r"\s*---+[^\S\n]*\n")
_CLOSING = re.compile(r"^---+[^\S\n]*$", re.MULTILINE)
_ENTRY = re.compile(r"^(?P<key>[\w-]+) *:[ \t]*(?P<value>[^\s|>].*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_CLOSERS = {'"': '"', "'": "'", "[": "]", "{": "}"}
_WANTED = ("name", "description")

Warn = Callable[[int, str], None]


class Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


def read_front_matter(text: str, warn: Warn) -> tuple[dict[str, str], str]:
    """The name and description, each on one line, and the text that follows."""
    text = re.sub(r"\r\n?", "\n", text)
    if not (opening := _OPENING.match(text)):
        raise Malformed(1, "there is no front matter. Begin with ---, 'name:', 'description:' and ---.")
    first = opening[0].count("\n")
    if not (closing := _CLOSING.search(text, opening.end())):
        raise Malformed(first, "the front matter never ends. Put a line of --- after it.")
    yaml = "\n" * first + text[opening.end() : closing.start()]  # So that its lines are the file's.
    yaml = yaml.replace("\N{NO-BREAK SPACE}", " ")  # As pasted from a web page.
    if len(yaml) > MAX_CHARACTERS:
        raise Malformed(first, f"the front matter has over {MAX_CHARACTERS:,} characters. Shorten it.")
    if yaml.count("[") + yaml.count("{") > MAX_BRACKETS:  # The parser's time grows with their square.
        raise Malformed(first, f"the front matter has over {MAX_BRACKETS} brackets. Simplify it.")
    try:
        mapping = _compose(yaml)
    except Malformed:
        yaml = _ENTRY.sub(partial(_quoted_if_invalid, warn), yaml)
        mapping = _compose(yaml)
    if not (fields := _fields(mapping, yaml, warn)).get("description"):
        raise Malformed(first, "the front matter has no 'description'. Say when to use the skill.")
    return fields, text[closing.end() :].strip()


def _compose(yaml: str) -> MappingNode:
    """Nodes, and not values: they know their lines, and no tag or alias is ever expanded."""
    start = _line_at(yaml, len(yaml) - len(yaml.lstrip()))
    try:
        node = YAML(typ="safe", pure=True).compose(yaml)
    except MarkedYAMLError as error:
        ran_on = error.problem_mark.index >= len(yaml) or "expected" in error.problem
        mark = (ran_on and "block" not in str(error.context) and error.context_mark) or error.problem_mark
        advice = "Indent with spaces, and close each quote and bracket."
        raise Malformed(mark.line + 1, f"this is not valid YAML: {error.problem}. {advice}") from error
    except YAMLError as error:
        line = _line_at(yaml, getattr(error, "position", 0))
        raise Malformed(line, "there is a control character. Remove it.") from error
    except AssertionError:  # How the parser refuses a version that it does not know.
        raise Malformed(start, "this version of YAML is not known. Remove the %YAML line.") from None
    except (RecursionError, ValueError, OverflowError):
        raise Malformed(
            start, "the front matter nests too deeply, or has a bad escape. Simplify it."
        ) from None
    if not isinstance(node, MappingNode):
        raise Malformed(start, "the front matter has no keys. Write 'name: ...' and 'description: ...'.")
    return node


def _quoted_if_invalid(warn: Warn, entry: re.Match[str]) -> str:
    key, value = entry["key"], entry["value"]
    with suppress(Malformed):
        _compose(entry[0])
        return entry[0]
    if _CLOSERS.get(value[0], "") not in value[1:]:
        return entry[0]
    warn(_line_at(entry.string, entry.start()), f"{key!r} is not valid YAML, and was read as text. Quote it.")
    return f"{key}: {json.dumps(value, ensure_ascii=False)}" + "\n" * value.count("\n")


def _fields(mapping: MappingNode, yaml: str, warn: Warn) -> dict[str, str]:
    fields: dict[str, str] = {}
    for key, value in mapping.value:
        if not isinstance(key, ScalarNode) or (name := key.value.lower()) not in _WANTED:
            continue
        line = key.start_mark.line + 1
        if name in fields:
            raise Malformed(line, f"{name!r} appears twice. Keep one.")
        if not isinstance(value, ScalarNode):
            raise Malformed(line, f"{name!r} must be text. Put it in quotes.")
        if not value.style and re.match(r"[ \t]+#\S", yaml[value.end_mark.index :]):
            warn(line, f"YAML ends {name!r} at the #. Quote it to keep the rest.")
        fields[name] = "" if str(value.tag).endswith(":null") else " ".join(value.value.split())
    return fields


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
