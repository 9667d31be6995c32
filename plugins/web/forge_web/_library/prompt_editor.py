"""Writing a prompt: its text, its children, a preview, and what the edit will reach."""

from typing import Any

from attrs import frozen
from litestar import Request, get, post
from litestar.params import FromPath, FromQuery

from forge_core import ForgeError
from forge_core.plugin import estimate_tokens
from forge_server import Caller, Refusal, explain_error
from forge_web._api import Api, Client
from forge_web._forms import Fields, Posted
from forge_web._library.conflicts import Conflict, conflict_since
from forge_web._library.kinds import PROMPTS
from forge_web._messages import plainly
from forge_web._pages import Html, View, Viewer, fragment, go_to

MAX_CHILDREN = 50


@frozen
class Draft:
    name: str = ""
    brief: str = ""
    details: str = ""
    text: str = ""
    children: tuple[str, ...] = ()

    @classmethod
    def of(cls, form: Fields) -> "Draft":
        if len(children := form.each("children")) > MAX_CHILDREN:
            raise Refusal(400, f"A prompt can include {MAX_CHILDREN} others. Group them under a few.")
        return cls(form["name"], form["brief"], form.text("details"), form.text("text"), (*children,))

    @property
    def content(self) -> dict[str, Any]:
        """All but the name, which an edit leaves as it is by then."""
        return {"brief": self.brief, "details": self.details, "text": self.text, "children": [*self.children]}


@get("/new-prompt")
async def begin(view: View, api: Api, registry: Caller) -> Html:
    await registry.require("change", "prompt", owner=registry.user)
    return await _editor(view, api, Draft())


@post("/new-prompt")
async def create(view: View, api: Api, form: Posted) -> Html:
    draft = Draft.of(form)
    try:
        info = await api.send("POST", PROMPTS.route, json={"content": {"name": draft.name} | draft.content})
    except Refusal as refusal:
        return await _editor(view, api, draft, problem=plainly(refusal))
    return go_to(PROMPTS.address(info["id"]), f"Saved {info['name']}.")


@get("/prompts/{id:str}/edit")
async def edit(view: View, api: Api, registry: Caller, id: FromPath[str]) -> Html:
    saved = await PROMPTS.read(api, id)
    await registry.require("change", "prompt", owner=saved["info"]["owner"] or "")
    return await _editor(view, api, Draft(**saved["content"]), saved["info"], saved["version"])


@post("/prompts/{id:str}/edit")
async def save(view: View, api: Api, id: FromPath[str], form: Posted) -> Html:
    draft, version = Draft.of(form), form.version("version")
    change = {"content": draft.content, "expected_version": version}
    try:
        info = await api.send("PUT", PROMPTS.route + "/{}", id, json=change)
    except Refusal as refusal:
        if not (conflict := await conflict_since(api, PROMPTS, id, version)):
            info = (await PROMPTS.read(api, id))["info"]
            return await _editor(view, api, draft, info, version, problem=plainly(refusal))
        newest = conflict.newest
        return await _editor(view, api, draft, newest, newest["version"] if newest else 0, conflict=conflict)
    notice = "Nothing had changed." if info["version"] == version else f"Saved version {info['version']}."
    return go_to(PROMPTS.address(info["id"]), notice)


@get("/prompt-child")
async def child(api: Api, name: FromQuery[str]) -> Html:
    return fragment("library/child.html", node=await branch(api, name))


@post("/prompt-preview", status_code=200)
async def preview(request: Request[Any, Any, Any], registry: Caller, form: Posted) -> Html:
    draft, scope = Draft.of(form), {key: form[key] or None for key in ("department", "project")}
    if not (draft.text.strip() or draft.children):
        return fragment("library/preview.html", parts=[], problem="")
    try:
        parts = await registry.prompts.render_unsaved({"name": "draft"} | draft.content, **scope)
    except ForgeError as error:
        return fragment("library/preview.html", parts=[], problem=plainly(explain_error(request, error)[1]))
    shown = [(part.source.split(" > ")[1:], part.text, estimate_tokens(part.text)) for part in parts]
    return fragment("library/preview.html", parts=shown, problem="")


async def branch(api: Client, name: str) -> Any:
    """A prompt's tree. One that cannot be read has a `problem`, so that it can still be taken out."""
    try:
        return await api.get(PROMPTS.route + "/{}/tree", name.replace("/", ":"))
    except Refusal as refusal:
        return {"name": name, "problem": plainly(refusal), "children": []}


async def _editor(
    view: Viewer,
    api: Client,
    draft: Draft,
    info: Any = None,
    version: int = 0,
    *,
    problem: str = "",
    conflict: Conflict | None = None,
) -> Html:
    """`info` is that of the prompt being edited, and `version` is the newest that its author has seen."""
    me = await api.get("/api/v1/auth/me")
    return await view.page(
        "library/editor.html",
        draft=draft,
        info=info,
        version=version,
        children=[await branch(api, name) for name in draft.children],
        reach=info and await api.get(PROMPTS.route + "/{}/used-by", info["id"]),
        user=await api.get("/api/forge/v1/user", id=me["subject"]["id"]),
        problem=problem,
        conflict=conflict,
    )


handlers = [begin, create, edit, save, child, preview]
