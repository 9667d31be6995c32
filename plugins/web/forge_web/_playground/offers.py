"""What the form offers: all that the visitor may use, and whatever else the spec names already."""

from contextlib import suppress
from typing import Any

from attrs import frozen

from forge_server import Refusal
from forge_web._api import Client
from forge_web._playground.choices import Choices, Mount

INSTALLED, UNAVAILABLE = "Added in Settings", "Not available to you"


@frozen(kw_only=True)
class Offer:
    key: str
    """What an edit names it by. For a published skill, that is its fqn at the newest version."""
    name: str
    description: str = ""
    mount: Mount | None = None
    versions: tuple[str, ...] = ()
    """The newest first. Only a chosen skill has any."""
    obstacle: str = ""
    """Why it cannot be chosen."""


@frozen(kw_only=True)
class Offers:
    models: list[str]
    connectors: list[Offer]
    skills: dict[str, list[Offer]]
    """By repository."""
    environments: list[str]
    has_sandbox: bool
    may_add: bool
    """Whether the visitor can add more in Settings."""


async def offers_for(api: Client, chosen: Choices) -> Offers:
    """No MCP server or provider is asked, so a slow one cannot hold up the form."""
    environments = [each["name"] for each in await api.all("/api/v1/sandbox-environments")]
    can = await api.get("/api/v1/capabilities")
    return Offers(
        models=[model["name"] for model in await api.get("/api/v1/models")],
        connectors=_connectors(await api.get("/api/v1/mcp-servers"), chosen),
        skills=await _skills(api, chosen),
        environments=[*dict.fromkeys(["default", *environments, chosen.environment])],
        has_sandbox=can["sandbox"]["enabled"],
        may_add=can["settings"]["enabled"],
    )


def _connectors(servers: list[Any], chosen: Choices) -> list[Offer]:
    about = {server["name"]: server["description"] for server in servers}
    return [
        Offer(
            key=name, name=name, description=about.get(name, UNAVAILABLE), mount=chosen.connectors.get(name)
        )
        for name in about | chosen.connectors
    ]


async def _skills(api: Client, chosen: Choices) -> dict[str, list[Offer]]:
    listed = {Mount.of(skill["name"]).key: skill for skill in await api.get("/api/v1/skills")}
    places = {
        key: (skill["metadata"] or {}).get("repository_name", INSTALLED) for key, skill in listed.items()
    }
    taken = {mount.name: places.get(key) for key, mount in chosen.skills.items()}
    groups: dict[str, list[Offer]] = {}
    for key, skill in listed.items():
        name, mount = Mount.of(skill["name"]).name, chosen.skills.get(key)
        offer = Offer(
            key=skill["name"],
            name=name,
            description=skill["description"],
            mount=mount,
            versions=await _versions(api, mount) if mount and mount.version else (),
            obstacle=_name_is_taken(name, taken[name]) if name in taken and not mount else "",
        )
        groups.setdefault(places[key], []).append(offer)
    for key, mount in chosen.skills.items():
        if key not in listed:
            groups.setdefault(UNAVAILABLE, []).append(Offer(key=key, name=mount.name, mount=mount))
    return groups


async def _versions(api: Client, mount: Mount) -> tuple[str, ...]:
    published = []
    with suppress(Refusal):  # Its grant has just been revoked.
        published = [
            str(each["version"]) for each in await api.get("/api/v1/skills/versions", name=mount.key)
        ]
    return (*dict.fromkeys([*published, mount.version]),)


def _name_is_taken(name: str, place: str | None) -> str:
    origin = f" from {place}" if place and place != INSTALLED else ""
    return f"The agent already has a skill named {name}{origin}. It can have only one of each name."
