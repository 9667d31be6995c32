"""Who may do what. `allows` is the only function that decides."""

from typing import Literal

from attrs import frozen

from forge_core import InputError
from forge_core.plugin import LOCAL_USER
from forge_registry._errors import Forbidden, NotFound
from forge_registry._names import checked_names

Role = Literal["admin", "member", "guest", "removed"]
Action = Literal["read", "change", "share"]
"""To read is also to use; to change is also to create and to delete."""
Kind = Literal[
    "agent",
    "prompt",
    "repository",
    "session",
    "sandbox",
    "memory",
    "department",
    "project",
    "user",
    "audit",
    "resource",
]


@frozen(kw_only=True)
class User:
    """A `guest` is a user whom no admin has added."""

    id: str
    tenant: str
    role: Role = "guest"
    departments: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()


@frozen(kw_only=True)
class Audience:
    """Some of a tenant's members: whoever any field includes."""

    everyone: bool = False
    users: tuple[str, ...] = ()
    departments: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()

    def _checked(self) -> "Audience":
        """As it is stored. Raises `InputError`."""
        if not isinstance(self.everyone, bool):  # Or the text "false" would let everyone in.
            raise InputError(f"`everyone` is True or False, and not {self.everyone!r:.80}.")
        return Audience(
            everyone=self.everyone,
            users=checked_names("user", self.users),
            departments=checked_names("department", self.departments),
            projects=checked_names("project", self.projects),
        )

    def _plus(self, other: "Audience") -> "Audience":
        return Audience(
            everyone=self.everyone or other.everyone,
            users=(*self.users, *other.users),
            departments=(*self.departments, *other.departments),
            projects=(*self.projects, *other.projects),
        )._checked()

    def _minus(self, other: "Audience") -> "Audience":
        return Audience(
            everyone=self.everyone and not other.everyone,
            users=tuple(name for name in self.users if name not in other.users),
            departments=tuple(name for name in self.departments if name not in other.departments),
            projects=tuple(name for name in self.projects if name not in other.projects),
        )

    def _includes(self, asker: User) -> bool:
        return (
            self.everyone
            or asker.id in self.users
            or not set(asker.departments).isdisjoint(self.departments)
            or not set(asker.projects).isdisjoint(self.projects)
        )


@frozen
class Thing:
    """All that a decision needs to know of an object."""

    kind: Kind
    tenant: str
    name: str = ""
    owner: str = ""
    readers: Audience = Audience()
    writers: Audience = Audience()


def allows(asker: User, action: Action, thing: Thing) -> bool:  # noqa: C901 - one arm for each rule
    """Whatever no case grants is denied."""
    owns = bool(thing.owner) and thing.owner == asker.id and asker.role != "removed"
    member = asker.role in ("admin", "member") and asker.tenant == thing.tenant
    admin = member and asker.role == "admin"
    match thing.kind, action:
        case "memory", "read" | "change":
            return owns
        case "session", "read" if member and thing.readers._includes(asker):
            return True
        case "session" | "sandbox", "read" | "change":
            return owns or asker.id == LOCAL_USER  # The operator, who can open the database anyway.
        case "agent" | "prompt", "read" | "change" if thing.owner:
            return member and owns
        case "agent" | "prompt", "share" if thing.owner:
            return admin and owns
        case "agent" | "prompt" | "repository", "read":
            return admin or (member and (thing.readers._includes(asker) or thing.writers._includes(asker)))
        case "repository", "change":
            return admin or (member and thing.writers._includes(asker))
        case "department", "read":
            return admin or (member and thing.name in asker.departments)
        case "project", "read" | "change":  # Its team memory.
            return admin or (member and thing.name in asker.projects)
        case "resource", "read":  # They serve every tenant, but belong to that of the installation.
            return asker.role != "removed"
        case "resource", "change":
            return admin
        case "user", "read":
            return admin or (member and thing.name == asker.id)
        case ("agent" | "prompt" | "repository", "change" | "share") | ("user", "change") | ("audit", "read"):
            return admin
    return False


def enforce(asker: User, action: Action, thing: Thing) -> None:
    """Raise unless `allows` says yes. A thing with no name stands for its whole kind, which is no secret."""
    if allows(asker, action, thing):
        return
    if thing.name and not allows(asker, "read", thing):
        raise missing(asker, thing.kind, thing.name)
    what = f"the {thing.kind} {thing.name!r}" if thing.name else _WHOLE_KINDS[thing.kind]
    if thing.kind in ("session", "sandbox", "memory") and asker.role != "removed":
        raise Forbidden(f"The user {asker.id!r} may {action} only their own {_WHOLE_KINDS[thing.kind]}.")
    raise Forbidden(f"The user {asker.id!r} may not {action} {what}. {_advice(asker)}")


def missing(asker: User, kind: Kind, name: str) -> NotFound:
    """The same error for what is absent as for what is hidden."""
    if kind in ("department", "project"):
        return NotFound(f"The user {asker.id!r} belongs to no {kind} {name!r}. {_advice(asker)}")
    return NotFound(f"There is no {kind} {name!r}.")


def _advice(asker: User) -> str:
    if asker.role in ("guest", "removed"):
        return "An admin can add them with `forge users add`."
    return "Ask an admin."


_WHOLE_KINDS: dict[Kind, str] = {
    "agent": "agents",
    "prompt": "prompts",
    "repository": "repositories",
    "session": "sessions",
    "sandbox": "sandboxes",
    "memory": "memories",
    "department": "departments",
    "project": "projects",
    "user": "users",
    "audit": "the audit trail",
    "resource": "the server's resources",
}
