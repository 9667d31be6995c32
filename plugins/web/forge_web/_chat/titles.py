"""A short title from the operator's `fast` model. Until then, or without one, it is the message's start."""

import asyncio
import logging

from forge_core import Runtime, SessionInfo, UserMessage, events
from forge_core.plugin import ModelRequest, ReplyStream
from forge_registry import Registry

_SECONDS, _MAX_READ, _MAX_LENGTH = 15, 2000, 80
_NOBODY = "unset/unset"
_INSTRUCTIONS = (
    "Write a title of two to six words for a chat that begins with the user's message, in its language. "
    "Do not answer the message. Give only the title."
)


async def give_title(registry: Registry, info: SessionInfo) -> str:
    """The new title, if any. It never fails, and never replaces a title that someone gave."""
    runtime = registry.runtime
    try:
        model = _fast_model(runtime)
        if model in (_NOBODY, info.model) or await _has_title(runtime, info.id):
            return ""
        match await runtime.events(info.id, events.UserSaid, last=1):
            case [events.UserSaid(message)]:
                title = await _ask(runtime, model, message.text[:_MAX_READ])
                if title and not await _has_title(runtime, info.id):
                    await registry.sessions.update(info.id, title=title)
                    return title
    except Exception:
        logging.getLogger("forge").debug("The session %r got no title.", info.id, exc_info=True)
    return ""


def _fast_model(runtime: Runtime) -> str:
    """A purpose that the operator has not set falls back to `generic`."""
    return runtime.spec({"model": "fast", "model_mapping": {"generic": _NOBODY}}).model.name


async def _has_title(runtime: Runtime, session: str) -> bool:
    described = await runtime.events(session, events.SessionDescribed)
    return any(isinstance(event, events.SessionDescribed) and event.title for event in described)


async def _ask(runtime: Runtime, model: str, text: str) -> str:
    provider, _, name = model.partition("/")
    request = ModelRequest(
        provider=provider,
        model=runtime.providers.model_id(provider, name),
        system=_INSTRUCTIONS,
        messages=(UserMessage(text),),
    )
    async with asyncio.timeout(_SECONDS):
        reply = await (await runtime.provider(provider)).reply(request, ReplyStream(lambda _: None))
    title = reply.text.strip().partition("\n")[0].strip(" \"'“”*#.")
    return title if len(title) <= _MAX_LENGTH else ""
