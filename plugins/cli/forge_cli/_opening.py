"""From `-a`, `-m` and `-s` to a session, refusing a wrong spec before anything is stored."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click
from attrs import define, field

from forge_cli._acting import Actor, actor_for
from forge_cli._completion import complete_agent, complete_session
from forge_cli._display.streams import say
from forge_cli._display.wording import attachment_text
from forge_cli._naming import AGENT_HELP, UnknownAgent, spec_named
from forge_core import Attachment, Runtime, Session, SessionNotFound, Turn

_OPTIONS = [
    click.option(
        "-a",
        "--agent",
        metavar="AGENT",
        shell_complete=complete_agent,
        help=f"{AGENT_HELP} [default: {{model: default}}]",
    ),
    click.option("-m", "--model", metavar="MODEL", help="provider/model, to replace the spec's."),
    click.option(
        "-s",
        "--session",
        "id",
        metavar="SESSION",
        shell_complete=complete_session,
        help="A session, new or existing.",
    ),
    click.option("--department", metavar="NAME", help="The department of a new session."),
    click.option("--project", metavar="NAME", help="The project of a new session."),
]


def session_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `open_session` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@define
class Opened:
    """A session, and what goes with its next message."""

    runtime: Runtime
    session: Session
    model: str | None = None
    """What the session switches to."""
    attachments: list[Attachment] = field(factory=list)

    @property
    def model_name(self) -> str:
        return self.model or self.session.spec.model.name

    def switch_model(self, name: str) -> None:
        spec = self.runtime.spec(self.session.spec, model=name)
        self.runtime.check(spec)
        self.model = spec.model.name

    def attach(self, paths: Iterable[str]) -> None:
        for attachment in [Attachment.from_path(path) for path in paths]:
            self.attachments.append(attachment)
            say(f"Attached {attachment_text(attachment)}", dim=True)

    async def send(self, message: str) -> Turn:
        is_new = not self.session.events
        turn = await self.session.send(message, attachments=self.attachments, model=self.model)
        self.attachments.clear()
        if is_new:
            say(f"Session {self.session.id}", dim=True)
        return turn


async def open_session(
    runtime: Runtime, *, agent: str | None, model: str | None, id: str | None, **scope: Any
) -> Opened:
    actor = actor_for(runtime)
    if id is not None:
        with suppress(SessionNotFound):
            return await _continued(actor, await actor.open_session(id, **scope), agent, model)
    if agent is None:
        spec = runtime.spec({"model": "default" if model is None else model})
    else:
        spec = await spec_named(actor, agent, model)
    runtime.check(spec)
    session = await actor.start_session(spec, id, **scope)
    if spec.notice:
        say(spec.notice, fg="yellow")
    return Opened(runtime, session)


async def _continued(actor: Actor, session: Session, agent: str | None, model: str | None) -> Opened:
    runtime = actor.runtime
    spec = session.spec if model is None else runtime.spec(session.spec, model=model)
    runtime.check(spec)
    keeps = f"The session {session.id!r} keeps the spec it began with"
    try:
        if agent is not None and (given := await spec_named(actor, agent, model)).data != spec.data:
            say(f"{keeps}, not {given.origin}.", fg="yellow")
    except UnknownAgent as error:  # A conversation outlives its saved agent.
        say(f"{error} {keeps}.", fg="yellow")
    return Opened(runtime, session, model)
