"""The published skills, and their versions."""

from typing import Annotated

from litestar import get
from litestar.params import FromPath, FromQuery, QueryParameter

from forge_web._api import Api
from forge_web._pages import Html, View

PAGE = 50


@get("/skills")
async def listing(
    view: View, api: Api, q: FromQuery[str] = "", page: Annotated[int, QueryParameter(ge=0, lt=10**6)] = 0
) -> Html:
    published = [
        skill["metadata"] | {"description": skill["description"]}
        for skill in await api.get("/api/v1/skills")
        if skill["metadata"]
    ]
    words = q.lower().split()
    found = [skill for skill in published if all(word in " ".join(skill.values()).lower() for word in words)]
    start, end = page * PAGE, (page + 1) * PAGE
    following = page + 1 if len(found) > end else None
    return await view.page("library/skills.html", found=found[start:end], q=q, page=page, following=following)


@get("/skills/{repository:str}/{name:str}")
async def versions(
    view: View, api: Api, repository: FromPath[str], name: FromPath[str], page: FromQuery[str] = ""
) -> Html:
    route = "/api/forge/v1/repositories/{}/skills/{}/versions"
    found, following = await api.page(route, repository, name, limit=PAGE, page_token=page)
    return await view.page(
        "library/skill.html", repository=repository, name=name, versions=found, page=page, following=following
    )


handlers = [listing, versions]
