"""Which configured values are secrets, and keeping them out of text."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from forge_core._data.text import repair
from forge_core._data.variables import expand, variables_in

_SECRET_NAME = re.compile(
    r"(?i)(key|token|secret|password|passwd|passphrase|authorization|credentials?|cookie|[-_]auth|(\b|_)pat)$"
)
_OTHER_KEY = re.compile(r"(?i)(primary|foreign|partition|public|sort|cache).?key$")
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/@\s]+)@")
_ASSIGNMENT = re.compile(r"(?<![\w-])([\w-]+)=([^&\s]+)")  # A flag, or a URL's query.
_MIN_LENGTH = 8
_MIN_WORD_LENGTH = 20
# Only our own code puts text under these keys, and a session could not go on without it.
_IDENTIFIERS = ("name", "model")


class Secrets:
    """The secrets that a runtime knows of. `Runtime.hide` adds one."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = set(names)
        self._values: list[str] = []
        self._as_json: list[str] = []

    def _add(self, *values: str) -> None:
        if new := set(filter(None, values)).difference(self._values):
            self._values = sorted([*self._values, *new], key=len, reverse=True)
            self._as_json = [json.dumps(value, ensure_ascii=False)[1:-1] for value in self._values]

    def learn(self, settings: Any) -> None:
        """Add the values that a key, a variable or a flag names as secret.

        Placeholders, such as a word or a resource's own name, are left out: redacting them damages text.
        """
        self._add(
            *(
                text
                for text in _candidates(settings, "")
                if len(text) >= (_MIN_WORD_LENGTH if text.isalpha() else _MIN_LENGTH)
                and text not in self._names
            )
        )

    def are_in(self, json_text: str) -> bool:
        """Whether JSON text, as `json.dumps` writes it with `ensure_ascii=False`, holds a secret."""
        return any(value in json_text for value in self._as_json)

    def clean(self, text: str) -> str:
        """Repaired, and with no secret."""
        text = repair(text)
        for value in self._values:
            text = text.replace(value, "[redacted]")
        return text

    def clean_data(self, data: Any) -> Any:
        """`clean` for JSON data, whose keys and identifiers are only repaired."""
        return self._cleaned(data, "")

    def _cleaned(self, data: Any, key: str) -> Any:
        match data:
            case str():
                return repair(data) if key in _IDENTIFIERS else self.clean(data)
            case dict():
                return {repair(str(name)): self._cleaned(item, name) for name, item in data.items()}
            case list() | tuple():
                return [self._cleaned(item, "") for item in data]
        return data


def _is_secret(name: str) -> bool:
    return bool(_SECRET_NAME.search(name)) and not _OTHER_KEY.search(name)


def _candidates(value: Any, key: str) -> Iterator[str]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _candidates(item, name)
    elif isinstance(value, list):  # In a command line, a flag names the value after it.
        for flag, item in zip(["", *value], value, strict=False):
            yield from _candidates(item, flag if str(flag).startswith("-") else key)
    elif isinstance(value, str):
        for name, content in variables_in(value).items():
            yield from _with_parts(content) if _is_secret(name) else ()
        text = expand(value, unset="")
        yield from _URL_PASSWORD.findall(text)
        for name, content in _ASSIGNMENT.findall(text):
            yield from [content] if _is_secret(name) else ()
        yield from _with_parts(text) if _is_secret(key) else ()


def _with_parts(text: str) -> Iterator[str]:
    """Also the token of "Bearer TOKEN", each line of a private key and each value of a cookie."""
    yield text
    yield from text.split()[-1:]
    yield from text.splitlines()
    yield from re.findall(r"=([^=;\s]+)", text)
