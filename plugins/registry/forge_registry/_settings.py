"""The keys that the registry adds to specs and resources. Every runtime loads this module."""

from attrs import frozen

from forge_core import ConfigError
from forge_core.plugin import Resources, Section


@frozen
class Marker:
    """The saved version that a spec or a file comes from. Anyone can write one, so it proves nothing."""

    id: str
    """The saved agent's id."""
    version: int
    """Its version."""


MARKER = Section("spec", "saved", Marker, "Which saved agent this is. The registry writes it.")
PROMPTS = Section("spec", "prompts", tuple[str, ...], "Saved prompts, which join `instructions`.")
TENANT = Section("resources", "tenant", str, "The tenant that this installation serves.")


def tenant_of(resources: Resources) -> str:
    from forge_registry._names import SLUG_RULE, is_slug

    tenant = resources.get(TENANT)
    if tenant is not None and not is_slug(tenant):
        raise ConfigError(f"{resources.origin}: {TENANT.name}: {tenant!r} will not do. {SLUG_RULE}")
    return tenant or "default"
