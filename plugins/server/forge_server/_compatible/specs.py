"""Specs as TrueForge's clients write and read them."""

from typing import Any

from forge_server._http.errors import Refusal

Json = dict[str, Any]

_CONFIG: Json = {
    "iteration_limit": 512,
    "sandbox": {"enabled": False, "file_downloads": True},
    "dynamic_sub_agents": {"enabled": True},
    "context_management": {"compaction": {"enabled": True}, "large_tool_response": {"enabled": True}},
    "ask_user_questions": {"enabled": True},
    "generative_ui": {"enabled": True},
    "web_search": {"enabled": False},
}
_MOUNT: Json = {
    "enable_tools": ["@all"],
    "disable_tools": [],
    "preload": False,
    "preload_tools": [],
    "require_approval_for_tools": ["@write", "@destructive"],
}
_KNOWN: Json = {
    "model": None,
    "instructions": None,
    "messages": None,
    "response_format": None,
    "skills": None,
    "mcp_servers": [dict.fromkeys(["name", *_MOUNT])],
    "config": dict.fromkeys(_CONFIG)
    | {
        "sandbox": dict.fromkeys(["enabled", "environment_name", "file_downloads"]),
        "context_management": {"compaction": None, "large_tool_response": {"enabled": None}},
    },
}
"""The keys that TrueForge's clients know. None stands for a value that they know all of."""
_PUBLISHED = "agent-skill:"
_OTHER_SEEDS = "seed_messages"
"""TrueForge's `messages` cannot hold an assistant's, so a list that has one travels under this key."""


def received(spec: Json) -> Json:
    """In Forge's spelling, and with TrueForge's defaults. What is ill-formed is left for the spec's check."""
    if "saved" in spec:
        raise Refusal(400, "spec: saved: only the registry writes this key. Remove it.")
    spec = dict(spec)
    if seeds := spec.pop(_OTHER_SEEDS, None):
        if spec.get("messages"):
            raise Refusal(400, f"spec: give 'messages' or '{_OTHER_SEEDS}', and not both.")
        spec["messages"] = seeds
    spec["config"] = _filled(spec.get("config"), _CONFIG)
    match spec["config"]:
        case {"context_management": {"compaction": {"compaction_threshold_tokens": tokens} as compaction}}:
            del compaction["compaction_threshold_tokens"]
            if tokens is not None and compaction.get("trigger") is None:
                compaction["trigger"] = {"type": "input_tokens", "value": tokens}
    if isinstance(spec.get("mcp_servers"), list):
        spec["mcp_servers"] = [_filled(_named(mount), _MOUNT) for mount in spec["mcp_servers"]]
    if isinstance(spec.get("skills"), list):
        spec["skills"] = [_received_skill(_named(mount)) for mount in spec["skills"]]
    return spec


def shown(spec: Json) -> Json:
    """A valid spec, so that the client can read it and `received` takes it back. Forge's own keys stay."""
    spec = {key: value for key, value in spec.items() if key != "saved" and value is not None}
    spec["model"] = _named(spec["model"])
    if "mcp_servers" in spec:
        spec["mcp_servers"] = [_named(mount) for mount in spec["mcp_servers"]]
    if "skills" in spec:
        spec["skills"] = [_shown_skill(_named(mount)) for mount in spec["skills"]]
    if any(message.get("role") == "assistant" for message in spec.get("messages", ())):
        spec[_OTHER_SEEDS] = spec.pop("messages")
    elif "messages" in spec:
        spec["messages"] = [message | {"type": "user.message"} for message in spec["messages"]]
    if "response_format" in spec:
        spec["response_format"] = _shown_format(spec["response_format"])
    spec["config"] = _shown_config(spec.get("config", {}))
    return spec


def updated(stored: Json, manifest: Json) -> Json:
    """A stored spec, as a client's manifest replaces it.

    What comes back as it was shown keeps its spelling, so it makes no new version. A key of Forge's own
    stays if the manifest leaves it out, since the client may not know it; null removes it.
    """
    before = shown(stored)
    if _OTHER_SEEDS in before and not manifest.get("messages"):
        manifest = {_OTHER_SEEDS: before[_OTHER_SEEDS]} | manifest
    merged: Json = _merged(stored, received(before), received(manifest), _KNOWN)
    return merged


def _merged(stored: Any, before: Any, given: Any, known: Any) -> Any:
    if _exact(given) == _exact(before):
        return stored
    match known, given:
        case [known_of_mount], list():
            mounts = [*zip(stored or (), before or (), strict=True)]
            return [_merged(*_namesake(mounts, mount), mount, known_of_mount) for mount in given]
        case dict(), dict():
            stored, before = _named(stored) or {}, before or {}
            merged = {key: value for key, value in stored.items() if key in given or key not in known}
            for key in given:
                merged[key] = _merged(stored.get(key), before.get(key), given[key], known.get(key))
                # A stored null is no removal: for a section with no settings, it switches that on.
                if merged[key] is None and stored.get(key, "absent") is not None:
                    del merged[key]
            return merged
    return given


def _namesake(mounts: list[tuple[Any, Json]], given: Any) -> tuple[Any, Json | None]:
    name = given.get("name") if isinstance(given, dict) else None
    return next(((stored, before) for stored, before in mounts if before["name"] == name), (None, None))


def _exact(value: Any) -> Any:
    """For comparing. The client turns 1 into 1.0, which is the same; true is not, whatever Python says."""
    match value:
        case dict():
            return {key: _exact(item) for key, item in value.items()}
        case list():
            return [_exact(item) for item in value]
    return isinstance(value, bool), value


def _filled(given: Any, defaults: Any) -> Any:
    if not isinstance(defaults, dict):
        return defaults if given is None else given
    if not isinstance(given, dict | None):
        return given
    given = given or {}
    return given | {key: _filled(given.get(key), default) for key, default in defaults.items()}


def _named(entry: Any) -> Any:
    return {"name": entry} if isinstance(entry, str) else entry


def _received_skill(mount: Any) -> Any:
    if isinstance(mount, dict) and str(mount.get("name")).startswith(_PUBLISHED):
        return {"fqn" if key == "name" else key: value for key, value in mount.items()}
    return mount


def _shown_skill(mount: Json) -> Json:
    preload = bool(mount.get("preload") or mount.get("preload_skill_md"))
    return {"name": mount.get("fqn") or mount["name"], "preload": preload}


def _shown_format(written: Json) -> Json:
    named = {"json_schema": {"name": "output"}} if written.get("type") == "json_schema" else {}
    wanted: Json = _filled(written, {"type": "text", **named})
    return wanted


def _shown_config(config: Json) -> Json:
    """Spells out what Forge's own defaults mean, or a client would take an absent switch to be on."""
    switches = ("dynamic_sub_agents", "ask_user_questions", "generative_ui")
    meant: Json = {name: {"enabled": config.get(name) is not None} for name in switches}
    full: Json = _filled(config, meant | {"iteration_limit": 100, "sandbox": {"enabled": False}})
    match full:
        case {"context_management": {"compaction": {"trigger": dict()}}}:
            trigger = {"trigger": {"type": "input_tokens"}}
            full = _filled(full, {"context_management": {"compaction": trigger}})
    return full
