"""What a client gives a turn, as Forge's messages and answers."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Literal

from attrs import frozen

from forge_core import Answer, Attachment, InputError, Request
from forge_core.events import Asked
from forge_core.plugin import APPROVAL, parse_json
from forge_server._compatible.turns.messages import tool_info
from forge_server._compatible.turns.transcript import Transcript, is_sign_in
from forge_server._http.errors import Refusal

MAX_ITEMS = 200
_DATA_URI = re.compile(r"data:(?P<type>[\w.+-]{1,100}/[\w.+-]{1,100})?(;[^;,]{1,100}){0,5};base64,", re.ASCII)


@frozen
class Text:
    type: Literal["text"]
    text: str


@frozen
class File:
    type: Literal["file"]
    name: str
    data: str


@frozen
class Message:
    type: Literal["user.message"]
    content: str | list[Text | File]


@frozen
class Decision:
    status: Literal["allow", "deny"]
    reason: str | None = None


@frozen
class Approval:
    type: Literal["user.tool_approval"]
    thread_id: str
    tool_call_id: str
    approval: Decision


@frozen
class ToolResponse:
    type: Literal["user.tool_response"]
    thread_id: str
    tool_call_id: str
    content: str


@frozen
class SignedIn:
    type: Literal["user.mcp_auth_continue"]


@frozen
class ForSession:
    type: Literal["allow_session"]
    expire_at: str | None = None


@frozen
class Policy:
    server_name: str
    name: str
    action: ForSession


@frozen
class Policies:
    type: Literal["user.tool_approval_policy"]
    policies: list[Policy]


Answering = Approval | ToolResponse | SignedIn | Policies


def check_count(items: Sequence[object]) -> None:
    if len(items) > MAX_ITEMS:
        raise Refusal(422, f"That is more than {MAX_ITEMS} items. Send fewer.")


def read_message(given: Iterable[Message]) -> tuple[str, list[Attachment]]:
    """Several messages make one."""
    parts: list[Text | File] = []
    for message in given:
        parts += [Text("text", message.content)] if isinstance(message.content, str) else message.content
    check_count(parts)
    files = [_attachment(part) for part in parts if isinstance(part, File)]
    text = "\n\n".join(part.text for part in parts if isinstance(part, Text))
    if files and not text.strip():
        text = f"Attached: {', '.join(file.name for file in files)}"
    return text, files


def _attachment(file: File) -> Attachment:
    if not (file.name.strip() and file.name.isprintable() and len(file.name) <= 255):
        raise Refusal(400, "A file's name must be 1 to 255 printable characters on one line.")
    try:
        if not (header := _DATA_URI.match(file.data)):
            raise ValueError("it does not begin so")
        content = base64.b64decode("".join(file.data[header.end() :].split()), validate=True)
    except ValueError as error:
        raise Refusal(400, f"{file.name}: write its data as data:TYPE;base64,CONTENT ({error}).") from error
    try:
        return Attachment.from_bytes(content, file.name, header["type"])
    except InputError as error:
        raise Refusal(413, str(error)) from error


def read_answers(transcript: Transcript, item: Answering) -> list[Answer]:
    """A request that was answered before is found too, so that a repeat changes nothing."""
    match item:
        case Approval(approval=decision):
            request = _request_about(transcript, item, approval=True)
            return [request.allow() if decision.status == "allow" else request.deny(decision.reason or "")]
        case ToolResponse(content=content):
            request = _request_about(transcript, item, approval=False)
            return [request.reply(_reply_value(request, content))]
        case SignedIn():
            waiting = [asked.request for asked in _open(transcript) if is_sign_in(asked.request)]
            earlier = [asked.request for asked in _candidates(transcript) if is_sign_in(asked.request)]
            if not earlier:
                raise InputError("The turn does not wait for a sign-in.")
            return [request.reply(True) for request in waiting or earlier[:1]]
    if not item.policies:
        raise InputError("`policies` is empty. Name a tool.")
    check_count(item.policies)
    return [_standing_approval(transcript, policy) for policy in item.policies]


def _open(transcript: Transcript) -> Iterable[Asked]:
    return transcript.open[transcript.latest.last if transcript.latest else ""].values()


def _candidates(transcript: Transcript) -> Iterator[Asked]:
    """The open requests, and then all, from the newest."""
    yield from _open(transcript)
    yield from reversed(transcript.asked.values())


def _request_about(transcript: Transcript, item: Approval | ToolResponse, *, approval: bool) -> Request:
    for asked in _candidates(transcript):
        request = asked.request
        fits = (request.kind == APPROVAL) == approval and not is_sign_in(request)
        if fits and asked.thread == item.thread_id and transcript.shown_call(request).id == item.tool_call_id:
            return request
    raise InputError(
        f"No call {item.tool_call_id[:80]!r} of the thread {item.thread_id[:80]!r} waits for "
        f"{'an approval' if approval else 'a response'}. See the last turn's required_actions."
    )


def _reply_value(request: Request, content: str) -> object:
    """A form is answered with the JSON text of its values."""
    with suppress(ValueError):
        if "schema" in request.details:
            return parse_json(content)
    return content


def _standing_approval(transcript: Transcript, policy: Policy) -> Answer:
    if policy.action.expire_at:
        raise InputError(
            "An approval for the session cannot expire. Leave out expire_at, or allow each call."
        )
    for asked in _candidates(transcript):
        request, earlier = asked.request, transcript.answered.get(asked.request.id)
        tool = tool_info(transcript.shown_call(request))
        named = (tool.get("server_name", ""), tool["name"]) == (policy.server_name, policy.name)
        if request.kind == APPROVAL and named and (not earlier or earlier.answer.kind == "allow_session"):
            return request.allow(for_session=True)
    raise InputError(
        f"No call of {policy.name[:80]!r} waits for an approval. A tool is allowed for the session as it "
        "was shown to the user, so answer when it asks."
    )
