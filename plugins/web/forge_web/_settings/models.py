"""Model providers."""

import re

from litestar import get

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import KEEP, Fields, Json, fields_of
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.discovery import as_models, chat_models, located
from forge_web._settings.resources import Kind, Offer, routes_for
from forge_web._settings.shared import API, address, explained, is_admin
from forge_web._wording import counted

MAX_TICKED = 100
"""Of those that are found, so that they fit in a manifest and a menu."""
_VENDORS = {
    "openai": ("OpenAI", "GPT models"),
    "anthropic": ("Anthropic", "Claude models"),
    "google-gemini": ("Google Gemini", "Gemini models"),
    "fireworks": ("Fireworks", "Open models, hosted"),
    "zai": ("Z.ai", "GLM models"),
    "moonshot": ("Moonshot", "Kimi models"),
    "alibaba": ("Alibaba Cloud", "Qwen models"),
    "together": ("Together", "Open models, hosted"),
}
_SERVERS = {
    "ollama": Offer(
        "Ollama",
        "On the computer that runs Forge",
        {"type": "custom", "name": "my-ollama", "base_url": "http://127.0.0.1:11434/v1"},
    ),
    "custom": Offer(
        "Another server", "Any that speaks OpenAI's API", {"type": "custom", "name": "my-server"}
    ),
}
_LOOPBACK = re.compile(r"(?i)(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)")
_NO_LIST = (
    "It answers, but lists no chat models. Check the address, which often ends in /v1. "
    "If that is right, type a model's id under “More options”."
)


class Providers(Kind):
    path = home = "/settings/models"
    noun, template, route = "provider", "settings/provider.html", f"{API}/settings/model-providers"

    async def catalog(self, api: Client) -> dict[str, Offer]:
        offers = {}
        for known in await api.get(f"{API}/catalogs/model-providers"):
            title, description = _VENDORS.get(known["type"], (known["type"], ""))
            if known["type"] != "custom":
                offers[known["type"]] = Offer(title, description, known)
        return offers | _SERVERS

    def fields(self, manifest: Json) -> Fields:
        names = [model["name"] for model in manifest.get("models", ())]
        return fields_of(
            ("type", manifest.get("type", "custom")),
            *((key, manifest.get(key) or "") for key in ("name", "base_url")),
            *(("model", name) for name in names),
            ("first", next(iter(names), "")),
        )

    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        """A new key or address is tried first, so that nothing broken is stored."""
        manifest, typed = _connection(form, stored), form.listed("ids")
        kept = [model for model in stored.get("models", ()) if model["name"] in form.each("model")]
        ids = [*form.each("found"), *typed]
        if not stored:
            manifest, found = await located(api, manifest)
            if not (ids := typed or sorted(found, key=lambda id: id != form["first"])[:MAX_TICKED]):
                raise Refusal(400, _NO_LIST)
        elif form["key"] or form["remove_key"] or manifest["base_url"] != stored["base_url"]:
            await chat_models(api, manifest)
        if not (models := as_models(ids, kept)):
            raise Refusal(400, "Tick at least one model.")
        return manifest | {"models": sorted(models, key=lambda model: model["name"] != form["first"])}

    async def saved(self, view: Viewer, api: Client, entry: Json, form: Fields) -> Html:
        name, stored = entry["name"], entry["manifest"]
        if form["then"] == "find":
            return await self._with_more_models(view, api, name, stored)
        if needs_choice(stored, form):
            notice = f"Found {counted(len(stored['models']), 'model')}. Choose which to offer."
            return go_to(address(f"{self.path}/edit", name=name), notice)
        return go_to(self.home, f"Saved {name}.")

    async def _with_more_models(self, view: Viewer, api: Client, name: str, stored: Json) -> Html:
        form, known = self.fields(stored), {model["model_id"] for model in stored["models"]}
        try:
            found = [id for id in await chat_models(api, stored) if id not in known]
        except Refusal as refusal:
            return await self.form(view, form, name, stored, error=explained(refusal))
        return await self.form(view, form, name, stored, found=found)


PROVIDERS = Providers()


@get("/settings/models")
async def list_models(view: View, api: Api) -> Html:
    admin = await is_admin(api)
    return await view.page(
        "settings/models.html",
        models=await api.get(f"{API}/models"),
        entries=await PROVIDERS.entries(api) if admin else [],
        catalog=await PROVIDERS.catalog(api),
    )


def needs_choice(stored: Json, form: Fields) -> bool:
    """Whether several models were found, and neither the user nor the catalog has said which comes first."""
    first, *others = stored["models"]
    return bool(others) and not (form["ids"] or form["then"]) and first["name"] != form["first"]


def _connection(form: Fields, stored: Json) -> Json:
    kind, base_url = stored.get("type") or form["type"], form["base_url"]
    key = form.secret("key", is_stored=bool(stored.get("auth")))
    if kind == "custom" and not base_url:
        raise Refusal(400, "Give the server's address.")
    if kind != "custom" and not key:
        raise Refusal(400, "Paste your API key.")
    if key != KEEP and not re.fullmatch(r"[!-~]*", key):
        raise Refusal(400, "That is not an API key: it has a space or an unusual character. Copy it again.")
    if base_url and "://" not in base_url:
        base_url = f"{'http' if _LOOPBACK.match(base_url) else 'https'}://{base_url}"
    manifest = {"type": kind, "base_url": base_url or None, "auth": {"api_key": key} if key else None}
    return manifest | ({"name": form["name"]} if kind == "custom" else {})


ROUTES = [list_models, routes_for(PROVIDERS)]
