"""Showing a model the attachments that it can take, and words in place of the others.

A refused attachment stays in the history, and would fail every later request. So the next reply records
it, and no refusal is paid for twice, even after a restart.
"""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from hashlib import blake2b
from math import inf

from attrs import define, evolve, field, frozen

from forge_core import Attachment, Reply, ToolResult, UserMessage
from forge_core.plugin import Message, ModelRequest, ReplyStream

from ._failures import KIND_REFUSED, Refused, TooLarge
from ._history import read_history

_RECORD = "withheld"
_ABOUT = {
    "image": re.compile(r"(?i)image|vision|multi.?modal|content.{0,20}(string|type)"),
    "pdf": re.compile(r"(?i)pdf|\bfiles?\b|file_|_file|document|multi.?modal|content.{0,20}(string|type)"),
}
_TOO_MANY = re.compile(
    r"(?i)many.image|too (many (images|documents)|much media)|at most \d+ image|number of images"
)


@frozen
class _File:
    attachment: Attachment
    position: int
    """Of its message."""
    key: str
    """The same after a restart or a compaction, and another for the same file in another message."""


@define
class _Files:
    """Reads a history for its attachments, and for what one model's replies have recorded of them."""

    model: str
    all: tuple[_File, ...] = ()
    withheld: frozenset[str] = frozenset()
    answered: int = 0
    """The model has replied to the messages before this position."""

    def add(self, position: int, message: Message) -> None:
        if not isinstance(message, Reply):
            if message.attachments:
                pairs = zip(message.attachments, _keys(message), strict=True)
                self.all += tuple(_File(attachment, position, key) for attachment, key in pairs)
        elif message.model == self.model:
            self.answered = position
            if _RECORD in message.opaque:
                self.withheld |= frozenset(message.opaque[_RECORD])


def _keys(message: UserMessage | ToolResult) -> list[str]:
    if __name__ not in message.memo:
        owner = message.call_id if isinstance(message, ToolResult) else message.text
        texts = (
            f"{owner!a}{file.name!a}{file.data}".encode(errors="replace") for file in message.attachments
        )
        message.memo[__name__] = [blake2b(text, digest_size=8).hexdigest() for text in texts]
    keys: list[str] = message.memo[__name__]
    return keys


@define
class _Choice:
    """What one call shows. It only ever shows less, so the retries end."""

    request: ModelRequest
    files: _Files
    kinds: frozenset[str]
    withheld: set[str] = field(factory=set)
    warnings: list[str] = field(factory=list)

    @property
    def shown(self) -> list[_File]:
        return [file for file in self.files.all if self._shows(file)]

    def withhold(self, files: list[_File], reason: str) -> None:
        self.withheld.update(file.key for file in files)
        self.warn(files, reason)

    def warn(self, files: list[_File], reason: str = "") -> None:
        if names := ", ".join(dict.fromkeys(file.attachment.name for file in files)):
            self.warnings.append(
                f"{self.request.full_model} cannot be shown {names}, and is told so.{reason}"
            )

    def fitted(self) -> ModelRequest:
        shown: dict[int, list[bool]] = defaultdict(list)
        for file in self.files.all:
            shown[file.position].append(self._shows(file))
        messages = list(self.request.messages)
        for position, flags in shown.items():
            messages[position] = _fit(messages[position], tuple(flags))
        return evolve(self.request, messages=tuple(messages))

    def suspects(self, refusal: Refused) -> list[_File]:
        """One damaged file must not blind the model to others, so the likeliest go first."""
        shown = self.shown
        if isinstance(refusal, TooLarge) or _TOO_MANY.search(refusal.detail):
            return shown[: (len(shown) + 1) // 2]
        named = [file for file in shown if _ABOUT[file.attachment.kind].search(refusal.detail)]
        if KIND_REFUSED.search(refusal.detail):
            self.kinds -= {file.attachment.kind for file in named}
            return named
        pointed = [file for file in named if any(file.attachment is item for item in refusal.attachments)]
        return pointed or [file for file in named if file.position >= self.files.answered] or named

    def _shows(self, file: _File) -> bool:
        hidden = file.key in self.withheld or file.key in self.files.withheld
        return file.attachment.kind in self.kinds and not hidden


class AttachmentFitter:
    """One provider's. The limits are the server's, in bytes of Base64."""

    def __init__(self, accepts: Iterable[str], max_image: float = inf, max_total: float = inf) -> None:
        self._kinds: defaultdict[str, frozenset[str]] = defaultdict(frozenset(accepts).copy)
        self._max_image, self._max_total = max_image, max_total

    async def reply(
        self,
        request: ModelRequest,
        stream: ReplyStream,
        send: Callable[[ModelRequest, ReplyStream], Awaitable[Reply]],
    ) -> Reply:
        """`send` gets messages whose only attachments are images and PDFs that it should show."""
        files = read_history(request.messages, _Files, request.full_model)
        if not files.all:
            return await send(request, stream)
        choice = self._choose(request, evolve(files))
        while True:
            try:
                reply = await send(choice.fitted(), stream)
                break
            except Refused as refusal:
                if not (suspects := choice.suspects(refusal)):
                    raise
                choice.withhold(suspects, f" The server said: {refusal.detail}")
            stream.restart(f"{request.full_model} refused an attachment.")
        self._kinds[request.model] &= choice.kinds
        for warning in choice.warnings:
            stream.warn(warning)
        record = {_RECORD: sorted(choice.withheld)} if choice.withheld else {}
        return evolve(reply, opaque=reply.opaque | record)

    def _choose(self, request: ModelRequest, files: _Files) -> _Choice:
        choice = _Choice(request, files, self._kinds[request.model])
        new = (file for file in files.all if file.position >= files.answered)
        choice.warn([file for file in new if file.attachment.kind not in ("text", *choice.kinds)])
        room = self._max_total
        for file in reversed(choice.shown):
            size = len(file.attachment.data)
            if file.attachment.kind == "image" and size > self._max_image:
                largest = self._max_image * 3 / 4 / 2**20
                choice.withhold([file], f" It is larger than {largest:g} MiB. Attach a smaller copy.")
            elif (room := room - size) < 0:
                choice.withhold([file], " Newer files have filled the request.")
        return choice


def _fit(message: Message, shown: tuple[bool, ...]) -> Message:
    if isinstance(message, Reply) or all(shown):
        return message
    # The copy is kept, so that a format encodes it only once.
    key = (__name__, shown)
    if key not in message.memo:
        pairs = list(zip(message.attachments, shown, strict=True))
        texts = [message.text, *(file.as_text() for file, show in pairs if not show)]
        kept = tuple(file for file, show in pairs if show)
        message.memo[key] = evolve(message, text="\n\n".join(filter(None, texts)), attachments=kept)
    fitted: Message = message.memo[key]
    return fitted
