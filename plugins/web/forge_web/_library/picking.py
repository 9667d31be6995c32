"""The list in the dialog that picks an agent or a prompt."""

from typing import Literal

from litestar import get
from litestar.params import FromQuery

from forge_web._api import Api
from forge_web._library.kinds import AGENTS, PROMPTS
from forge_web._pages import Html, fragment

SHOWN = 30


@get("/choices")
async def choices(api: Api, kind: FromQuery[Literal["agents", "prompts"]], q: FromQuery[str] = "") -> Html:
    wanted = AGENTS if kind == "agents" else PROMPTS
    found, more = await wanted.search(api, q, SHOWN)
    names = [info["name"] for info in found if wanted is AGENTS and "/" in info["name"]]
    groups = [*dict.fromkeys(name.partition("/")[0] for name in names)]
    return fragment("library/choices.html", kind=wanted, found=found, groups=groups, more=more, q=q)
