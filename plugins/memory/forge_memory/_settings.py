"""`config.memory` in a spec."""

from attrs import field, frozen, validators

from forge_core.plugin import Section

MIN_TOKENS = 200
"""Room for what the prompt says when it shows no file and no memory."""


@frozen(kw_only=True)
class Settings:
    team: bool = False
    """Whether the agent reads and writes the project's files."""
    personal: bool = False
    """Whether it keeps the user's own memories."""
    team_tokens: int = field(default=2000, validator=validators.ge(MIN_TOKENS))
    """What the project's files may take of the prompt."""
    personal_tokens: int = field(default=1000, validator=validators.ge(MIN_TOKENS))
    """What the user's memories may take of the prompt."""


MEMORY = Section("config", "memory", Settings, "A project's notes, and a user's memories.")
