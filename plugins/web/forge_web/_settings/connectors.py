"""MCP servers, and each user's own sign-in to them."""

import secrets
from typing import Any

from litestar import Request, get, post

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import KEEP, Fields, Json, Word, fields_of
from forge_web._pages import Html, View
from forge_web._settings.resources import Kind, Offer, routes_for
from forge_web._settings.shared import API, address, done, is_admin

_VISIT = "forge_visit"


class Connectors(Kind):
    path = home = "/settings/connectors"
    noun, template, route = "connector", "settings/connector.html", f"{API}/settings/mcp-servers"

    async def catalog(self, api: Client) -> dict[str, Offer]:
        offers = {}
        for known in await api.get(f"{API}/catalogs/mcp-servers"):
            if "needs sign-in" in known["description"]:  # Otherwise only its first refusal would show that.
                known["auth"] = {"type": "dcr"}
            offers[known["name"]] = Offer(known["name"], known["description"], known)
        return offers

    def fields(self, manifest: Json) -> Fields:
        auth = manifest.get("auth") or {}
        return fields_of(
            *((key, manifest.get(key, "")) for key in ("name", "url", "description")),
            ("auth", auth.get("type", "")),
            *(("header", name) for name in auth.get("headers", ())),
        )

    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        auth: Json | None = {"type": form["auth"]} if form["auth"] else None
        if form["auth"] == "header":
            auth = {
                "type": "header",
                "headers": _headers(form, (stored.get("auth") or {}).get("headers", {})),
            }
        return {"type": "remote", "auth": auth} | {key: form[key] for key in ("name", "url", "description")}


CONNECTORS = Connectors()


@get("/settings/connectors")
async def list_connectors(
    request: Request[Any, Any, Any], view: View, api: Api, visit: Word = "", reason: Word = ""
) -> Html:
    """A failed sign-in comes back with its reason. `visit` keeps others' links from giving one."""
    own_visit = request.cookies.get(_VISIT, "")[:32] or secrets.token_hex(16)
    if await is_admin(api):
        entries = await CONNECTORS.entries(api)
    else:
        entries = [
            {"name": each["name"], "manifest": each, "auth_status": each["auth_status"], "problem": None}
            for each in await api.get(f"{API}/mcp-servers")
        ]
    links = {
        entry["name"]: await _sign_in_link(api, entry["name"], own_visit)
        for entry in entries
        if entry["auth_status"]["status"] == "auth_required" and not entry["problem"]
    }
    page = await view.page(
        "settings/connectors.html",
        entries=entries,
        links=links,
        catalog=await CONNECTORS.catalog(api),
        failure=reason if visit == own_visit else "",
    )
    page.set_cookie(_VISIT, own_visit, path=CONNECTORS.home, httponly=True)
    return page


@post("/settings/connectors/sign-out")
async def sign_out(api: Api, name: Word) -> Html:
    leaving = api.send("DELETE", f"{API}/mcp-servers/{{}}/authorize", name)
    return await done(leaving, CONNECTORS.home, f"You are signed out of {name}.")


async def _sign_in_link(api: Client, name: str, visit: str) -> str | None:
    route, query = f"{API}/mcp-servers/{{}}/authorize", {"return_to": address(CONNECTORS.home, visit=visit)}
    link: str | None = (await api.request("GET", route, name, params=query)).json().get("authorization_url")
    return link


def _headers(form: Fields, stored: Json) -> dict[str, str]:
    headers = {}
    for name, value in zip(form.each("header"), form.each("value"), strict=False):
        if value and not name:
            raise Refusal(400, "A secret has no header. Give the header's name, such as Authorization.")
        if name and not (value or name in stored):
            raise Refusal(400, f"Paste the secret for {name[:80]}, or clear that header's name.")
        if name:
            is_bare_token = name.lower() == "authorization" and value and " " not in value
            headers[name] = f"Bearer {value}" if is_bare_token else value or KEEP
    if not headers:
        raise Refusal(400, "Give a header and its secret, or choose another way to sign in.")
    return headers


ROUTES = [list_connectors, sign_out, routes_for(CONNECTORS)]
