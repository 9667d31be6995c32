"""The playground's page, and what its script asks for as the user types."""

import asyncio
from typing import Any

from attrs import asdict, field, frozen, validators
from litestar import Request, Response, Router, get, post
from litestar.params import FromQuery

from forge_core import ConfigError
from forge_registry import Registry
from forge_server import Body, Caller, Refusal, explain_error
from forge_web._api import Api, Client
from forge_web._library.conflicts import conflict_since
from forge_web._library.kinds import AGENTS
from forge_web._messages import plainly
from forge_web._pages import Html, View, go_to
from forge_web._playground.choices import SANDBOX, Choices
from forge_web._playground.document import Document
from forge_web._playground.edits import Edit, edited
from forge_web._playground.offers import offers_for
from forge_web._playground.problems import Problem, problems_in
from forge_web._templates import render

BLANK = {"model": "default", "instructions": ""}
Json = dict[str, Any]


@frozen
class Typed:
    text: str
    edits: list[Edit] = field(factory=list, validator=validators.max_len(200))


@frozen
class Base:
    """The saved version that an edit began from."""

    id: str
    name: str
    version: int


@frozen
class ToSave:
    text: str
    base: Base | None = None


@get("/")
async def page(view: View, api: Api, registry: Caller, agent: FromQuery[str] = "") -> Html:
    """Someone who may not change the agent gets a copy of it, with no name."""
    spec, info, base = BLANK, None, None
    if agent:
        saved = await AGENTS.read(api, agent)
        spec, info = saved["content"], saved["info"]
        if info["owner"] or (await registry.me()).role == "admin":
            base = asdict(Base(info["id"], info["name"], info["version"]))
        else:
            del spec["name"]
    text = await asyncio.to_thread(registry.agents.as_text, spec)
    form = await _form(api, Choices.of(spec))
    return await view.page("playground/page.html", info=info, base=base, text=text, **form)


@post("/edit", status_code=200)
async def edit(request: Request[Any, Any, Any], api: Api, registry: Caller, data: Body[Typed]) -> Json:
    """The text with the edits in it, its form, and what is quickly seen to be wrong with it."""
    document, chosen, error = await asyncio.to_thread(_read, registry, data)
    message = explain_error(request, error)[1] if error else ""
    return {
        "text": document.text if document and data.edits else data.text,
        "form": chosen and render("playground/form.html", **await _form(api, chosen)),
        "problems": await _problems(document, message),
    }


@post("/explain", status_code=200)
async def explain(api: Api, data: Body[Typed]) -> Json:
    """This waits for the spec's MCP servers."""
    document = await asyncio.to_thread(Document, data.text)
    try:
        found = await api.send("POST", "/api/forge/v1/explain", json={"agent": document.spec})
    except Refusal as refusal:
        return {"view": None, "problems": await _problems(document, str(refusal))}
    found["warnings"] = [*map(plainly, found["warnings"])]
    return {"view": render("playground/explanation.html", **found), "problems": []}


@post("/save", status_code=200)
async def save(request: Request[Any, Any, Any], api: Api, data: Body[ToSave]) -> Response[Json]:
    """Under the name that the edit began with, it is a new version. Under another, it is a new agent."""
    base = None
    try:
        spec = (await asyncio.to_thread(Document, data.text)).spec
        name = name.strip() if isinstance(name := spec.pop("name", ""), str) else name
        if base := data.base if data.base and data.base.name == name else None:
            change = {"content": spec, "expected_version": base.version}
            info = await api.send("PUT", AGENTS.route + "/{}", base.id, json=change)
        else:
            info = await api.send("POST", AGENTS.route, json={"content": {"name": name} | spec})
    except (ConfigError, Refusal) as error:
        return Response(await _refused(api, base, plainly(explain_error(request, error)[1])))
    notice = f"Saved version {info['version']}." if base else f"Saved {info['name']}."
    if base and base.version == info["version"]:
        notice = "Nothing had changed."
    address = AGENTS.address(info["id"])
    return Response({"address": address}, cookies=go_to(address, notice).cookies)


def _read(registry: Registry, typed: Typed) -> tuple[Document | None, Choices | None, ConfigError | None]:
    """As far as it gets: text that is not YAML has no document, and a spec of the wrong shape no form."""
    document = chosen = None
    try:
        document = Document(typed.text)
        chosen = Choices.of(document.spec)
        document = document.rewritten(edited(document.spec, typed.edits), registry.agents.as_text)
        chosen = Choices.of(document.spec)
        registry.runtime.check(registry.runtime.spec(document.spec))
    except ConfigError as error:
        return document, chosen, error
    return document, chosen, None


async def _form(api: Client, chosen: Choices) -> Json:
    return {"chosen": chosen, "offers": await offers_for(api, chosen), "sandbox": SANDBOX}


async def _problems(document: Document | None, message: str) -> list[Problem]:
    return await asyncio.to_thread(problems_in, document, message)


async def _refused(api: Client, base: Base | None, problem: str) -> Json:
    """After a conflict, the `base` is what the user has now been shown, so saving again goes through."""
    conflict = base and await conflict_since(api, AGENTS, base.id, base.version)
    reply: Json = {"view": render("playground/refusal.html", problem=problem, conflict=conflict)}
    if base and conflict:
        reply["base"] = conflict.newest and Base(base.id, base.name, conflict.newest["version"])
    return reply


router = Router("/playground", route_handlers=[page, edit, explain, save])
