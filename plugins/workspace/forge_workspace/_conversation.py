"""Attachments and offloaded results as files, and telling the model where they are.

A file's path follows from its content. So a message always gets the same note, which keeps the prompt
append-only, and sessions that share a sandbox never overwrite each other's files.
"""

import hashlib
import re
from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve

from forge_context import ResultOffloaded, whole_text
from forge_core import Attachment, Reply, ToolResult, UserMessage
from forge_core.events import MAIN, ToolFinished, UserSaid
from forge_core.plugin import CallModel, Context, ContextManager, Message, ModelRequest
from forge_workspace._files import content_of
from forge_workspace._hooks import Placement
from forge_workspace._places import place_of
from forge_workspace._settings import enabled_settings
from forge_workspace._turn import attach

MAX_SHOWN_CHARACTERS = 100_000
_MAX_NAME_CHARACTERS = 60
_MAX_REMINDERS = 20
_PATHS, _NOTED, _REMINDED = (f"{__name__}.{memo}" for memo in ("paths", "noted", "reminded"))


class Manager(ContextManager):
    async def prompt(self, context: Context) -> str:
        """Makes the sandbox of a spec that names a template, so that a faulty one costs no model call."""
        settings = enabled_settings(context.spec)
        if settings and settings.environment_name and not context.dry:
            await attach(context)
        return ""

    async def call_model(self, context: Context, request: ModelRequest, proceed: CallModel) -> Reply:
        offloaded, said = _offloaded(context), _with_attachments(context) if context.thread == MAIN else []
        if not (offloaded or said):
            return await proceed(request)
        first, *rest = (_noted(message, offloaded) for message in request.messages)
        present = set(map(id, (first, *rest)))
        if summarized := [message for message in said if id(with_attachment_notes(message)) not in present]:
            first = _with_reminder(first, summarized)
        return await proceed(evolve(request, messages=(first, *rest)))


def conversation_files(context: Context) -> Iterator[Placement]:
    messages = _with_attachments(context)
    if messages and place_of(context, context.thread).owner == place_of(context, MAIN).owner:
        for message in messages:
            for path, attachment in _attachments_by_path(message).items():
                yield _placement(path, partial(content_of, attachment))
    for result in _offloaded(context).values():
        yield _placement(_result_path(result), partial(_result_content, result))


def _with_attachments(context: Context) -> list[UserMessage]:
    return [event.message for event in context.events(UserSaid) if event.message.attachments]


def _offloaded(context: Context) -> dict[str, ToolResult]:
    ids = {event.call_id for event in context.events(ResultOffloaded) if event.thread == context.thread}
    results = (event.result for event in context.events(ToolFinished)) if ids else ()
    return {result.call_id: result for result in results if result.call_id in ids}


def _noted(message: Message, offloaded: dict[str, ToolResult]) -> Message:
    """The same object each time, because providers encode each message once."""
    if isinstance(message, UserMessage):
        return with_attachment_notes(message)
    if _NOTED not in message.memo and isinstance(message, ToolResult) and message.call_id in offloaded:
        note = f"[In your sandbox: {_result_path(offloaded[message.call_id])}]"
        message.memo[_NOTED] = evolve(message, text=f"{message.text}\n{note}")
    noted: Message = message.memo.get(_NOTED, message)
    return noted


def with_attachment_notes(message: UserMessage) -> UserMessage:
    """The same object each time, and for its own result too."""
    if message.attachments and _NOTED not in message.memo:
        message.memo[_NOTED] = made = _attachments_noted(message)
        made.memo[_NOTED] = made
    noted: UserMessage = message.memo.get(_NOTED, message)
    return noted


def _attachments_noted(message: UserMessage) -> UserMessage:
    lines, shown = [message.text], []
    for path, file in _attachments_by_path(message).items():
        fits = len(file.data) <= MAX_SHOWN_CHARACTERS if file.kind == "text" else file.kind != "other"
        shown += [file] if fits else []
        lines.append(f"[Attached, in your sandbox: {path}{'' if fits else f' ({file.size:,} bytes)'}]")
    return UserMessage("\n".join(lines), tuple(shown))


def _with_reminder(summary: Message, summarized: list[UserMessage]) -> Message:
    """A compaction's summary cannot be trusted to keep their paths."""
    if _REMINDED not in summary.memo:
        paths = [path for message in summarized for path in _attachments_by_path(message)]
        note = f"[Attached earlier, in your sandbox: {', '.join(paths[-_MAX_REMINDERS:])}]"
        summary.memo[_REMINDED] = evolve(summary, text=f"{summary.text}\n{note}")
    reminded: Message = summary.memo[_REMINDED]
    return reminded


def _attachments_by_path(message: UserMessage) -> dict[str, Attachment]:
    if _PATHS not in message.memo:
        message.memo[_PATHS] = {
            f".forge/attachments/{_fingerprint(file.data)}/{_file_name(file.name)}": file
            for file in message.attachments
        }
    paths: dict[str, Attachment] = message.memo[_PATHS]
    return paths


def _result_path(result: ToolResult) -> str:
    if _PATHS not in result.memo:
        result.memo[_PATHS] = f".forge/results/{_fingerprint(whole_text(result))}"
    return str(result.memo[_PATHS])


def _file_name(name: str) -> str:
    """One that a shell needs no quotes for. Its end is kept, since that says what the file is."""
    return re.sub(r"[^\w.-]+", "_", re.split(r"[/\\]", name)[-1])[-_MAX_NAME_CHARACTERS:].strip(".") or "file"


def _fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def _result_content(result: ToolResult) -> bytes:
    return whole_text(result).encode(errors="replace")


def _placement(path: str, content: Callable[[], bytes]) -> Placement:
    async def load() -> dict[str, bytes]:
        return {path: content()}

    return Placement(path, load)
