"""Putting named tables into TOML text, and leaving the rest as its author wrote it."""

import tomllib
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Comment, InlineTable, Item, Table, Whitespace

from forge_core import ConfigError

_BOM = "\ufeff"


def with_tables(original: str, key: str, tables: Mapping[str, dict[str, Any]]) -> str:
    text = original.removeprefix(_BOM).replace("\r\n", "\n")
    expected = tomllib.loads(text)
    for name, settings in tables.items():
        expected.setdefault(key, {})[name] = settings
        try:
            text = _with_table(text, key, name, settings)
            intact = tomllib.loads(text) == expected
        except (TOMLKitError, tomllib.TOMLDecodeError):
            intact = False
        if not intact:
            raise ConfigError(
                f"{name!r} does not fit the file's layout, so nothing was written. "
                f"Give each entry a [{key}.NAME] table of its own, and try again."
            )
    bom = _BOM if original.startswith(_BOM) else ""
    return bom + (text.replace("\n", "\r\n") if "\r\n" in original else text)


def _with_table(text: str, key: str, name: str, settings: dict[str, Any]) -> str:
    document = tomlkit.parse(text)
    section = document.get(key, {})
    if isinstance(section, InlineTable) or isinstance(section.get(name), InlineTable):
        section[name] = _inline(settings)
        return document.as_string()
    table = tomlkit.table()
    table.update({setting: _inline(value) for setting, value in settings.items()})
    if name not in section:  # At the end, where it cannot come between a comment and its subject.
        gap = "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"
        return text + gap + tomlkit.dumps({key: {name: table}})
    for item in _trailing_comments(section[name]):
        table.append(None, item)
    length = len(table.value.body)
    section[name] = table
    del table.value.body[length:]  # tomlkit adds a blank line, which would part a comment from its table.
    return document.as_string()


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items()})
    return table


def _trailing_comments(table: object) -> list[Item]:
    """tomlkit counts the comments above a table as the end of the table before."""
    trailing: list[Item] = []
    for _, item in table.value.body if isinstance(table, Table) else ():
        trailing = [*trailing, item] if isinstance(item, Comment | Whitespace) else _trailing_comments(item)
    return trailing
