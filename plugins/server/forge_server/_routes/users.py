"""A tenant's users. An id can hold any printable character, so it goes in the query and not in the path."""

from typing import Literal

from attrs import frozen
from litestar import Router, delete, get, patch, post
from litestar.params import FromQuery

from forge_registry import User
from forge_server._http.bodies import Body
from forge_server._http.callers import Caller
from forge_server._http.replies import Data, Limit, Page, PageToken


@frozen
class NewUser:
    id: str
    role: Literal["admin", "member"] = "member"
    departments: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()


@frozen
class UserChange:
    role: Literal["admin", "member"] | None = None
    departments: tuple[str, ...] | None = None
    projects: tuple[str, ...] | None = None


@get("/users")
async def list_users(registry: Caller, limit: Limit = 50, page_token: PageToken = "") -> Page[User]:
    """List the tenant's users, by id. For admins."""
    found = await registry.users.list(after=Page.place(page_token, str) or "", limit=limit + 1)
    return Page.of(found, limit, place=lambda user: user.id, show=lambda user: user)


@post("/users")
async def add_user(registry: Caller, data: Body[NewUser]) -> Data[User]:
    """Add a user, or bring back one who was removed. For admins."""
    return Data(
        await registry.users.add(
            data.id, role=data.role, departments=data.departments, projects=data.projects
        )
    )


@get("/user")
async def get_user(registry: Caller, id: FromQuery[str]) -> Data[User]:
    """Get yourself or, as an admin, any user of the tenant."""
    return Data(await registry.users.get(id))


@patch("/user")
async def change_user(registry: Caller, id: FromQuery[str], data: Body[UserChange]) -> Data[User]:
    """Replace the role, the departments or the projects. For admins."""
    return Data(
        await registry.users.change(id, role=data.role, departments=data.departments, projects=data.projects)
    )


@delete("/user")
async def remove_user(registry: Caller, id: FromQuery[str]) -> None:
    """Take all access from a user. What they own is kept. For admins."""
    await registry.users.remove(id)


router = Router(
    "/", route_handlers=[list_users, add_user, get_user, change_user, remove_user], tags=["users"]
)
