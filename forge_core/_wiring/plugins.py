"""Finding, checking and calling one runtime's plugins."""

import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.metadata import EntryPoint, entry_points
from types import FunctionType, MethodType
from typing import Any

import pluggy
from attrs import frozen

from forge_core._data.text import suggest
from forge_core._errors import ConfigError, ForgeError, describe
from forge_core._values.spec import Section
from forge_core._wiring import hookspecs


@frozen(kw_only=True)
class PluginInfo:
    name: str
    version: str = ""
    hooks: tuple[str, ...] = ()
    error: str = ""
    """Why it could not be loaded."""


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> pluggy.HookimplOpts | None:
        """pluggy's careful look at each name is slow, and most of a module's names are not functions."""
        if inspect.ismodule(plugin) and not isinstance(vars(plugin).get(name), FunctionType | MethodType):
            return None
        return super().parse_hookimpl_opts(plugin, name)


class Plugins:
    """Handed plugins come first, in their order; then installed ones, by name.

    `tryfirst` and `trylast` move a hook out of that order. A faulty handed plugin raises,
    while a faulty installed one is only listed.
    """

    def __init__(self, handed: Iterable[object] | Mapping[str, object], discover: bool) -> None:
        self._manager = _Manager("forge")
        self._manager.add_hookspecs(hookspecs)
        self._entries: dict[str, EntryPoint] = {}
        self.failures: dict[str, str] = {}
        """By name, why each installed plugin that is missing could not be loaded."""
        found: dict[str, object] = {}
        for name, plugin in handed.items() if isinstance(handed, Mapping) else map(_named, handed):
            if found.setdefault(name, plugin) is not plugin:
                raise ConfigError(f"Two plugins are named {name!r}. Hand them over in a dict, by name.")
        self._handed = set(found)
        if discover:
            found |= self._load_installed(found)
        for name, plugin in reversed(found.items()):  # pluggy calls the last registered first.
            self._attempt(name, self._register, name, plugin)
        for name in self.names:
            self._attempt(name, self._add_hookspecs, name)
        for name in self.names:
            self._attempt(name, self._check_hooks, name)

    @property
    def names(self) -> list[str]:
        return [name for name, _ in reversed(self._manager.list_name_plugin())]

    def describe(self) -> list[PluginInfo]:
        """Every plugin, with those that failed to load."""
        return [
            PluginInfo(
                name=name,
                version=self._version(name),
                hooks=self._hooks_of(name),
                error=self.failures.get(name, ""),
            )
            for name in (*self.names, *self.failures)
        ]

    def collect(self, hook: str, kind: Any = object, /, **arguments: Any) -> Iterator[Any]:
        """Everything that the plugins give for a hook, in order. Each must be an instance of `kind`."""
        for implementation in self._implementations(hook):
            yield from _call(hook, implementation, kind, arguments)

    def implementers(self, hook: str) -> Iterable[str]:
        """The names of the plugins that have a hook, in order."""
        return dict.fromkeys(implementation.plugin_name for implementation in self._implementations(hook))

    def collect_from(self, name: str, hook: str, kind: Any = object, /, **arguments: Any) -> Iterator[Any]:
        """`collect`, from one plugin."""
        for implementation in self._implementations(hook):
            if implementation.plugin_name == name:
                yield from _call(hook, implementation, kind, arguments)

    def _by_plugin(self, hook: str, kind: Any, arguments: Mapping[str, Any]) -> list[tuple[str, Any]]:
        return [
            (implementation.plugin_name, item)
            for implementation in self._implementations(hook)
            for item in _call(hook, implementation, kind, arguments)
        ]

    def _sections(self, place: str, reserved: Collection[str]) -> dict[str, Any]:
        """The type of each key that plugins add in one place."""
        types: dict[str, Any] = {}
        for section in self.collect("forge_spec_sections", Section):
            if section.place == place and (
                section.name in reserved or types.setdefault(section.name, section.type) != section.type
            ):
                raise ConfigError(f"Two plugins define the {place} key {section.name!r}. Remove one.")
        return types

    def failures_note(self) -> str:
        """Lines to end an error with, when a plugin that failed may be its cause."""
        return "".join(f"\nThe plugin {name!r} failed to load: {why}" for name, why in self.failures.items())

    def _implementations(self, hook: str) -> Iterable[pluggy.HookImpl]:
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        return reversed(caller.get_hookimpls())

    def _version(self, name: str) -> str:
        entry = self._entries.get(name)
        return entry.dist.version if entry and entry.dist else ""

    def _hooks_of(self, name: str) -> tuple[str, ...]:
        callers = self._manager.get_hookcallers(self._manager.get_plugin(name)) or ()
        return tuple(sorted({caller.name for caller in callers}))

    def _load_installed(self, handed: Mapping[str, object]) -> dict[str, object]:
        loaded: dict[str, object] = {}
        for entry in sorted(entry_points(group="forge"), key=lambda entry: entry.name):
            if entry.name not in handed:
                self._entries[entry.name] = entry
                plugin = self._attempt(entry.name, entry.load)
                if plugin is not None and not any(plugin is other for other in handed.values()):
                    loaded[entry.name] = plugin
        return loaded

    def _attempt(self, name: str, action: Any, *arguments: Any) -> Any:
        try:
            return action(*arguments)
        except (Exception, SystemExit) as error:
            if name in self._handed:
                raise ConfigError(f"The plugin {name!r} cannot be used: {describe(error)}") from error
            self.failures[name] = describe(error)
            if self._manager.has_plugin(name):
                self._manager.unregister(name=name)
            return None

    def _register(self, name: str, plugin: object) -> None:
        if inspect.isclass(plugin):
            plugin = plugin()
        self._manager.register(plugin, name)
        if name in self._handed and not self._hooks_of(name):
            raise ConfigError("it has no hooks. Give a module or object whose hooks are marked @hookimpl.")
        for attribute in dir(plugin):
            looks_like_hook = attribute.startswith("forge_") and inspect.isroutine(getattr(plugin, attribute))
            if looks_like_hook and self._manager.parse_hookimpl_opts(plugin, attribute) is None:
                raise ConfigError(f"{attribute} would never be called. Mark it with @hookimpl.")

    def _add_hookspecs(self, name: str) -> None:
        for namespace in self.collect_from(name, "forge_hookspecs"):
            self._manager.add_hookspecs(namespace)

    def _check_hooks(self, name: str) -> None:
        known = [hook for hook, caller in vars(self._manager.hook).items() if caller.has_spec()]
        for hook in self._hooks_of(name):
            for implementation in self._implementations(hook):
                if implementation.plugin_name == name:
                    _check_hook(hook, implementation, known)


