"""A spec as the text that its author wrote: reading it, finding a key's line, and changing a few lines.

A YAML library that writes the whole document again respaces it, and moves or drops the comments that
follow a changed entry. So only its positions are used here.
"""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from textwrap import indent
from typing import Any

from forge_core import ConfigError
from forge_core.plugin import parse_document
from forge_web._playground.choices import Json

Patch = tuple[int, int, list[str]]
"""The lines from the first number up to the second, and what takes their place."""


class Document:
    """Raises `ConfigError` unless the text is a mapping within the core's bounds. Use it in a thread."""

    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
        self._lines = self.text.split("\n")
        self.spec: Json = parse_document(self.text, "spec") if self.text.strip() else {}

    def line_of(self, field: str) -> int | None:
        """From 1, for a field such as `skills[0].fqn`; or the line of as much of it as there is."""
        node, line = self._root, None
        for key, index in re.findall(r"([^.\[\]]+)|\[(\d{1,9})\]", field):
            if not (found := _entries(node).get(key or int(index))):
                break
            line, node = found[0].start_mark.line + 1, found[1]
        return line

    def rewritten(self, spec: Json, dump: Callable[[Any], str]) -> "Document":
        """With that meaning. Where aliases or braces make patching fail, the text is written anew."""
        if spec == self.spec:
            return self
        if _is_block(self._root):
            with suppress(ConfigError, RecursionError):  # A mapping can be merged into itself.
                lines = self._lines[:]
                for start, end, new in reversed([*self._patches(self._root, self.spec, spec, dump)]):
                    lines[start:end] = new
                if (patched := Document("\n".join(lines))).spec == spec:
                    return patched
        return Document(dump(spec))

    @cached_property
    def _root(self) -> Any:
        from ruamel.yaml import YAML

        return YAML(typ="safe", pure=True).compose(self.text)

    def _patches(self, node: Any, old: Any, new: Any, dump: Callable[[Any], str]) -> Iterator[Patch]:
        """For a block of keys or items, from top to bottom."""
        if isinstance(new, list):
            yield from self._item_patches(node, old, new, dump)
            return
        for name, (key, value) in _entries(node).items():
            if name not in old or (name in new and old[name] == new[name]):
                continue
            start, end = key.start_mark.line, self._end(value, key)
            if name not in new:
                yield start, end, []
            elif _is_block(value) and new[name] and type(new[name]) is type(old[name]):
                yield from self._patches(value, old[name], new[name], dump)
            else:
                first, *rest = _indented(dump({name: new[name]}), column := key.start_mark.column)
                yield start, end, [self._lines[start][:column] + first[column:] + self._comment(value), *rest]
        if added := {name: value for name, value in new.items() if name not in old}:
            yield self._end(node), self._end(node), _indented(dump(added), node.value[0][0].start_mark.column)

    def _item_patches(self, node: Any, old: Any, new: Any, dump: Callable[[Any], str]) -> Iterator[Patch]:
        items, column = node.value, node.start_mark.column
        matcher = SequenceMatcher(None, [*map(json.dumps, old)], [*map(json.dumps, new)])
        for change, first, last, start, end in matcher.get_opcodes():
            if change == "equal":
                continue
            if last - first == end - start == 1 and _is_block(items[first]) and isinstance(new[start], dict):
                yield from self._patches(items[first], old[first], new[start], dump)
                continue
            below_a_key = dump({"items": new[start:end]}).partition("\n")[2]
            lines = _indented(re.sub(r"(?m)^  ", "", below_a_key), column) if end > start else []
            if last > first:
                if lines:
                    lines[0] += self._comment(items[first])
                yield items[first].start_mark.line, self._end(items[last - 1]), lines
            else:
                at = self._end(items[first - 1]) if first else node.start_mark.line
                yield at, at, lines

    def _end(self, node: Any, key: Any = None) -> int:
        """Just past a value's last line, and so before the comments and blank lines that follow it."""
        if _is_block(node):
            last_key, last = [*_entries(node).values()][-1]
            return self._end(last, last_key)
        if node.start_mark.index == node.end_mark.index:  # Nothing was written, and its place is unsure.
            return int((key or node).start_mark.line) + 1
        return self.text[: node.end_mark.index].rstrip().count("\n") + 1

    def _comment(self, node: Any) -> str:
        """What follows a value on its only line."""
        if node.start_mark.line != node.end_mark.line:
            return ""
        rest = self._lines[node.end_mark.line][node.end_mark.column :]
        return rest if re.match(r"\s+#", rest) else ""


def _entries(node: Any) -> dict[Any, tuple[Any, Any]]:
    """By key or by index: the node where an entry begins, and that of its value."""
    match node and node.id:
        case "mapping":
            return {str(key.value): (key, value) for key, value in node.value}
        case "sequence":
            return {at: (item, item) for at, item in enumerate(node.value)}
    return {}


def _is_block(node: Any) -> bool:
    return node is not None and str(node.tag).endswith((":map", ":seq")) and not node.flow_style


def _indented(text: str, columns: int) -> list[str]:
    return indent(text, " " * columns, lambda line: line != "\n").split("\n")[:-1]
