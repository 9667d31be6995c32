"""The resources: what an operator configures once, with its credentials."""

import os
import sys
from collections.abc import Iterable, Mapping
from copy import copy
from pathlib import Path
from types import GenericAlias
from typing import Any, Self, TypeVar

from attrs import frozen

from forge_core._data.documents import read_document
from forge_core._data.home import user_path
from forge_core._data.json import Json, plain
from forge_core._data.secrets import Secrets
from forge_core._data.shape import Shape, mapping_type, refuse, shape_of
from forge_core._data.text import closest
from forge_core._data.validation import Invalid
from forge_core._data.variables import UnsetVariable, expand, literal
from forge_core._errors import ConfigError
from forge_core._values.rules import Rule
from forge_core._values.spec import Purposes, Section
from forge_core._wiring.plugins import Plugins

T = TypeVar("T")
Source = str | os.PathLike[str] | Mapping[str, Any]
"""A file, or the data that it would hold."""


@frozen
class Mandatory:
    """What no spec can loosen."""

    policies: tuple[str, ...] = ()
    """Plugins whose policies judge every call. Start-up fails if one is missing."""
    approval_rules: tuple[Rule, ...] = ()
    """Rules for every agent. They can only tighten."""


DEFAULT = Section("resources", "default_model", str, "What `model: default` means.")
PROVIDERS = Section("resources", "providers", dict[str, Json], "Model providers, by name.")
PURPOSE_MODELS = Section("resources", "models", Purposes, "The model for each purpose.")
CATALOGS = Section(
    "resources",
    "catalogs",
    dict[str, list[str]],
    "For each kind of resource, its catalog files and `built-in`.",
)
MANDATORY = Section("resources", "mandatory", Mandatory, "Rules and policies that no spec can loosen.")
CORE_SECTIONS: list[Section[Any]] = [DEFAULT, PROVIDERS, PURPOSE_MODELS, CATALOGS, MANDATORY]
BUILT_IN = "built-in"


def find_resources() -> Path | None:
    """The file that `FORGE_CONFIG` names, else `forge.toml` in the working directory, if there is one."""
    if named := os.environ.get("FORGE_CONFIG"):
        return Path(named)
    return Path("forge.toml") if Path("forge.toml").exists() else None


class Resources:
    """Checked on loading. Variables are read on use, so an unset key stops only what needs it."""

    origin: str
    """What errors call them: usually their file."""
    directory: Path
    """What their relative paths start from."""
    secrets: Secrets

    def __init__(self, source: Source | None, plugins: Plugins) -> None:
        if source is None or isinstance(source, Mapping):
            self.origin, self.directory = "resources" if source else "forge.toml", Path.cwd()
            try:
                data = plain(source or {})
            except ValueError as error:
                raise ConfigError(f"{self.origin}: {error}.") from error
        else:
            path = user_path(source)
            self.origin, self.directory, data = str(path), path.absolute().parent, read_document(path)
        keys: dict[str, Any] = {section.name: section.type for section in CORE_SECTIONS}
        keys |= plugins._sections("resources", reserved=keys)
        if plugins.failures:  # A key that is like no known one may belong to a plugin that failed.
            data = {key: value for key, value in data.items() if closest(key, keys, cutoff=0.75)}
        tables = [table for table in data.values() if isinstance(table, dict)]
        self.secrets = Secrets(name for table in tables for name in table)
        self.secrets.learn(data)
        self._shape = shape_of(mapping_type(keys, total=False))
        self._own: Json = self._check(self._shape, data)
        self._data = self._own
        self._withheld: dict[str, dict[str, str]] = {}

    def with_live(self, sections: Mapping[str, Mapping[str, Json | str]]) -> Self:
        """A copy with these further tables, taken literally. Of two with one name, the file's counts."""
        given = {section: tables for section, each in sections.items() if (tables := _only(Mapping, each))}
        live = literal(plain(given, limit=sys.maxsize))
        self.secrets.learn(live)
        changed = copy(self)
        changed._data = dict(self._own)
        changed._withheld = {section: _only(str, each) for section, each in sections.items()}
        for section, tables in self._check(self._shape, live).items():
            own = self._own.get(section, {})
            changed._data[section] = own | {name: table for name, table in tables.items() if name not in own}
        return changed

    def is_live(self, section: Section[Any], name: str) -> bool:
        """Whether a table was given at run time. Such a table must inherit nothing from the environment."""
        return name in self._data.get(section.name, ()) and name not in self._own.get(section.name, ())

    def withheld(self, section: Section[Any]) -> dict[str, str]:
        """By name, why a live table is missing. No catalog's entry or default may take its place."""
        reasons = self._withheld.get(section.name, {})
        return {name: why for name, why in reasons.items() if name not in self._own.get(section.name, ())}

    def get(self, section: Section[T]) -> T | None:
        """A whole section, if the resources have it."""
        if section.name not in self._data:
            return None
        return self.parse(section.type, self._data[section.name], section.name)

    def names(self, section: Section[dict[str, T]]) -> list[str]:
        """The names in a section of named tables, such as `[mcp_servers.NAME]`."""
        return list(self.written(section))

    def entry(self, section: Section[dict[str, T]], name: str) -> T:
        """One of a section's named tables."""
        return self.parse(section.type, {name: self.written(section)[name]}, section.name)[name]

    def written(self, section: Section[dict[str, T]]) -> Json:
        """A section of named tables, with its variables unread."""
        return dict(self._data.get(section.name, {}))

    def catalog(self, name: str, entry_type: type[T], built_in: Iterable[T | Path]) -> list[T]:
        """The entries of a catalog, from the files that `[catalogs]` lists for it, with variables unread."""
        shape = shape_of(mapping_type({name: GenericAlias(list, entry_type)}))
        entries: list[T] = []
        for source in (self.get(CATALOGS) or {}).get(name, [BUILT_IN]):
            for item in built_in if source == BUILT_IN else [self.directory / user_path(source)]:
                if not isinstance(item, Path):
                    entries.append(item)
                    continue
                try:  # One file may hold several catalogs.
                    entries += shape.parse(shape.tidy({name: read_document(item).get(name)}))[name]
                except Invalid as error:
                    raise refuse(str(item), error) from None
        return entries

    def _check(self, shape: Shape[Any], data: Any, *path: str) -> Any:
        try:
            tidied = shape.tidy(data)
            shape.validator.check(tidied)
        except Invalid as error:
            raise self._refuse(error, path) from None
        return tidied

    def parse(self, annotation: type[T], data: Any, *path: str) -> T:
        """Written data as a type, with its variables read. A `ConfigError` calls it by `path`."""
        shape: Shape[T] = shape_of(annotation)
        self.secrets.learn(data)  # A variable may have been set since loading.
        try:
            return shape.parse(shape.tidy(expand(data)))
        except UnsetVariable as error:
            raise ConfigError(f"{self.origin}: {'.'.join(path)}: {error}") from None
        except Invalid as error:
            raise self._refuse(error, path) from None

    def _refuse(self, error: Invalid, path: tuple[str, ...]) -> ConfigError:
        return ConfigError(self.secrets.clean(str(refuse(self.origin, error, *path))))


def _only(kind: type, values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if isinstance(value, kind)}
