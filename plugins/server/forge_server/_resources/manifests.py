"""What every kind of resource has: a manifest, from which its table in the resources is made."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

from attrs import asdict

from forge_core import ConfigError, InputError, Runtime
from forge_core.plugin import Section, parse_as
from forge_server._resources.redaction import REDACTED, hide_secret, hide_url_keys, is_stand_in, shown_url

Json = dict[str, Any]
Change = Callable[[str, str], str]
"""From a field's path and its value, to a new value."""

URL = "url"
"""The path that a `Change` is given for an address that may hold a key."""
MAX_CHARACTERS = 64_000
_NAME = re.compile(r"[a-z][a-z0-9._-]{0,62}[a-z0-9]")
_PLAIN_HEADERS = ("auth.headers.accept", "auth.headers.content-type", "auth.headers.user-agent")


class Manifest(ABC):
    """An attrs class, as the API carries it and the records keep it."""

    noun: ClassVar[str]
    section: ClassVar[Section[dict[str, Any]]]

    @property
    @abstractmethod
    def key(self) -> str:
        """Its name in the resources."""

    @classmethod
    @abstractmethod
    def from_file(cls, runtime: Runtime, name: str, table: Json) -> Self:
        """All that may be shown of a table in `forge.toml`."""

    @abstractmethod
    def table(self, runtime: Runtime) -> Json:
        """Built key by key, so that no request reaches any other. Refuses what Forge cannot honour."""

    @staticmethod
    def named_by(spec: Json) -> Iterable[str]:
        """Which of `offers` a saved spec needs."""
        return ()

    @staticmethod
    def replaces_known(runtime: Runtime, name: str) -> bool:
        """Whether deleting it would leave its name to a catalog's entry, which sends data elsewhere."""
        return False

    @property
    def offers(self) -> set[str]:
        """The names by which specs use it."""
        return {self.key}

    @property
    def address(self) -> str:
        """Where its secrets are sent."""
        return ""

    def filled(self) -> Self:
        """With the defaults spelt out."""
        return self

    def with_secrets(self, change: Change) -> Self:
        return self

    def secrets(self) -> dict[str, str]:
        found: dict[str, str] = {}
        self.with_secrets(found.setdefault)
        return found

    def redacted(self) -> Self:
        return self.with_secrets(lambda path, value: shown_url(value) if path == URL else REDACTED)

    def keeping(self, stored: "Manifest | None") -> Self:
        """With the stored secret in place of each stand-in, unless it would then go to another address."""
        known = stored.secrets() if stored else {}

        def kept_url(path: str, value: str) -> str:
            if path != URL or REDACTED not in value:
                return value
            if value != shown_url(known.get(URL, "")):
                raise InputError("The address has a redacted part, but is not the stored one. Give it whole.")
            return known[URL]

        def kept(path: str, value: str) -> str:
            if path == URL or not is_stand_in(value):
                return value
            if not stored or path not in known:
                raise InputError(f"{path}: no stored secret can be kept. Give the real value.")
            if stored.address != addressed.address:
                raise InputError(f"{path}: a stored secret is not sent to a new address. Give it again.")
            return known[path]

        addressed = self.with_secrets(kept_url)
        return addressed.with_secrets(kept)

    def require_name(self) -> None:
        if not _NAME.fullmatch(self.key):
            raise InputError(
                "name: use 2 to 64 lower-case letters, digits, '.', '_' and '-'. "
                "Begin with a letter, and end with a letter or a digit."
            )

    def checked_table(self, runtime: Runtime) -> Json:
        """Its secrets are hidden from here on. Raises `InputError` or `ConfigError`."""
        if len(json.dumps(self.as_data(), ensure_ascii=False)) > MAX_CHARACTERS:
            raise ConfigError(f"A manifest holds at most {MAX_CHARACTERS:,} characters. Shorten it.")
        table = self.table(runtime)
        for path, value in self.secrets().items():
            if not value.strip():
                raise InputError(f"{path}: this is empty. Give a value.")
            if path.lower() not in _PLAIN_HEADERS:
                (hide_url_keys if path == URL else hide_secret)(runtime, value)
        return table

    def as_data(self) -> Json:
        return asdict(self, filter=lambda _, value: value is not None)  # type: ignore[arg-type]


def require_fit(runtime: Runtime, settings: Any, table: Json, what: str) -> None:
    """Have a plugin's own class check a table. `settings` is None if no plugin gives it."""
    if settings is None:
        raise ConfigError(f"No installed plugin serves {what}.{runtime.plugins.failures_note()}")
    try:
        parse_as(settings, table)
    except ValueError as error:
        raise ConfigError(str(error)) from None


def table_type(runtime: Runtime, section: Section[Any]) -> Any:
    """The class of a section's tables, as the plugin that owns it declares it."""
    for known in runtime.plugins.collect("forge_spec_sections", Section):
        if (known.place, known.name) == (section.place, section.name):
            return known.type.__args__[1]
    return None


def mounted(mounts: Any) -> list[str]:
    """The names in a spec's list, where a bare name stands for `{name: ...}`."""
    return [mount if isinstance(mount, str) else mount.get("name", "") for mount in mounts or () if mount]
