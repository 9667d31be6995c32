"""The user's own memories, and their projects' files."""

from contextlib import suppress

from litestar import Router, get, post

from forge_server import Caller, Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Posted, Word
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.shared import OWN, address, done, explained

PATH = "/settings/memories"
_PERSONAL, _TEAM = f"{OWN}/memory/personal", f"{OWN}/memory/team"
_MAX_NAME = 200
_STALE = "This file was changed while you edited it, so nothing was saved. Saving again replaces that change."


@get("/")
async def list_memories(view: View, api: Api, registry: Caller) -> Html:
    return await _page(view, api, (await registry.me()).projects, Fields())


@post("/", status_code=200)
async def remember(view: View, api: Api, registry: Caller, form: Posted) -> Html:
    try:
        await api.send("POST", _PERSONAL, json={"text": form["text"]})
    except Refusal as refusal:
        return await _page(view, api, (await registry.me()).projects, form, explained(refusal))
    return go_to(PATH, "Remembered.")


@post("/forget")
async def forget(api: Api, id: Word) -> Html:
    return await done(api.send("DELETE", f"{_PERSONAL}/{{}}", id), PATH, "Forgotten.")


@get("/project")
async def list_files(view: View, api: Api, project: Word) -> Html:
    project = project.strip()
    return await view.page(
        "settings/project.html", project=project, files=await api.get(_TEAM, project=project)
    )


@get("/file")
async def file_form(view: View, api: Api, project: Word, name: Word = "") -> Html:
    form = Fields()
    if name:
        file = await api.get(f"{_TEAM}/{{}}", name, project=project)
        form.update(text=file["text"], version=file["info"]["version"])
    return await _editor(view, project, name, form)


@post("/file", status_code=200)
async def write_file(view: View, api: Api, form: Posted, project: Word, name: Word = "") -> Html:
    edit = {"text": form.text("text").rstrip() + "\n", "expected_version": form["version"] or None}
    try:
        if not form["text"]:
            raise Refusal(400, "Write something. To be rid of a file, delete it from the project's list.")
        await api.send("PUT", f"{_TEAM}/{{}}", name or form["name"][:_MAX_NAME], json=edit, project=project)
    except Refusal as refusal:
        if name and refusal.status == 409:
            with suppress(Refusal):  # It was deleted meanwhile.
                theirs = await api.get(f"{_TEAM}/{{}}", name, project=project)
                form["version"] = theirs["info"]["version"]
                return await _editor(view, project, name, form, _STALE, theirs["text"])
        return await _editor(view, project, name, form, explained(refusal))
    return go_to(address(f"{PATH}/project", project=project), "Saved.")


@post("/file/delete")
async def delete_file(api: Api, project: Word, name: Word, version: Word) -> Html:
    deleting = api.send("DELETE", f"{_TEAM}/{{}}", name, project=project, expected_version=version)
    return await done(deleting, address(f"{PATH}/project", project=project), f"Deleted {name}.")


async def _editor(
    view: Viewer, project: str, name: str, form: Fields, error: str = "", theirs: str = ""
) -> Html:
    return await view.page(
        "settings/memory_file.html", project=project, name=name, form=form, error=error, theirs=theirs
    )


async def _page(view: Viewer, api: Client, projects: tuple[str, ...], form: Fields, error: str = "") -> Html:
    memories = await api.get(_PERSONAL)
    return await view.page(
        "settings/memories.html", memories=memories, projects=projects, form=form, error=error
    )


ROUTES = [
    Router(
        PATH, route_handlers=[list_memories, remember, forget, list_files, file_form, write_file, delete_file]
    )
]
