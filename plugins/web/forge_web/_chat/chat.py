"""A session as one visitor may see it, and the pieces of HTML that it is drawn in."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Self
from urllib.parse import quote

from attrs import define
from litestar import Request
from markupsafe import Markup

from forge_core import InputError, SessionInfo
from forge_registry import Forbidden, Registry
from forge_server import Refusal, explain_error
from forge_web._chat import calls
from forge_web._chat.cards import Card
from forge_web._chat.parts import Part, Prose, Step
from forge_web._chat.starting import STARTER
from forge_web._chat.transcript import Transcript
from forge_web._chat.window import SIZE, Window, read_window
from forge_web._templates import render
from forge_workspace import SandboxOpened

AnyRequest = Request[Any, Any, Any]
_NEEDS = {"approval": "your approval", "sign_in": "you to sign in"}
_ENDINGS = {"done": "The agent has answered.", "failed": "The agent could not answer."}


def address_of(session: str) -> str:
    return f"/chat/{quote(session, safe='')}"


async def find(registry: Registry, id: str) -> SessionInfo:
    try:
        return await registry.sessions.info(id)
    except InputError as error:  # Its message offers ids, which mean nothing here.
        raise Refusal(404, "There is no such chat. It was deleted, or is not shared with you.") from error


def fit_to_show(request: AnyRequest, text: str) -> str:
    return explain_error(request, Refusal(400, text))[1]


@define
class Chat:
    info: SessionInfo
    user: str
    may_change: bool
    window: Window
    transcript: Transcript

    @classmethod
    async def read(cls, request: AnyRequest, registry: Registry, id: str, size: int = SIZE) -> Self:
        info, runtime = await find(registry, id), registry.runtime
        try:
            may_change = bool(await registry.sessions.info(id, action="change"))
        except Forbidden:
            may_change = False
        window = await read_window(runtime, id, size)
        transcript = Transcript(window, partial(fit_to_show, request), may_change=may_change)
        if window.has_earlier and may_change:
            transcript.has_sandbox = bool(await runtime.events(id, SandboxOpened, last=1))
        return cls(info, registry.user, may_change, window, transcript)

    @property
    def address(self) -> str:
        return address_of(self.info.id)

    @property
    def cards(self) -> list[Card]:
        drawn = {view.request.id for view in self.transcript.views.values() if view.request}
        return [Card(request, id in drawn) for id, request in self.transcript.requests.items()]

    @property
    def awaits_starter(self) -> bool:
        """Nothing has come from it in this chat yet, so it may be downloading."""
        spoke = self.window.has_earlier or any(
            isinstance(part, Prose | Step) for part in self.transcript.parts
        )
        return self.info.model == STARTER and not spoke

    @property
    def state(self) -> dict[str, Any]:
        """What a page needs in order to ask for the rest. `news` is for screen readers."""
        transcript = self.transcript
        return {
            "seen": transcript.seen,
            "settled": transcript.settled,
            "running": transcript.is_running,
            "news": self._news(),
        }

    def draw(self, template: str, **values: Any) -> Markup:
        return render(f"chat/{template}.html", chat=self, calls=calls, **values)

    def draw_parts(self, parts: Iterable[Part]) -> Markup:
        return Markup().join(
            self.draw("part", part=part, inside=self.draw_parts(getattr(part, "children", ())))
            for part in parts
        )

    def _news(self) -> dict[str, str]:
        """`about` tells one piece from the next, which may have the same words."""
        if waiting := self.cards:
            need = _NEEDS.get(waiting[-1].kind, "your reply")
            return {"about": waiting[-1].id, "text": f"The agent is waiting for {need}."}
        if ending := self.transcript.ending:
            return {"about": ending.turn, "text": _ENDINGS.get(ending.status, "")}
        return {"about": "", "text": ""}
