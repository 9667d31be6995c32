"""Keeping credentials out of cases and reports."""

import re
from collections.abc import Callable, Iterator
from typing import Any

REDACTED = "[redacted]"
_NAME = (
    r"(?:password|passwd|passphrase|secret|token|authorization|cookie|"
    r"(?:api|access|private|secret|signing)[ _-]?key)"
)
_PASSWORD = r"(?:password|passwd|passphrase|secret)"
_SECRET_KEY = re.compile(rf"(?i){_NAME}$")
_VALUE = r"""[^\s"'`,;&<>(){}\[\]\\]"""
_START = r"(?:(?<![\w-])|(?<=\\[nrt]))"  # Of a word, which in JSON may follow an escaped line break.
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|\Z))",
        _START + r"((?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza)[\w-]{16,})",
        _START + r"((?:hf|npm)_[A-Za-z0-9]{30,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b)",
        _START + r"(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)",
        r"://[^/:@\s]*:([^/@\s]+)@",
        _START + r"(?:[Bb]earer|Basic) +(?=[a-zA-Z]*[\d=_])([\w.~+/=-]{12,})",
        rf"""(?i){_NAME}\\?["']? *[:=] *\\?["']({_VALUE}{{4,}})\\?["']""",
        # Between quotes, a password may have any sign, and spaces.
        rf"""(?i){_PASSWORD}"? *[:=] *"((?:[^"\\\n]|\\.)+)\"""",
        rf"""(?i){_PASSWORD}'? *[:=] *'([^'\n]+)'""",
        # Without quotes, it takes a letter and a digit to tell a credential from prose or a count.
        rf"(?i){_NAME}(?: *[:=] *| is )(?={_VALUE}*\d)(?={_VALUE}*[a-z])({_VALUE}{{6,}}(?<![.:?]))",
    )
]
_OWN_KEYS = ("base64",)
_MIN_SPREAD = 8


def masked(data: Any, clean: Callable[[str], str]) -> Any:
    """JSON data without what `clean` knows to be secret, or what plainly looks like a credential.

    One that is recognized in any place is masked in all of them, unless it could be an ordinary word.
    """
    found = {value for key, text in _texts(data, "") for value in _credentials(key, text)}
    spread = sorted(
        (value for value in found if len(value) >= _MIN_SPREAD and not value.isalpha()), key=len, reverse=True
    )

    def mask(key: str, text: str) -> str:
        if _is_credential(key, text):
            return REDACTED
        text = clean(text)
        for value in spread:
            text = text.replace(value, REDACTED)
        for pattern in _PATTERNS:
            text = pattern.sub(_without_group, text)
        return text

    return _changed(data, "", mask)


def _is_credential(key: str, text: str) -> bool:
    """A short `token` or `cookie` is more likely a coin or a biscuit."""
    least = _MIN_SPREAD if key.lower() in ("token", "cookie") else 1
    return len(text) >= least and bool(_SECRET_KEY.search(key))


def _credentials(key: str, text: str) -> Iterator[str]:
    yield from [text] if _is_credential(key, text) else ()
    for pattern in _PATTERNS:
        yield from pattern.findall(text)


def _without_group(match: re.Match[str]) -> str:
    return (
        f"{match.string[match.start() : match.start(1)]}{REDACTED}{match.string[match.end(1) : match.end()]}"
    )


def _texts(data: Any, key: str) -> Iterator[tuple[str, str]]:
    match data:
        case str() if key not in _OWN_KEYS:
            yield key, data
        case dict():
            for name, item in data.items():
                yield from _texts(item, name)
        case list():
            for item in data:
                yield from _texts(item, "")


def _changed(data: Any, key: str, change: Callable[[str, str], str]) -> Any:
    match data:
        case str() if key not in _OWN_KEYS:
            return change(key, data)
        case dict():
            return {change("", name): _changed(item, name, change) for name, item in data.items()}
        case list():
            return [_changed(item, "", change) for item in data]
    return data
