"""Users and their rights."""

from litestar import Router, get, post

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Json, Posted, Word
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.shared import OWN, address, done, explained, is_admin, require_admin

PATH = "/settings/users"


@get("/")
async def list_users(view: View, api: Api, page: Word = "") -> Html:
    users, following = await api.page(f"{OWN}/users", page_token=page or None)
    more = following and address(PATH, page=following)
    return await view.page("settings/users.html", users=users, more=more, first=page and PATH)


@get("/add")
async def add_form(view: View, api: Api) -> Html:
    return await _form(view, api, "", Fields())


@post("/add", status_code=200)
async def add_user(view: View, api: Api, form: Posted) -> Html:
    try:
        await api.send("POST", f"{OWN}/users", json={"id": form["id"]} | _rights(form))
    except Refusal as refusal:
        return await _form(view, api, "", form, explained(refusal))
    return go_to(PATH, f"Added {form['id']}.")


@get("/edit")
async def edit_form(view: View, api: Api, id: Word) -> Html:
    user = await api.get(f"{OWN}/user", id=id)
    shown = {key: ", ".join(user[key]) for key in ("departments", "projects")} | {"role": user["role"]}
    return await _form(view, api, id, Fields(shown | {f"seen_{key}": text for key, text in shown.items()}))


@post("/edit", status_code=200)
async def change_user(view: View, api: Api, form: Posted, id: Word) -> Html:
    """Only what was changed is sent, or an old form would give back a right that was just taken away."""
    user = await api.get(f"{OWN}/user", id=id)
    rights = {key: value for key, value in _rights(form).items() if form[key] != form[f"seen_{key}"]}
    for key in rights.keys() - {"role"}:
        rights[key] = _merged(user[key], {*form.listed(f"seen_{key}")}, rights[key])
    try:
        await api.send("PATCH", f"{OWN}/user", json=rights, id=id)
    except Refusal as refusal:
        return await _form(view, api, id, form, explained(refusal))
    return go_to(PATH if await is_admin(api) else "/settings", f"Saved {id}.")


@post("/remove")
async def remove_user(api: Api, id: Word) -> Html:
    return await done(api.send("DELETE", f"{OWN}/user", id=id), PATH, f"Removed {id}.")


def _rights(form: Fields) -> Json:
    return {
        "role": form["role"],
        "departments": form.listed("departments"),
        "projects": form.listed("projects"),
    }


def _merged(present: list[str], seen: set[str], typed: list[str]) -> list[str]:
    """With what was added and removed in the form. A name from a sign-in's claims may itself hold a comma."""
    removed = seen - {*typed}
    kept = [name for name in present if removed.isdisjoint(map(str.strip, name.split(",")))]
    return [*dict.fromkeys([*kept, *(name for name in typed if name not in seen)])]


async def _form(view: Viewer, api: Client, id: str, form: Fields, error: str = "") -> Html:
    await require_admin(api)
    tokens = await api.get(f"{OWN}/tokens", user=id) if id else []
    return await view.page("settings/user.html", id=id, form=form, error=error, tokens=tokens)


ROUTES = [Router(PATH, route_handlers=[list_users, add_form, add_user, edit_form, change_user, remove_user])]
