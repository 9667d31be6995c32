"""The library's addresses."""

from litestar import Router, get
from litestar.di import Provide
from litestar.params import FromQuery

from forge_web._api import Api
from forge_web._forms import provide_form
from forge_web._library import picking, prompt_editor, skills
from forge_web._library.kinds import AGENTS
from forge_web._library.saved import AgentPages, PromptPages, list_page
from forge_web._pages import Html, View


@get("/")
async def front(view: View, api: Api, q: FromQuery[str] = "", page: FromQuery[str] = "") -> Html:
    return await list_page(view, api, AGENTS, q, page)


router = Router(
    "/library",
    route_handlers=[
        front,
        AgentPages,
        PromptPages,
        *prompt_editor.handlers,
        *skills.handlers,
        picking.choices,
    ],
    dependencies={"form": Provide(provide_form)},
)
