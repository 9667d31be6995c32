"""The pages that saved agents and prompts share: the list, the history, and managing one."""

import asyncio
from abc import ABC, abstractmethod
from typing import Any, ClassVar

from litestar import Controller, Response, get, post
from litestar.params import FromPath, FromQuery

from forge_registry import Library, Registry
from forge_server import Caller, Refusal
from forge_web._api import Api, Client
from forge_web._forms import Posted
from forge_web._library.conflicts import conflict_since
from forge_web._library.kinds import AGENTS, PROMPTS, Kind
from forge_web._library.prompt_editor import branch
from forge_web._messages import plainly
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._playground.choices import Choices
from forge_web._rich.diffs import files_of

PAGE = 25
_AUDIENCES = ("departments", "projects", "users")


async def list_page(view: Viewer, api: Client, kind: Kind, q: str = "", page: str = "") -> Html:
    found, following = await kind.search(api, q, PAGE, page)
    return await view.page("library/list.html", kind=kind, found=found, q=q, page=page, following=following)


class SavedPages(Controller, ABC):
    kind: ClassVar[Kind]

    @abstractmethod
    def library(self, registry: Registry) -> Library: ...

    @get()
    async def listing(self, view: View, api: Api, q: FromQuery[str] = "", page: FromQuery[str] = "") -> Html:
        return await list_page(view, api, self.kind, q, page)

    @get("/{id:str}/history")
    async def history(
        self,
        view: View,
        api: Api,
        id: FromPath[str],
        old: FromQuery[int | None] = None,
        new: FromQuery[int | None] = None,
        page: FromQuery[str] = "",
    ) -> Html:
        return await self._history(view, api, id, old=old, new=new, page=page)

    @post("/{id:str}/rollback")
    async def rollback(self, view: View, api: Api, id: FromPath[str], form: Posted) -> Html:
        version, seen = form.version("version"), form.version("newest")
        change = {"version": version, "expected_version": seen}
        try:
            info = await api.send("POST", self.kind.route + "/{}/rollback", id, json=change)
        except Refusal as refusal:
            problem = plainly(refusal)
            if await conflict_since(api, self.kind, id, seen):
                problem = "Nothing was restored, because a newer version was just saved. Look at it first."
            return await self._history(view, api, id, problem=problem)
        notice = f"Version {version} is restored, as version {info['version']}."
        if info["version"] == seen:
            notice = f"Nothing changed: version {version} is the same as the newest."
        return go_to(f"{self.kind.address(info['id'])}/history", notice)

    @get("/{id:str}/export")
    async def export(
        self, registry: Caller, id: FromPath[str], version: FromQuery[int | None] = None
    ) -> Response[str]:
        library = self.library(registry)
        saved = await library.get(id)
        headers = {"Content-Disposition": f'attachment; filename="{saved.handle}{self.kind.suffix}"'}
        return Response(
            await library.export(saved.id, version=version), media_type="text/plain", headers=headers
        )

    @get("/{id:str}/manage")
    async def manage(self, view: View, api: Api, id: FromPath[str]) -> Html:
        return await self._manage(view, api, id)

    @post("/{id:str}/rename")
    async def rename(self, view: View, api: Api, id: FromPath[str], form: Posted) -> Html:
        name = form["name"]
        try:
            info = await api.send("POST", self.kind.route + "/{}/rename", id, json={"name": name})
        except Refusal as refusal:
            return await self._manage(view, api, id, name=name, problems={"rename": plainly(refusal)})
        return go_to(self.kind.address(info["id"]), f"Renamed to {info['name']}.")

    @post("/{id:str}/share")
    async def share(self, view: View, api: Api, id: FromPath[str], form: Posted) -> Html:
        who = form["who"]
        readers = {group: form.each(group) if who == "some" else [] for group in _AUDIENCES}
        audience = readers | {"everyone": who == "everyone"}
        try:
            if who not in ("everyone", "admins") and not any(readers.values()):
                raise Refusal(400, "Choose at least one department, project or person.")
            info = await api.send("POST", self.kind.route + "/{}/share", id, json={"readers": audience})
        except Refusal as refusal:
            problems = {"share": plainly(refusal)}
            return await self._manage(view, api, id, who=who, readers=audience, problems=problems)
        return go_to(self.kind.address(info["id"]), f"Shared {info['name']}.")

    @post("/{id:str}/delete")
    async def remove(self, view: View, api: Api, id: FromPath[str]) -> Html:
        info = (await self.kind.read(api, id))["info"]
        try:
            await api.send("DELETE", self.kind.route + "/{}", info["id"])
        except Refusal as refusal:
            return await self._manage(view, api, id, problems={"delete": plainly(refusal)})
        return go_to(f"/library/{self.kind.plural}", f"Deleted {info['name']}.")

    async def _history(
        self,
        view: Viewer,
        api: Client,
        id: str,
        *,
        old: int | None = None,
        new: int | None = None,
        page: str = "",
        problem: str = "",
    ) -> Html:
        info, route = (await self.kind.read(api, id))["info"], self.kind.route + "/{}"
        versions, following = await api.page(f"{route}/versions", id, limit=PAGE, page_token=page)
        changes = await api.get(f"{route}/diff", id, old=old, new=new)
        return await view.page(
            "library/history.html",
            kind=self.kind,
            info=info,
            changes=changes,
            files=files_of(changes["diff"]),
            versions=versions,
            page=page,
            following=following,
            problem=problem,
        )

    async def _manage(self, view: Viewer, api: Client, id: str, **refused: Any) -> Html:
        info = (await self.kind.read(api, id))["info"]
        is_admin = "admin" in (await api.get("/api/v1/auth/me"))["roles"]
        if not (info["owner"] or is_admin):
            raise Refusal(403, f"This {self.kind.noun} is shared, so only admins can change it.")
        values = {
            "name": info["name"],
            "who": "",
            "readers": info["readers"],
            "problems": {},
            "candidates": await _candidates(api, info["readers"]) if is_admin else None,
            "reach": await api.get(PROMPTS.route + "/{}/used-by", id) if self.kind is PROMPTS else None,
        }
        return await view.page("library/manage.html", kind=self.kind, info=info, **values | refused)