def _call(hook: str, implementation: pluggy.HookImpl, kind: Any, arguments: Mapping[str, Any]) -> list[Any]:
    name = implementation.plugin_name
    try:
        given = implementation.function(*map(arguments.__getitem__, implementation.argnames))
        items = [*given] if isinstance(given, Iterable) else [] if given is None else [given]
    except ForgeError:
        raise
    except Exception as error:
        raise ConfigError(f"The plugin {name!r} failed in {hook}: {describe(error)}") from error
    for item in items:
        if not isinstance(item, kind):
            raise ConfigError(f"The plugin {name!r} gave {item!r}, which {hook} cannot use.")
    return items


def _check_hook(hook: str, implementation: pluggy.HookImpl, known: Collection[str]) -> None:
    function = implementation.function
    if hook not in known and not implementation.optionalhook:
        raise ConfigError(f"{hook} is not a hook. {suggest(hook, known)}")
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise ConfigError(f"{hook} is async. Make it a plain function that returns async objects.")
    if implementation.wrapper or implementation.hookwrapper:
        raise ConfigError(f"{hook} is a wrapper, which could hide another plugin's policy. Return a list.")
    if implementation.kwargnames:
        raise ConfigError(f"{hook} would never be given {implementation.kwargnames[0]}. Remove its default.")


def _named(plugin: object) -> tuple[str, object]:
    """A plugin's `name`; else its class's name in lower case, or its module's without `forge_`."""
    if isinstance(name := getattr(plugin, "name", None), str):
        return name, plugin
    if inspect.ismodule(plugin):
        return plugin.__name__.removesuffix(".plugin").rpartition(".")[2].removeprefix("forge_"), plugin
    return getattr(plugin, "__name__", type(plugin).__name__).lower(), plugin
