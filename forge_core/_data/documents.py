"""Reading the YAML, JSON and TOML files that people write."""

import json
from pathlib import Path
from typing import Any

from forge_core._data.json import TOO_DEEP, Json, plain
from forge_core._errors import ConfigError


def read_document(path: Path) -> Json:
    """Read a file that holds one mapping. Its suffix gives the format; YAML is the default."""
    return parse_document(read_text(path), str(path), suffix=path.suffix)


def parse_document(text: str, origin: str, *, suffix: str = ".yaml") -> Json:
    """`read_document` for text, such as a file's front matter. Errors begin with `origin`."""
    parse = {".json": _parse_json, ".toml": _parse_toml}.get(suffix.lower(), _parse_yaml)
    try:
        document = plain(parse(text))
    except RecursionError:
        raise ConfigError(f"{origin}: {TOO_DEEP}.") from None
    except ValueError as error:
        raise ConfigError(f"{origin}: {error}") from error
    if not isinstance(document, dict):
        found = "is empty" if document is None else "holds a single value or a list"
        raise ConfigError(f"{origin}: the file {found}. Write keys with values, such as 'model: default'.")
    return document


def read_text(path: Path, *, mebibytes: int = 1) -> str:
    """A UTF-8 file of at most that size, or `ConfigError`."""
    try:
        with path.open("rb") as file:
            content = file.read(mebibytes * 2**20 + 1)
        if len(content) > mebibytes * 2**20:
            raise ValueError(f"the file is larger than {mebibytes} MiB.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{path}: the file is not UTF-8 text. Save it with the UTF-8 encoding.") from error
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from error


def _parse_json(text: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> Json:
        mapping: Json = {}
        for key, value in pairs:
            if key in mapping:
                raise ValueError(f"the key {key!r} appears twice. Keep one.")
            mapping[key] = value
        return mapping

    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"this is not valid JSON, which has no comments or trailing commas: {error}"
        ) from error


def _parse_toml(text: str) -> Any:
    import tomllib

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"this is not valid TOML: {error}") from error


def _parse_yaml(text: str) -> Any:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError, YAMLError

    try:
        return YAML(typ="safe", pure=True).load(text)
    except MarkedYAMLError as error:
        # For a repeated key it quotes both values, and either may be a secret.
        mark, problem = error.problem_mark, str(error.problem).partition(" with value ")[0]
        raise ValueError(
            f"line {mark.line + 1}, column {mark.column + 1}: {problem}. "
            "Indent with spaces, give each key once, and quote values that hold ': ' or start with @ or *."
        ) from None
    except (YAMLError, TypeError, LookupError, OverflowError, AssertionError) as error:
        # All but the first escape from odd keys, tags, escapes and directives.
        raise ValueError(f"this is not valid YAML: {error}") from error