class AgentPages(SavedPages):
    path, kind = "/agents", AGENTS

    def library(self, registry: Registry) -> Library:
        return registry.agents

    @get("/{id:str}")
    async def overview(self, view: View, api: Api, registry: Caller, id: FromPath[str]) -> Html:
        saved = await AGENTS.read(api, id)
        return await view.page(
            "library/agent.html",
            kind=AGENTS,
            info=saved["info"],
            chosen=Choices.of(saved["content"]),
            text=await asyncio.to_thread(registry.agents.as_text, saved["content"]),
        )


class PromptPages(SavedPages):
    path, kind = "/prompts", PROMPTS

    def library(self, registry: Registry) -> Library:
        return registry.prompts

    @get("/{id:str}")
    async def overview(self, view: View, api: Api, id: FromPath[str]) -> Html:
        saved = await PROMPTS.read(api, id)
        return await view.page(
            "library/prompt.html",
            kind=PROMPTS,
            info=saved["info"],
            text=saved["content"].get("text", ""),
            tree=await branch(api, saved["info"]["name"]),
            reach=await api.get(PROMPTS.route + "/{}/used-by", id),
        )


async def _candidates(api: Client, readers: Any) -> dict[str, list[str]]:
    """Whom a thing can be shared with. Departments and projects are only names that users have."""
    users = [user for user in await api.all("/api/forge/v1/users") if user["role"] != "removed"]
    known = {group: [name for user in users for name in user[group]] for group in ("departments", "projects")}
    known["users"] = [user["id"] for user in users]
    return {group: sorted({*known[group], *readers[group]}) for group in _AUDIENCES}
