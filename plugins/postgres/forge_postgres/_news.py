"""What nodes tell each other by NOTIFY. It only wakes them: whoever misses it finds out by polling."""

import zlib
from collections.abc import Iterable

CHANNEL = "forge"
LOG, INBOX = "L", "I"
_PER_PAYLOAD = 750  # A payload holds 8,000 bytes.


def of_log(session: str) -> str:
    return f"{LOG}{zlib.crc32(session.encode()):x}"


def of_inbox(session: str) -> str:
    return f"{INBOX}{zlib.crc32(session.encode()):x}"


def payloads(news: Iterable[str]) -> list[str]:
    items = list(news)
    return [" ".join(items[at : at + _PER_PAYLOAD]) for at in range(0, len(items), _PER_PAYLOAD)]
