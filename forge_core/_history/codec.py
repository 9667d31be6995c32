"""Events as stored entries, and as JSON for readers."""

import json
from collections.abc import Iterable

import cattrs
from cattrs.preconf.json import make_converter

from forge_core import events
from forge_core._data.json import Json
from forge_core._data.secrets import Secrets
from forge_core._data.text import repair
from forge_core._errors import ConfigError, StoreError
from forge_core._history.store import LogEntry
from forge_core.events import Event, OpaqueEvent, Warned

_CORE_TYPES: dict[str, type[Event]] = {
    member.type: member for member in vars(events).values() if isinstance(getattr(member, "type", None), str)
}
_ENVELOPE = ("turn", "thread", "at")
stored = make_converter(omit_if_default=True, detailed_validation=False)
_shown = make_converter()
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode


def event_json(event: Event) -> Json:
    """An event as JSON data, with its `type` and every field."""
    name, version, data = _take_apart(event, _shown)
    return {"type": name, "version": version} | data


def _take_apart(event: Event, converter: cattrs.Converter) -> tuple[str, int, Json]:
    data = converter.unstructure(event)
    if isinstance(event, OpaqueEvent):
        return data.pop("stored_type"), data.pop("stored_version"), data.pop("data") | data
    return event.type, event.version, data


class Codec:
    def __init__(self, plugin_types: Iterable[type[Event]], secrets: Secrets) -> None:
        self._types = dict(_CORE_TYPES)
        for cls in plugin_types:
            if not issubclass(cls, Event) or "type" not in vars(cls):
                raise ConfigError(f"{cls.__name__} must subclass Event and set `type` to its name.")
            if self._types.setdefault(cls.type, cls) is not cls:
                raise ConfigError(f"Two events are named {cls.type!r}. Rename {cls.__name__}.")
        self._secrets = secrets

    def may_emit(self, event: Event) -> bool:
        """Plugins emit their own events and warnings, and so can never forge an approval."""
        name = getattr(event, "type", "")
        return self._types.get(name) is type(event) and (name not in _CORE_TYPES or name == Warned.type)

    def encode(self, event: Event) -> tuple[LogEntry, Event]:
        """The entry, and the event as it will load. Here all text is repaired and loses its secrets."""
        name, version, data = _take_apart(event, stored)
        data.pop("seq", None)
        text = _dumps(data)
        if "\\u0000" in text or repair(text) != text or self._secrets.are_in(text):
            text = _dumps(self._secrets.clean_data(data))
        elif name in _CORE_TYPES:
            return LogEntry(event.seq, name, version, text), event
        entry = LogEntry(event.seq, name, version, text)
        return entry, self.decode(entry)  # For a plugin's event, this also proves that it will load.

    def decode(self, entry: LogEntry) -> Event:
        cls = self._types.get(entry.type)
        if cls and entry.version > cls.version:
            raise StoreError(f"Event {entry.seq} ({entry.type}) is from a newer release. Upgrade to open it.")
        data = json.loads(entry.data)
        if cls is None:
            envelope = {key: data.pop(key) for key in _ENVELOPE if key in data}
            return OpaqueEvent(entry.type, entry.version, data, seq=entry.seq, **envelope)
        if entry.version < cls.version:
            data = cls.upgraded(entry.version, data)
        return stored.structure(data | {"seq": entry.seq}, cls)
