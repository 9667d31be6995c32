"""The audit trail."""

from datetime import UTC, date, datetime

from litestar import get

from forge_server import Refusal
from forge_web._api import Api
from forge_web._forms import Json, Word
from forge_web._pages import Html, View
from forge_web._settings.shared import OWN, address, explained

PATH = "/settings/audit"


@get(PATH)
async def show_audit_trail(
    view: View,
    api: Api,
    user: Word = "",
    kind: Word = "",
    action: Word = "",
    name: Word = "",
    since: Word = "",
    page: Word = "",
) -> Html:
    filters = {"user": user.strip(), "kind": kind, "action": action, "name": name.strip(), "since": since}
    entries, following, error = list[Json](), None, ""
    try:
        query = filters | {"since": _midnight(since), "page_token": page or None}
        entries, following = await api.page(f"{OWN}/audit", **query)
    except Refusal as refusal:
        error = explained(refusal)
    return await view.page(
        "settings/audit.html",
        entries=[entry | {"details": _details(entry["details"])} for entry in entries],
        filters=filters,
        error=error,
        more=following and address(PATH, **filters, page=following),
        first=page and address(PATH, **filters),
    )


def _midnight(day: str) -> str | None:
    try:
        return f"{date.fromisoformat(day)}T00:00:00Z" if day else None
    except ValueError:
        raise Refusal(400, "Since: give a date, such as 2030-01-31.") from None


def _details(details: Json) -> list[str]:
    return [
        f"{key.replace('_', ' ')}: {text}" for key, value in details.items() if (text := _text(key, value))
    ]


def _text(key: str, value: object) -> str:
    match value:
        case bool() | None:
            return "yes" if value else ""
        case float() if key.endswith("_at"):
            return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M} UTC"
        case list():
            return ", ".join(map(str, value))
        case dict():
            return "; ".join(_details(value))
    return str(value)


ROUTES = [show_audit_trail]
