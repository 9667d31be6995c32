"""Where sandboxes run, what they start from, and the user's own named ones."""

import json
from contextlib import suppress

from litestar import get, post

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Json, Posted, Word
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.resources import Kind, routes_for
from forge_web._settings.shared import API, OWN, done, explained, is_admin

HOME = "/settings/sandboxes"


class Environments(Kind):
    path, home, noun = f"{HOME}/environments", HOME, "environment"
    template, route = "settings/environment.html", f"{API}/sandbox-environments"

    async def entries(self, api: Client) -> list[Json]:
        return [entry | {"problem": entry["status_reason"]} for entry in await api.all(self.route)]

    def fields(self, manifest: Json) -> Fields:
        variables = manifest.get("environment_variables") or {}
        memory = (manifest.get("resources") or {}).get("memory")
        return Fields(
            name=manifest.get("name", ""),
            description=manifest.get("description") or "",
            script=(manifest.get("image") or {}).get("build_script") or "",
            variables="\n".join(f"{name}={_quoted(value)}" for name, value in variables.items()),
            network="on" if (manifest.get("networking") or {}).get("network_block_all") is False else "",
            memory=f"{memory:g}" if memory else "",
        )

    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        return {
            "name": form["name"],
            "description": form["description"],
            "image": {"build_script": form["script"]} if form["script"] else None,
            "environment_variables": _variables(form),
            "networking": {"network_block_all": not form["network"]},
            "resources": {"memory": form.number("memory", "Memory")},
        }


class E2b(Kind):
    path, home, noun = f"{HOME}/e2b", HOME, "sandbox provider"
    template, route = "settings/e2b.html", f"{OWN}/sandbox-providers"

    def fields(self, manifest: Json) -> Fields:
        return Fields({key: str(manifest.get(key) or "") for key in ("domain", "idle_timeout")})

    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        if not (key := form.secret("key", is_stored=bool(stored))):
            raise Refusal(400, "Paste your E2B API key.")
        idle = form.number("idle_timeout", "Idle seconds")
        return {
            "type": "e2b",
            "auth": {"api_key": key},
            "domain": form["domain"] or None,
            "idle_timeout": idle,
        }

    async def store(self, api: Client, manifest: Json, *, replace: bool) -> Json:
        return await super().store(api, manifest, replace=True)

    async def trial(self, api: Client, name: str) -> Json:
        """The API tries only the default provider, which is the one whose row has the button."""
        return await ENVIRONMENTS.trial(api, "default")


ENVIRONMENTS, E2B = Environments(), E2b()


@get(HOME)
async def list_sandboxes(view: View, api: Api) -> Html:
    return await _page(view, api, Fields())


@post(HOME, status_code=200)
async def create_sandbox(view: View, api: Api, form: Posted) -> Html:
    try:
        await api.send(
            "POST", f"{OWN}/sandboxes", json={"name": form["name"], "template": form["template"] or None}
        )
    except Refusal as refusal:
        return await _page(view, api, form, explained(refusal))
    return go_to(HOME, f"{form['name']} is ready.")


@post(f"{HOME}/delete")
async def delete_sandbox(api: Api, name: Word) -> Html:
    return await done(api.send("DELETE", f"{OWN}/sandbox", name=name), HOME, f"Deleted {name}.")


async def _page(view: Viewer, api: Client, form: Fields, error: str = "") -> Html:
    first, _ = await api.page(
        f"{OWN}/sandboxes", limit=100
    )  # The named ones come first, and are at most 100.
    return await view.page(
        "settings/sandboxes.html",
        providers=await E2B.entries(api) if await is_admin(api) else [],
        environments=await ENVIRONMENTS.entries(api),
        mine=[sandbox for sandbox in first if sandbox["name"]],
        form=form,
        error=error,
    )


def _variables(form: Fields) -> dict[str, str]:
    variables = {}
    for number, line in enumerate(form["variables"].split("\n"), 1):
        name, equals, value = line.partition("=")
        if line.strip() and not equals:
            raise Refusal(400, f"Variables: line {number} has no “=”. Write NAME=value.")
        if name.strip() in variables:
            raise Refusal(400, f"Variables: line {number} sets {name.strip()[:80]} again. Keep one of them.")
        if equals:
            variables[name.strip()] = _unquoted(value.strip())
    return variables


def _quoted(value: str) -> str:
    """If it would not otherwise come back whole from its line."""
    return value if value.isprintable() and value == _unquoted(value.strip()) else json.dumps(value)


def _unquoted(value: str) -> str:
    if value.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(value))
    return value


ROUTES = [list_sandboxes, create_sandbox, delete_sandbox, routes_for(ENVIRONMENTS), routes_for(E2B)]
