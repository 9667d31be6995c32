"""Skills from git, and the repositories of published ones."""

from litestar import get

from forge_web._api import Api, Client
from forge_web._forms import Fields, Json
from forge_web._pages import Html, View
from forge_web._settings.resources import Kind, Offer, routes_for
from forge_web._settings.shared import API, OWN, is_admin

_TEXTS = ("name", "url", "ref", "path", "description")


class Skills(Kind):
    path = home = "/settings/skills"
    noun, template, route = "skill", "settings/skill.html", f"{API}/settings/skills"

    async def catalog(self, api: Client) -> dict[str, Offer]:
        """Without their descriptions, which would take the place of each skill's own in the prompt."""
        return {
            known["name"]: Offer(known["name"], known["description"], known | {"description": ""})
            for known in await api.get(f"{API}/catalogs/skills")
        }

    def fields(self, manifest: Json) -> Fields:
        return Fields({key: manifest.get(key) or "" for key in _TEXTS})

    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        token = form.secret("token", is_stored=bool(stored.get("auth")))
        return {"type": "git", "auth": {"token": token} if token else None} | {
            key: form[key] for key in _TEXTS
        }


SKILLS = Skills()


@get("/settings/skills")
async def list_skills(view: View, api: Api) -> Html:
    if await is_admin(api):
        entries = await SKILLS.entries(api)
    else:
        usable = await api.get(f"{API}/skills")
        entries = [{"name": each["name"], "manifest": each} for each in usable if not each.get("metadata")]
    return await view.page(
        "settings/skills.html",
        entries=entries,
        catalog=await SKILLS.catalog(api),
        repositories=await api.all(f"{OWN}/repositories"),
    )


ROUTES = [list_skills, routes_for(SKILLS)]
