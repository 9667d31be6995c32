"""Who may use a skill repository, and who may publish to it."""

from litestar import Router, get, post

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Json, Posted, Word
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.shared import OWN, address, done, explained, require_admin

PATH = "/settings/skills/repository"
_MAX_NAME = 200


@get("/")
async def show_repository(view: View, api: Api, name: Word = "") -> Html:
    """With no name, it is the form whose first grant makes one."""
    return await _page(view, api, name, Fields())


@post("/", status_code=200)
async def grant(view: View, api: Api, form: Posted, name: Word = "") -> Html:
    repository = name or form["repository"][:_MAX_NAME]
    try:
        await api.send(
            "POST", f"{OWN}/repositories/{{}}/grant", repository, json=_grant(form, form.listed("names"))
        )
    except Refusal as refusal:
        return await _page(view, api, name, form, explained(refusal))
    return go_to(address(PATH, name=repository), "Access granted.")


@post("/revoke")
async def revoke(api: Api, form: Posted, name: Word) -> Html:
    taken = _grant(form, [form["names"]])
    revoking = api.send("POST", f"{OWN}/repositories/{{}}/revoke", name, json=taken)
    return await done(revoking, address(PATH, name=name), "Access revoked.")


def _grant(form: Fields, names: list[str]) -> Json:
    if form["who"] != "everyone" and not names:
        raise Refusal(400, "Give at least one name, or choose “Everyone”.")
    return {"right": form["right"], "audience": {form["who"]: form["who"] == "everyone" or names}}


async def _page(view: Viewer, api: Client, name: str, form: Fields, error: str = "") -> Html:
    repository, skills = None, []
    if name:
        skills = await api.all(f"{OWN}/repositories/{{}}/skills", name)
        repository = next(
            (each for each in await api.all(f"{OWN}/repositories") if each["name"] == name), None
        )
    if not repository:
        await require_admin(api)
    return await view.page(
        "settings/repository.html", repository=repository, skills=skills, form=form, error=error
    )


ROUTES = [Router(PATH, route_handlers=[show_repository, grant, revoke])]
