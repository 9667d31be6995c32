"""Adding, editing, testing and deleting, which go the same way for every kind of resource."""

import hashlib
import json
from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar

from attrs import frozen
from litestar import Request, Router, get, post
from litestar.params import QueryParameter

from forge_server import Refusal
from forge_web._api import Api, Client
from forge_web._forms import Fields, Json, Posted, Word
from forge_web._messages import plainly
from forge_web._pages import Html, View, Viewer, fragment, go_to
from forge_web._settings.shared import OWN, explained, require_admin

Offered = Annotated[str, QueryParameter(name="from", max_length=200)]
_SECRETS = ("key", "token", "value")
_PASTE_AGAIN = "\nThe new secret was not kept. Paste it again, or the old one stays."
_STALE = (
    "This was changed while you edited it, so nothing was saved. "
    "Saving again replaces that change. To see it, cancel and edit again."
)


@frozen
class Offer:
    """An entry of a catalog."""

    title: str
    description: str
    manifest: Json


class Kind(ABC):
    path: ClassVar[str]
    """Its forms are under this."""
    home: ClassVar[str]
    """The page that lists it."""
    noun: ClassVar[str]
    template: ClassVar[str]
    route: ClassVar[str]
    """Where the API keeps it."""

    @abstractmethod
    def fields(self, manifest: Json) -> Fields:
        """How its form begins. The API gives no secret, so none is in it."""

    @abstractmethod
    async def manifest(self, api: Client, form: Fields, stored: Json) -> Json:
        """`stored` is empty for a new one. Raises `Refusal`."""

    async def catalog(self, api: Client) -> dict[str, Offer]:
        return {}

    async def entries(self, api: Client) -> list[Json]:
        """Each has a `name` and a `manifest`, and says whether it is `read_only`."""
        return list(await api.get(self.route))

    async def store(self, api: Client, manifest: Json, *, replace: bool) -> Json:
        """Gives its entry."""
        return dict(await api.send("PUT" if replace else "POST", self.route, json={"manifest": manifest}))

    async def saved(self, view: Viewer, api: Client, entry: Json, form: Fields) -> Html:
        return go_to(self.home, f"Saved {entry['name']}.")

    async def trial(self, api: Client, name: str) -> Json:
        return dict(
            await api.send("POST", f"{OWN}/resources/{{}}/{{}}/test", self.route.split("/")[-1], name)
        )

    async def stored(self, api: Client, name: str) -> Json:
        """The manifest of one that may be edited."""
        await require_admin(api)
        for entry in await self.entries(api):
            if entry["name"] == name and entry["read_only"]:
                raise Refusal(409, f"{name} is set in forge.toml. Change that file, and restart Forge.")
            if entry["name"] == name and entry["manifest"]:
                return dict(entry["manifest"])
        raise Refusal(404, f"There is no {self.noun} {name[:80]!r}.")

    async def form(
        self, view: Viewer, form: Fields, name: str = "", stored: Json | None = None, **more: Any
    ) -> Html:
        values = {"error": "", "offer": None, "found": None, "seen": _fingerprint(stored or {})} | more
        return await view.page(self.template, kind=self, form=form, name=name, stored=stored or {}, **values)

    async def submit(self, view: Viewer, api: Client, form: Fields, name: str = "", **more: Any) -> Html:
        stored = await self.stored(api, name) if name else {}
        form["name"] = name or form["name"]
        try:
            if form["seen"] not in ("", _fingerprint(stored)):
                raise Refusal(409, _STALE)
            entry = await self.store(api, await self.manifest(api, form, stored), replace=bool(name))
        except Refusal as refusal:
            is_retyped = name and any(secret for field in _SECRETS for secret in form.each(field))
            error = explained(refusal) + (_PASTE_AGAIN if is_retyped else "")
            return await self.form(view, form, name, stored, error=error, **more)
        return await self.saved(view, api, entry, form)

    async def delete(self, view: Viewer, api: Client, name: str, *, force: bool) -> Html:
        try:
            await api.send("DELETE", f"{self.route}/{{}}", name, force=force or None)
        except Refusal as refusal:
            if "force=true" not in str(refusal):
                return go_to(self.home, explained(refusal))
            return await view.page("settings/in_use.html", kind=self, name=name, reason=plainly(refusal))
        return go_to(self.home, f"Deleted {name}.")


def _fingerprint(manifest: Json) -> str:
    """A form carries that of what it began from, which has no secret in it."""
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()


def routes_for(kind: Kind) -> Router:
    @get("/add")
    async def add_form(view: View, api: Api, offered: Offered = "") -> Html:
        await require_admin(api)
        offer = (await kind.catalog(api)).get(offered)
        return await kind.form(view, kind.fields(offer.manifest if offer else {}), offer=offer)

    @post("/add", status_code=200)
    async def add(view: View, api: Api, form: Posted, offered: Offered = "") -> Html:
        await require_admin(api)
        return await kind.submit(view, api, form, offer=(await kind.catalog(api)).get(offered))

    @get("/edit")
    async def edit_form(view: View, api: Api, name: Word) -> Html:
        stored = await kind.stored(api, name)
        return await kind.form(view, kind.fields(stored), name, stored)

    @post("/edit", status_code=200)
    async def edit(view: View, api: Api, form: Posted, name: Word) -> Html:
        return await kind.submit(view, api, form, name)

    @post("/test", status_code=200)
    async def test(request: Request[Any, Any, Any], api: Api, name: Word) -> Html:
        outcome = await kind.trial(api, name)
        if "text/html" in request.headers.get("accept", ""):  # No script has caught the form.
            return go_to(kind.home, plainly(outcome["message"]))
        return fragment("settings/outcome.html", ok=outcome["ok"], message=plainly(outcome["message"]))

    @post("/delete", status_code=200)
    async def delete(view: View, api: Api, form: Posted, name: Word) -> Html:
        return await kind.delete(view, api, name, force=bool(form["force"]))

    return Router(kind.path, route_handlers=[add_form, add, edit_form, edit, test, delete])
