"""From a name and the settings to a model: its weights, and the profile that says how to run it."""

import tomllib
from pathlib import Path
from typing import Any

from attrs import asdict, field, frozen

from forge_core.plugin import suggest
from forge_local_model._settings import LocalSettings
from forge_local_model._sources import Checkpoint, Source, parse_source

_PROFILES = Path(__file__).parent / "profiles"


@frozen(kw_only=True)
class Model:
    source: Source
    context_size: int = 8192
    threads: int | None = None
    chat_template: str = ""
    """Jinja text. Empty means the template in the GGUF file."""
    params: dict[str, Any] = field(factory=dict)
    tools_after_result: bool = True
    chat_tool: str = ""
    """If set, it describes an extra tool by which the model chooses to answer in words."""
    error_prefix: str = ""


def resolve_model(settings: LocalSettings, name: str) -> Model:
    """Raise ValueError if the name or the settings cannot work. Uses no network."""
    overrides = asdict(settings, filter=lambda _, value: value is not None)
    is_profile = name in profile_names()
    profile = _read_profile(name if is_profile else settings.profile)
    overrides.pop("profile", None)
    overrides["params"] = profile.get("params", {}) | settings.params
    checkpoint = profile.pop("checkpoint", None)
    source = Checkpoint(**checkpoint) if is_profile else parse_source(name)
    fields = profile | overrides
    if path := fields.get("chat_template"):
        fields["chat_template"] = _read_template(path)
    return Model(source=source, **fields)


def profile_names() -> list[str]:
    return [path.stem for path in _PROFILES.glob("*.toml")]


def _read_profile(name: str | None) -> dict[str, Any]:
    if name is None:
        return {}
    if name not in profile_names():
        raise ValueError(f"there is no local model profile {name!r}. {suggest(name, profile_names())}")
    profile = tomllib.loads((_PROFILES / f"{name}.toml").read_text("utf-8"))
    return profile | {"chat_template": _PROFILES / profile["chat_template"]}


def _read_template(path: Path) -> str:
    try:
        return path.expanduser().read_text("utf-8")
    except (OSError, UnicodeError, RuntimeError) as error:
        raise ValueError(f"chat_template cannot be read ({error}). Give the path of a Jinja file.") from error
