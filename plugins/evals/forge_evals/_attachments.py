"""Attachments, between the runtime's form and a case's."""

from base64 import b64decode

from forge_core import Attachment
from forge_evals._case import Attached


def recorded(attachment: Attachment) -> Attached:
    if attachment.kind == "text":
        return Attached(name=attachment.name, media_type=attachment.media_type, text=attachment.data)
    return Attached(name=attachment.name, media_type=attachment.media_type, base64=attachment.data)


def content_of(attached: Attached) -> bytes:
    return b64decode(attached.base64 or "") if attached.text is None else attached.text.encode()


def restored(attached: list[Attached]) -> tuple[Attachment, ...]:
    return tuple(
        Attachment.from_bytes(content_of(each), each.name or "file", each.media_type or None)
        for each in attached
    )
