"""API tokens and signed-in browsers."""

from litestar import Router, get, post

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Posted, Word
from forge_web._pages import Html, View, Viewer
from forge_web._settings.shared import OWN, address, done, explained

PATH = "/settings/tokens"


@get("/")
async def list_tokens(view: View, api: Api) -> Html:
    return await _page(view, api, Fields(days="90"))


@post("/", status_code=200)
async def create_token(view: View, api: Api, form: Posted) -> Html:
    """The secret is in this reply alone: no address or cookie carries it."""
    try:
        wanted = {"name": form["name"], "days": form.number("days", "Expires")}
        made = await api.send("POST", f"{OWN}/tokens", json=wanted)
    except Refusal as refusal:
        return await _page(view, api, form, error=explained(refusal))
    return await _page(view, api, Fields(days="90"), secret=made["secret"])


@post("/revoke")
async def revoke_token(api: Api, id: Word, user: Word = "") -> Html:
    """`user` is whose page an admin is on."""
    back = address("/settings/users/edit", id=user) if user else PATH
    return await done(api.send("DELETE", f"{OWN}/tokens/{{}}", id), back, "Revoked.")


async def _page(view: Viewer, api: Client, form: Fields, *, error: str = "", secret: str = "") -> Html:
    tokens = await api.get(f"{OWN}/tokens")
    return await view.page("settings/tokens.html", tokens=tokens, form=form, error=error, secret=secret)


ROUTES = [Router(PATH, route_handlers=[list_tokens, create_token, revoke_token])]
