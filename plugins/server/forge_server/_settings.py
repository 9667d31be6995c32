"""`[server]` in the resources, and the one key that the server adds to specs."""

from attrs import field, frozen, validators

from forge_core import Runtime
from forge_core.plugin import Section


@frozen(kw_only=True)
class Settings:
    max_turns: int = field(default=1000, validator=validators.ge(1))
    max_turns_per_user: int = field(default=250, validator=validators.ge(1))
    max_streams: int = field(default=4000, validator=validators.ge(1))
    max_streams_per_user: int = field(default=1500, validator=validators.ge(1))
    keep_alive_seconds: float = field(default=15, validator=validators.gt(0))
    stalled_reader_seconds: float = field(default=60, validator=validators.gt(0))
    drain_seconds: float = field(default=20, validator=validators.ge(0))


@frozen
class WebSearch:
    """Known, so that a spec written for TrueForge loads."""

    enabled: bool = False

    def __attrs_post_init__(self) -> None:
        if self.enabled:
            raise ValueError("Forge has no built-in web search. Mount an MCP server that searches.")


SERVER = Section("resources", "server", Settings)
WEB_SEARCH = Section("config", "web_search", WebSearch)


def settings_of(runtime: Runtime) -> Settings:
    return runtime.resources.get(SERVER) or Settings()
