"""The first visit: from nothing to a model that answers."""

from itertools import count

from litestar import Router, get, post
from litestar.params import FromPath

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Posted, Word
from forge_web._pages import Html, View, go_to
from forge_web._settings.models import PROVIDERS, needs_choice
from forge_web._settings.resources import Offer
from forge_web._settings.shared import API, address, explained, is_admin, require_admin

STARTER = "local/starter"


@get("/")
async def choose_provider(view: View, api: Api) -> Html:
    models = [model["name"] for model in await api.get(f"{API}/models")]
    admin = await is_admin(api)
    return await view.page(
        "settings/welcome.html",
        catalog=await PROVIDERS.catalog(api) if admin else {},
        working=await _working(api) if admin else [],
        has_starter=STARTER in models,
        ready=next((name for name in models if name != STARTER), ""),
    )


@get("/connect/{provider:str}")
async def connection_form(view: View, api: Api, provider: FromPath[str]) -> Html:
    offer = await _offer(api, provider)
    return await view.page(
        "settings/connect.html", offer=offer, form=PROVIDERS.fields(offer.manifest), error=""
    )


@post("/connect/{provider:str}", status_code=200)
async def connect(view: View, api: Api, form: Posted, provider: FromPath[str]) -> Html:
    offer = await _offer(api, provider)
    begun = PROVIDERS.fields(offer.manifest)
    form.update(type=begun["type"], first=begun["first"], name=await _free_name(api, begun["name"]))
    try:
        is_free = (form["name"] if form["type"] == "custom" else form["type"]) not in await _working(api)
        entry = await PROVIDERS.store(api, await PROVIDERS.manifest(api, form, {}), replace=is_free)
    except Refusal as refusal:
        return await view.page("settings/connect.html", offer=offer, form=form, error=explained(refusal))
    if needs_choice(entry["manifest"], form):
        return go_to(address("/welcome/model", name=entry["name"]))
    return await _to_chat(api, entry["name"], entry["manifest"]["models"][0]["name"])


@get("/model")
async def model_form(view: View, api: Api, name: Word) -> Html:
    return await view.page("settings/first_model.html", stored=await PROVIDERS.stored(api, name))


@post("/model")
async def choose_model(api: Api, form: Posted, name: Word) -> Html:
    stored = await PROVIDERS.stored(api, name)
    models = sorted(stored["models"], key=lambda model: model["name"] != form["first"])
    await PROVIDERS.store(api, stored | {"models": models}, replace=True)
    return await _to_chat(api, name, models[0]["name"])


async def _to_chat(api: Client, provider: str, model: str) -> Html:
    name, usable = f"{provider}/{model}", await api.get(f"{API}/models")
    is_default = usable and usable[0]["name"] == name
    return go_to(
        "/", "Connected. Say hello!" if is_default else f"Connected. Pick {name} below the message box."
    )


async def _working(api: Client) -> list[str]:
    """A provider that no longer loads, as when its key is lost, may be replaced from here."""
    return [entry["name"] for entry in await PROVIDERS.entries(api) if not entry["problem"]]


async def _offer(api: Client, provider: str) -> Offer:
    await require_admin(api)
    if not (offer := (await PROVIDERS.catalog(api)).get(provider)):
        raise Refusal(404, "There is no such provider.")
    return offer


async def _free_name(api: Client, wanted: str) -> str:
    taken = {entry["name"] for entry in await PROVIDERS.entries(api)}
    names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name not in taken)


ROUTES = [
    Router("/welcome", route_handlers=[choose_provider, connection_form, connect, model_form, choose_model])
]
