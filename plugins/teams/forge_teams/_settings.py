"""`sub_agents`, `config.dynamic_sub_agents` and `config.teams` in a spec."""

from attrs import field, frozen, validators

from forge_core import AgentSpec
from forge_core.plugin import Context, Section

_DEEPEST = 8  # The core nests no further.


@frozen
class Helpers:
    enabled: bool = True  # As in TrueForge, `{}` switches it on.
    """Whether the agent has `create_sub_agent`."""


@frozen(kw_only=True)
class Limits:
    """The session's agent sets them for its whole team."""

    max_depth: int = field(default=3, validator=[validators.ge(1), validators.le(_DEEPEST)])
    """Generations of sub-agents."""
    max_children: int = field(default=20, validator=validators.ge(1))
    """Sub-agents started in one turn."""
    max_steps: int = field(default=200, validator=validators.ge(1))
    """Model calls of all sub-agents in one turn."""
    models: tuple[str, ...] = ()
    """Further models that `spawn_agent` may choose, with `*` and `?`."""


SUB_AGENTS = Section(
    "spec", "sub_agents", tuple[str, ...], "The saved agents that it may start: names or wildcards."
)
HELPERS = Section("config", "dynamic_sub_agents", Helpers, "Helpers that are copies of the agent.")
LIMITS = Section("config", "teams", Limits, "The bounds of a team.")


def has_helpers(spec: AgentSpec) -> bool:
    helpers = spec.get(HELPERS)
    return bool(helpers and helpers.enabled)


def patterns_of(spec: AgentSpec) -> tuple[str, ...]:
    return spec.get(SUB_AGENTS) or ()


def limits_of(context: Context) -> Limits:
    return limits_of(parent) if (parent := context.parent) else context.spec.get(LIMITS) or Limits()
