"""A browser's way in and out. The server makes and ends the cookie; these pages pass it on."""

import re
from http.cookies import SimpleCookie

import httpx2
from litestar import get, post
from litestar.datastructures import Cookie
from litestar.params import FromQuery

from forge_server import PUBLIC, Refusal, own_path
from forge_web._api import Api
from forge_web._forms import Posted
from forge_web._messages import plainly
from forge_web._pages import Html, View, Viewer, go_to
from forge_web._settings.shared import API, OWN

_WRONG = "That token is wrong, has expired or was revoked. Copy it again, or ask for a new one."


@get("/sign-in", opt=PUBLIC, name="sign_in_page")
async def sign_in_form(view: View, api: Api, return_to: FromQuery[str] = "/") -> Html:
    """The server knows this route by its name, and sends a failed sign-in here."""
    reply = await api.request("GET", f"{OWN}/sign-in")
    way = reply.json()["data"]
    if way["method"] == "none":
        return go_to(own_path(return_to))
    return _with_cookies(_page(view, way["method"], return_to, plainly(way["failure"] or "")), reply)


@post("/sign-in", opt=PUBLIC, status_code=200)
async def sign_in(view: View, api: Api, form: Posted) -> Html:
    token = form["token"].removeprefix("Bearer ")
    try:
        if not re.fullmatch(r"[!-~]{1,500}", token):  # No header could carry it.
            raise Refusal(401, _WRONG)
        reply = await api.request("POST", f"{OWN}/sign-in", headers={"authorization": f"Bearer {token}"})
    except Refusal as refusal:
        method = (await api.get(f"{OWN}/sign-in"))["method"]
        return _page(view, method, form["return_to"], _WRONG if refusal.status == 401 else str(refusal))
    return _with_cookies(go_to(own_path(form["return_to"])), reply)


@post("/sign-out", opt=PUBLIC)
async def sign_out(api: Api) -> Html:
    return _with_cookies(
        go_to("/sign-in", "You are signed out."), await api.request("POST", f"{API}/auth/logout")
    )


def _page(view: Viewer, method: str, return_to: str, error: str) -> Html:
    return view.anonymous_page(
        "settings/sign_in.html", method=method, return_to=own_path(return_to), error=error
    )


def _with_cookies(page: Html, reply: httpx2.Response) -> Html:
    for header in reply.headers.get_list("set-cookie"):
        for key, given in SimpleCookie(header).items():
            page.set_cookie(
                Cookie(
                    key,
                    value=given.value,
                    max_age=int(given["max-age"]),
                    secure=bool(given["secure"]),
                    httponly=bool(given["httponly"]),
                    samesite=given["samesite"],
                )
            )
    return page


ROUTES = [sign_in_form, sign_in, sign_out]
