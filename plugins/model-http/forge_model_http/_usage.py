"""Token counts: the server's, or else an estimate, so that budgets still bind."""

from forge_core import Reply
from forge_core.plugin import ModelRequest, estimate_tokens

_TOKENS_PER_ATTACHMENT = 1500
_MAX_NUMBER = 10**12


def number(reported: object, path: str) -> float | None:
    """The number at a dotted path, if it is one that can be believed."""
    for key in path.split("."):
        if not isinstance(reported, dict):
            return None
        reported = reported.get(key)
    return float(reported) if isinstance(reported, int | float) and 0 <= reported < _MAX_NUMBER else None


def count(reported: object, *paths: str) -> int:
    """The first count above 0 at these paths, else 0."""
    for path in paths:
        if found := number(reported, path):
            return int(found)
    return 0


def estimate_input(request: ModelRequest, body: list[bytes]) -> int:
    """The length of an image's Base64 says nothing of its tokens."""
    files = [file for m in request.messages if not isinstance(m, Reply) for file in m.attachments]
    as_text = estimate_tokens(b"".join(body).decode())
    return as_text + sum(_TOKENS_PER_ATTACHMENT - estimate_tokens(file.data) for file in files)
