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
    "person",
    "audit",
    "resource",
]


@frozen
class Person:
    """A `guest` is a user whom no admin has added."""

    id: str
    tenant: str
    role: Role = "guest"
    departments: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()


@frozen
class Audience:
    """Some of a tenant's members: whoever any field includes."""

    everyone: bool = False
    users: tuple[str, ...] = ()
    departments: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()

    def checked(self) -> "Audience":
        """As it is stored. Raises `InputError`."""
        if not isinstance(self.everyone, bool):  # Or the text "false" would let everyone in.
            raise InputError(f"`everyone` is True or False, and not {self.everyone!r:.80}.")
        return Audience(
            self.everyone,
            checked_names("user", self.users),
            checked_names("department", self.departments),
            checked_names("project", self.projects),
        )

    def plus(self, other: "Audience") -> "Audience":
        return Audience(
            self.everyone or other.everyone,
            (*self.users, *other.users),
            (*self.departments, *other.departments),
            (*self.projects, *other.projects),
        ).checked()

    def minus(self, other: "Audience") -> "Audience":
        return Audience(
            self.everyone and not other.everyone,
            tuple(name for name in self.users if name not in other.users),
            tuple(name for name in self.departments if name not in other.departments),
            tuple(name for name in self.projects if name not in other.projects),
        )

    def includes(self, person: Person) -> bool:
        return (
            self.everyone
            or person.id in self.users
            or not set(person.departments).isdisjoint(self.departments)
            or not set(person.projects).isdisjoint(self.projects)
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


def allows(person: Person, action: Action, thing: Thing) -> bool:  # noqa: C901 - one arm for each rule
    """Whatever no case grants is denied."""
    owns = bool(thing.owner) and thing.owner == person.id and person.role != "removed"
    member = person.role in ("admin", "member") and person.tenant == thing.tenant
    admin = member and person.role == "admin"
    match thing.kind, action:
        case "memory", "read" | "change":
            return owns
        case "session", "read" if member and thing.readers.includes(person):
            return True
        case "session" | "sandbox", "read" | "change":
            return owns or person.id == LOCAL_USER  # The operator, who can open the database anyway.
        case "agent" | "prompt", "read" | "change" if thing.owner:
            return member and owns
        case "agent" | "prompt", "share" if thing.owner:
            return admin and owns
        case "agent" | "prompt" | "repository", "read":
            return admin or (member and (thing.readers.includes(person) or thing.writers.includes(person)))
        case "repository", "change":
            return admin or (member and thing.writers.includes(person))
        case "department", "read":
            return admin or (member and thing.name in person.departments)
        case "project", "read" | "change":  # Its team memory.
            return admin or (member and thing.name in person.projects)
        case "resource", "read":  # They serve every tenant, but belong to that of the installation.
            return person.role != "removed"
        case "resource", "change":
            return admin
        case "person", "read":
            return admin or (member and thing.name == person.id)
        case (
            ("agent" | "prompt" | "repository", "change" | "share") | ("person", "change") | ("audit", "read")
        ):
            return admin
    return False


def enforce(person: Person, action: Action, thing: Thing) -> None:
    """Raise unless `allows` says yes. A thing with no name stands for its whole kind, which is no secret."""
    if allows(person, action, thing):
        return
    if thing.name and not allows(person, "read", thing):
        raise missing(person, thing.kind, thing.name)
    what = f"the {_noun(thing.kind)} {thing.name!r}" if thing.name else _WHOLE_KINDS[thing.kind]
    if thing.kind in ("session", "sandbox", "memory") and person.role != "removed":
        raise Forbidden(f"The user {person.id!r} may {action} only their own {_WHOLE_KINDS[thing.kind]}.")
    raise Forbidden(f"The user {person.id!r} may not {action} {what}. {_advice(person)}")


def missing(person: Person, kind: Kind, name: str) -> NotFound:
    """The same error for what is absent as for what is hidden."""
    if kind in ("department", "project"):
        return NotFound(f"The user {person.id!r} belongs to no {kind} {name!r}. {_advice(person)}")
    return NotFound(f"There is no {_noun(kind)} {name!r}.")


def _noun(kind: Kind) -> str:
    return "user" if kind == "person" else kind


def _advice(person: Person) -> str:
    if person.role in ("guest", "removed"):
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
    "person": "users",
    "audit": "the audit trail",
    "resource": "the server's resources",
}
