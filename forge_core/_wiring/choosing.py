"""From a runtime's `store` and `dispatch` arguments to the plugins that serve them."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path

from forge_core._data.text import suggest
from forge_core._errors import ConfigError
from forge_core._history.store import Store, StoreType
from forge_core._wiring.dispatch import DispatcherType
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.resources import Resources

_NO_URL = "give a URL, as in SCHEME:///agent.db"


def store_opener(
    store: str | Store, plugins: Plugins, resources: Resources
) -> Callable[[], AbstractAsyncContextManager[Store]]:
    if not isinstance(store, str | Path):
        return lambda: nullcontext(store)
    types = {kind.scheme: kind for kind in plugins.collect("forge_stores", StoreType)}
    scheme, colon, _ = str(store).partition("://")
    if not colon or scheme not in types:
        found = f"no plugin opens {scheme!r} URLs, so install one" if colon else _NO_URL
        raise ConfigError(f"store: {found}. {suggest(scheme, types)}{plugins.failures_note()}")
    resources.secrets.learn(str(store))
    return partial(types[scheme].open, str(store))


def dispatcher_named(name: str, plugins: Plugins) -> DispatcherType:
    offered: Iterable[DispatcherType] = plugins.collect("forge_dispatchers", DispatcherType)
    types = {kind.name: kind for kind in offered}
    if name not in types:
        hint = f"{suggest(name, types)}{plugins.failures_note()}"
        raise ConfigError(f"dispatch: no plugin offers {name!r}, so install one. {hint}")
    return types[name]
