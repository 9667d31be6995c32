"""`forge resume`."""

import asyncio
from collections.abc import Sequence
from typing import Any

import click

from forge_cli._acting import actor_for
from forge_cli._advice import conclude
from forge_cli._completion import complete_session
from forge_cli._conversation import work
from forge_cli._display.streams import emit_event, say
from forge_cli._forms import reply_from
from forge_cli._runtime import pass_runtime
from forge_cli._status import DONE
from forge_core import Answer, InputError, Runtime, Session
from forge_core.events import Answered, Asked
from forge_core.plugin import QUESTION

ALL = "all"


@click.command(short_help="Answer a paused session, or go on after a crash.")
@click.argument("id", metavar="SESSION", shell_complete=complete_session)
@click.option("--allow", multiple=True, metavar="ID|all", help="Let a call run, or go on after a sign-in.")
@click.option("--deny", multiple=True, metavar="ID|all", help="Refuse a call or a question.")
@click.option("--answer", multiple=True, metavar="ID=TEXT", help="Reply to a question; to a form, with JSON.")
@click.option("--reason", default="", help="What the model is told about the denials.")
@click.option("--for-session", is_flag=True, help="Allow those tools for the rest of the session.")
@click.option("--json", "as_json", is_flag=True, help="Print the events, one a line. Never prompts.")
@pass_runtime
async def resume(runtime: Runtime, id: str, as_json: bool, **options: Any) -> int:
    """Answer the open requests of SESSION, or with no answer, go on after a crash or a failure.

    --allow, --deny and --answer can be repeated. `all` means the open requests not otherwise named.
    """
    session = await actor_for(runtime).open_session(id)
    answers = _answers(session, **options)
    resuming = asyncio.create_task(session.resume(*answers))
    if not (await resuming).joined:
        return conclude(await work(runtime, session, resuming, as_json=as_json))
    ids = {answer.request for answer in answers}
    for event in session.events if as_json else ():
        if isinstance(event, Answered) and event.answer.request in ids:
            emit_event(session.id, event)
    say("Answered. The turn goes on in the process that runs it.")
    return DONE


def _answers(
    session: Session,
    allow: Sequence[str],
    deny: Sequence[str],
    answer: Sequence[str],
    reason: str,
    for_session: bool,
) -> list[Answer]:
    if both := set(allow) & set(deny):
        raise InputError(f"{min(both)!r} is both allowed and denied. Give it to one of --allow and --deny.")
    if reason and not deny:
        raise InputError("--reason explains a denial. Add --deny ID, or leave it out.")
    if for_session and not allow:
        raise InputError("--for-session widens an approval. Add --allow ID, or leave it out.")
    replies = [_reply(session, text) for text in answer]
    named = {*allow, *deny, *(reply.request for reply in replies)}
    rest = [request for request in session.requests if request.id not in named]
    allowed = _expanded(allow, [request.id for request in rest if request.kind != QUESTION])
    answers = [
        *(Answer(id, "allow_session" if for_session else "allow") for id in allowed),
        *(Answer(id, "deny", reason) for id in _expanded(deny, [request.id for request in rest])),
        *replies,
    ]
    if named and not answers:  # A spent `all` is a repeat, whereas no answer would retry a failed turn.
        return [event.answer for event in session.events if isinstance(event, Answered)][-1:]
    return answers


def _expanded(ids: Sequence[str], rest: Sequence[str]) -> list[str]:
    return [each for id in ids for each in (rest if id == ALL else [id])]


def _reply(session: Session, option: str) -> Answer:
    id, equals, text = option.partition("=")
    if not (id and equals):
        raise InputError(f"--answer {option!r} names no request. Write --answer ID=TEXT.")
    asked = {event.request.id: event.request for event in session.events if isinstance(event, Asked)}
    return Answer(id, "reply", reply_from(asked[id], text) if id in asked else text)
