"""Finding case files, and reading them as people write them."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from attrs import evolve

from forge_core import Attachment, ConfigError, ForgeError, InputError
from forge_core.plugin import parse_as, parse_document, read_text, suggest
from forge_evals._attachments import recorded, restored
from forge_evals._case import VERSION, Attached, Call, Case
from forge_evals._writing import FILES_SUFFIX

DEFAULT_FOLDER = Path("evals")
SUFFIXES = (".yaml", ".yml")
MAX_MEBIBYTES = 4
_MAX_RESULT_MEBIBYTES = 64
_USERS_DATA = ("arguments", "agent", "json", "result", "reply", "baseline")
_TEXTS = ("contains", "lacks", "equals", "user", "text", "regex", "department", "project", "id")
_LISTS = (
    "contains",
    "lacks",
    "calls",
    "no_calls",
    "approvals",
    "match",
    "attachments",
    "ignore_prompts",
    "replies",
    "results",
    "asides",
    "questions",
    "turns",
)
_BARE = {
    "calls": "tool",
    "no_calls": "tool",
    "approvals": "tool",
    "attachments": "file",
    "replies": "text",
    "asides": "text",
}


def find_cases(paths: Iterable[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            hint = (
                suggest(path.name, ["record"])
                if path.name.startswith("rec")
                else "`forge eval record SESSION` makes a case."
            )
            raise InputError(f"There is no case file or folder {str(path)!r}. {hint}")
        if not (files := sorted(_cases_in(path)) if path.is_dir() else [path]):
            raise InputError(
                f"The folder {str(path)!r} has no .yaml files. `forge eval record SESSION` makes one."
            )
        found |= {file.resolve(): file for file in files}
    return [*found.values()]


def _cases_in(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") or part.endswith(FILES_SUFFIX) for part in parts)
        if path.suffix.lower() in SUFFIXES and path.is_file() and not is_hidden:
            yield path


def load_case(path: Path) -> Case:
    """Raises `ConfigError`."""
    data = parse_document(read_text(path, mebibytes=MAX_MEBIBYTES), str(path))
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise ConfigError(
            f"{path}: version: this Forge reads up to version {VERSION}, not {version}. Upgrade Forge."
        )
    if "turns" not in data and "model" in data:
        raise ConfigError(
            f"{path}: this is an agent's spec, not a case. Give it with -a, and keep cases apart."
        )
    try:
        case = parse_as(Case, _spelt_out(data))
        for turn in case.turns:
            turn.attachments = _attachments(turn.attachments, path.parent)
        for call in case.calls():
            _complete(call, path.parent)
    except (ValueError, ForgeError) as error:
        raise ConfigError("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from error
    return case


def _spelt_out(data: Any, key: str = "") -> Any:
    """The short forms: one item for a list, a bare name for a mapping, and null for a key left out."""
    if key in _USERS_DATA:
        return data
    if key in _LISTS and not isinstance(data, list):
        data = [data]
    if key in _TEXTS:
        return [*map(_as_text, data)] if isinstance(data, list) else _as_text(data)
    if key == "expect":
        _refuse_blanks(data, key)
    if isinstance(data, list):
        return [
            {_BARE[key]: item} if key in _BARE and isinstance(item, str) else _spelt_out(item)
            for item in data
        ]
    if isinstance(data, dict):
        return {name: _spelt_out(item, name) for name, item in data.items() if item is not None}
    return data


def _refuse_blanks(data: Any, path: str) -> None:
    """As a key left out, it would be a check that cannot fail."""
    for each in data if isinstance(data, list) else [data]:
        for name, item in each.items() if isinstance(each, dict) else ():
            if item is None:
                raise ValueError(
                    f"{path}.{name} has no value, so it checks nothing. "
                    "Give one, or remove it. `[]` is none, and text that begins with # needs quotes."
                )
            if name not in _USERS_DATA:
                _refuse_blanks(item, f"{path}.{name}")


def _as_text(value: Any) -> Any:
    """Only a whole number. YAML has already lost how any other was written, so the schema refuses it."""
    return str(value) if type(value) is int else value


def _complete(call: Call, folder: Path) -> None:
    call.attachments = _attachments(call.attachments, folder)
    if call.result_file:
        if call.result is not None:
            raise ValueError(f"a call of {call.tool} has both 'result' and 'result_file'. Keep one.")
        call.result = read_text(_beside(folder, call.result_file), mebibytes=_MAX_RESULT_MEBIBYTES)
    elif not isinstance(call.result, str | None):
        call.result, call.structured = json.dumps(call.result, ensure_ascii=False), True
    for name in call.match or ():
        if name not in call.arguments:
            raise ValueError(
                f"match: that call of {call.tool} has no argument {name!r}. {suggest(name, call.arguments)}"
            )


def _attachments(given: list[Attached], folder: Path) -> list[Attached]:
    loaded = []
    for each in given:
        if each.file:
            read = recorded(Attachment.from_path(_beside(folder, each.file)))
            each = evolve(read, name=each.name or read.name, media_type=each.media_type or read.media_type)
        loaded.append(each)
    restored(loaded)  # What cannot be attached is refused before anything runs.
    return loaded


def _beside(folder: Path, name: str) -> Path:
    """A case from someone else must not be able to send any file of this machine to a model."""
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"the file {name!r} is outside the case's folder. Copy it in.")
    return folder / name
