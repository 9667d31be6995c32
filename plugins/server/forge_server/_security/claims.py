"""From an ID token's claims to a user of the registry."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, frozen

from forge_core import InputError, Runtime
from forge_core.plugin import LOCAL_USER, Table
from forge_registry import Registry
from forge_server._security.refusals import NotAdmitted, no_access
from forge_server._settings import Oidc

Claims = Mapping[str, Any]


@frozen
class _Identity:
    """From the newest ID token that a user has shown."""

    issued_at: float
    name: str
    has_role: bool = True
    """One of those that `member_roles` asks for."""


_IDENTITIES = Table("server.identities", _Identity)


async def admit(runtime: Runtime, settings: Oidc, claims: Claims) -> str:
    """The user's id, once the registry has them as the claims describe them."""
    user, rights, operator = _user(settings, claims), _rights(settings, claims), Registry(runtime)
    name = str(claims.get("name") or claims.get("email") or user)[:200]
    shown = _Identity(claims["iat"], name, _has_role(settings, claims))
    try:
        known = await Registry(runtime, user).me()
        if known.tenant != (await operator.me()).tenant:  # The issuer speaks for this tenant alone.
            raise no_access(user)
        if known.role == "guest" and not shown.has_role:  # Nothing is stored of a stranger.
            raise _no_role(settings)
        if known.role == "guest" and not settings.add_users:
            raise NotAdmitted(f"There is no user {user!r}. An admin can add them with `forge users add`.")
        newest = await runtime.records.get(_IDENTITIES, user)
        if newest and newest.issued_at > shown.issued_at:
            shown = newest  # An older token must not bring back the rights that a newer one took away.
        elif known.role == "guest" or evolve(known, **rights) != known:  # Most requests only read.
            await operator.users.admit(user, **rights)
    except InputError as error:
        raise NotAdmitted(f"This sign-in cannot be used. {error}") from None
    if shown != newest:
        await runtime.records.put(_IDENTITIES, user, shown)
    if not shown.has_role and settings.member_roles:
        raise _no_role(settings)
    return user


async def require_role(runtime: Runtime, settings: Oidc, user: str) -> None:
    if (newest := await runtime.records.get(_IDENTITIES, user)) and not newest.has_role:
        raise _no_role(settings)


async def display_name(runtime: Runtime, user: str) -> str:
    identity = await runtime.records.get(_IDENTITIES, user)
    return runtime.resources.secrets.clean(identity.name) if identity else user


def _user(settings: Oidc, claims: Claims) -> str:
    user = _claim(claims, settings.user_claim)
    if not isinstance(user, str):
        raise NotAdmitted(f"The ID token has no text in {settings.user_claim!r} (`server.oidc.user_claim`).")
    if user == LOCAL_USER:
        raise NotAdmitted(f"The id {LOCAL_USER!r} is the operator's, and nobody signs in under it.")
    if settings.user_claim == "email" and claims.get("email_verified") not in (True, "true"):
        raise NotAdmitted("The sign-in provider has not verified this email address. Verify it there.")
    return user


def _rights(settings: Oidc, claims: Claims) -> dict[str, Any]:
    """Only those that the settings take from claims. The rest are the admins' to give."""
    rights: dict[str, Any] = {}
    if settings.admin_roles:
        rights["role"] = "admin" if _has_any(settings.admin_roles, settings, claims) else "member"
    for right, claim in (("departments", settings.departments_claim), ("projects", settings.projects_claim)):
        if claim:
            rights[right] = tuple(sorted(set(_names(claims, claim))))
    return rights


def _has_role(settings: Oidc, claims: Claims) -> bool:
    return not settings.member_roles or _has_any(
        settings.member_roles + settings.admin_roles, settings, claims
    )


def _has_any(roles: tuple[str, ...], settings: Oidc, claims: Claims) -> bool:
    return not set(roles).isdisjoint(_names(claims, settings.roles_claim))


def _no_role(settings: Oidc) -> NotAdmitted:
    return NotAdmitted(
        f"The newest ID token's {settings.roles_claim!r} has no role that lets one in. "
        "Get one, and sign in again."
    )


def _names(claims: Claims, name: str) -> list[str]:
    match _claim(claims, name):
        case None | "":
            return []
        case str() as one:
            return [one]
        case list() as many if all(isinstance(one, str) for one in many):
            return many
    raise NotAdmitted(f"The ID token's {name!r} is neither text nor a list of text. Check [server.oidc].")


def _claim(claims: Claims, name: str) -> Any:
    """By its whole name, which may be a URL; else by a path such as `realm_access.roles`."""
    if name in claims:
        return claims[name]
    outer, _, inner = name.partition(".")
    return _claim(claims[outer], inner) if isinstance(claims.get(outer), Mapping) else None
