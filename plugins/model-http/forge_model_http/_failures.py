"""What went wrong with one attempt, how to mend it, and whether another attempt could succeed."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from attrs import define

from forge_core import Attachment, ModelError
from forge_core.plugin import ContextOverflow

_CHECK_URL = "Check {table}.base_url: it must be the API's root, which often ends in /v1."
_CHECK_REQUEST = "Check that {model!r} supports the spec's params, tools and response_format."
_SHORTEN = "Start a new session, or use a model with a larger context."
_LATER = "Try again later, or use another model."
_FIXES = {
    401: "Check {key}.",
    402: "Add credit to the account of {key}.",
    403: "Check that {key} may use the model {model!r}.",
    404: "Check the model's name, {model!r}, and {table}.base_url, which often ends in /v1.",
    405: _CHECK_URL,
    407: "Check the credentials in HTTPS_PROXY or HTTP_PROXY.",
    429: "Try again later, or run fewer sessions at once.",
}
_TRANSIENT_KIND = re.compile(
    r"(?i)overload|rate.?limit|server.?error|api_error|internal|unavailable|time.?out|timed out|try again"
)
_USED_UP = re.compile(r"insufficient_quota|credit_balance|billing_(error|not_active)|(spend|usage)_limit")
# Not `image_content_policy_violation`: that one is mended by leaving the image out.
_BLOCKED = re.compile(r"bio_policy|misalignment_policy")
_QUOTA = re.compile(r"(?i)quota|credit|billing|balance|spend")
_PASSING_LIMIT = re.compile(r"(?i)(retry|try again) (in|after)|per.?(second|minute)")
_TOO_LONG = re.compile(
    r"(?i)context.(length|size|window|limit)|(prompt|input) (is )?too long|model token limit"
    r"|maximum (model|prompt|input) length|(input|prompt) token count.{0,40}exceeds|input tokens exceed"
    r"|reduce the length of the (input )?messages|too many input tokens|inputs. tokens \+ .max_new_tokens"
    r"|max_tokens must be at least 1, got -"  # vLLM's default for it is the room that is left.
)
KIND_REFUSED = re.compile(
    r"(?i)(image|pdf|file)(s|_url| inputs?)\W? (is|are) (not|only) supported"
    r"|support (for )?(images|vision|multi.?modal|(image|pdf|file) input)|not (a )?(multi.?modal|vision)"
    r"|unknown variant .(image|file)|content.{0,20}must be a string"
    r"|(unknown|unsupported) (content|part).{0,3}type"
)
"""The model takes no attachment of some kind. Servers say so with any status: 404 and 500 too."""
_NOT_STORED = "Items are not persisted"


class NoModelList(ModelError, NotImplementedError):
    """The server has no page of models. As a `NotImplementedError`, it can be caught without this package."""


class Refused(ModelError):
    """The server objects to something in the request, which a format may be able to mend."""

    def __init__(self, message: str, detail: str) -> None:
        super().__init__(message)
        self.detail = detail
        """The server's own words, on one line and without secrets."""
        self.attachments: tuple[Attachment, ...] = ()
        """Those at the place that the server points to, if the format can tell."""


class TooLarge(Refused, ContextOverflow):
    """The request has too many bytes. Fewer attachments may mend that, or else a shorter history."""


@define(eq=False)
class Failure(Exception):
    """`fix` is a template, with `{table}`, `{key}` and `{model}`. `detail` is untrusted text."""

    cause: str
    fix: str = _LATER
    detail: str = ""
    transient: bool = False
    retry_after: float | None = None
    status: int | None = None

    @property
    def refused(self) -> bool:
        """Whether the server objects to something in the request."""
        return self.fix == _CHECK_REQUEST

    @property
    def overflowed(self) -> bool:
        return self.fix == _SHORTEN


def ended_early() -> Failure:
    return Failure("ended its reply early", transient=True)


def gave_up(reason: str) -> Failure:
    return Failure("gave up on its reply", detail=reason, transient=True)


def unreadable(text: str, expected: str = "a model's reply") -> Failure:
    return Failure(f"sent something that is not {expected}", _CHECK_URL, _page_title(text) or text)


def from_response(status: int, reason: str, headers: Mapping[str, str], text: str) -> Failure:
    cause = f"answered {status} {reason}".strip()
    if 300 <= status < 400:
        return Failure(cause, _CHECK_URL, f"moved to {headers.get('location', 'another address')}")
    try:
        error = _innermost(json.loads(text))
    except (ValueError, RecursionError):
        error = {"message": _page_title(text) or text}
    failure = _classify(cause, status, error, _retry_after(headers))
    failure.status = status
    if verdict := headers.get("x-should-retry"):
        failure.transient = verdict == "true"
    return failure


def from_payload(payload: Any) -> Failure:
    """An error that came after a status of success."""
    error = _innermost(payload)
    codes = (str(error.get(key)) for key in ("code", "status", "status_code"))
    status = next((int(code) for code in codes if re.fullmatch(r"[45][0-9][0-9]", code)), None)
    return _classify("reported an error", status, error, None)


def _classify(cause: str, status: int | None, error: dict[str, Any], retry_after: float | None) -> Failure:
    message = str(error.get("message") or error.get("detail") or error.get("title") or "")
    if isinstance(metadata := error.get("metadata"), dict) and metadata.get("raw"):
        message = f"{message}: {metadata['raw']}"  # OpenRouter's own message names no cause.
    labels = (error.get(key) for key in ("type", "code", "status"))
    kind = " ".join(str(label) for label in labels if label and label != "error")
    detail = message or kind or (json.dumps(error) if any(error.values()) else "")
    # Limits per minute are called quotas too, but those say when to come back.
    lasting = status == 429 and retry_after is None and not _PASSING_LIMIT.search(message)
    if _USED_UP.search(kind) or (lasting and _QUOTA.search(f"{kind} {message}")):
        return Failure(cause, "The quota is used up. Check the plan and billing for {key}.", detail)
    if _BLOCKED.search(kind):
        return Failure(cause, "The provider's policy blocks this. Review what the agent was doing.", detail)
    if status == 413 or (status != 429 and _TOO_LONG.search(f"{kind} {message}")):
        return Failure(cause, _SHORTEN, detail)
    if KIND_REFUSED.search(message) or _NOT_STORED in message:
        return Failure(cause, _CHECK_REQUEST, detail)
    if "tool_use_failed" in kind:  # Groq could not parse the model's call. Another sample may do.
        return Failure(cause, detail=detail, transient=True)
    if status is None:
        transient = bool(_TRANSIENT_KIND.search(kind or message))
    else:
        transient = status in (408, 409, 429) or (status >= 500 and status != 501)
    usual_fix = _LATER if transient else _CHECK_REQUEST
    return Failure(cause, _FIXES.get(status or 0, usual_fix), detail, transient, retry_after)


def _innermost(payload: Any) -> dict[str, Any]:
    """Servers wrap an error in a list, in `error`, in both or in nothing."""
    if isinstance(payload, list) and payload:
        payload = payload[0]
    if not isinstance(payload, dict):
        return {"message": payload}
    inner = payload.get("error")
    return inner if isinstance(inner, dict) else {"message": inner} | payload


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if (seconds := float(headers.get(name, "")) / per_second) >= 0:
                return seconds
    with suppress(ValueError, OverflowError):
        if date := parsedate_tz(headers.get("retry-after", "")):
            return max(0, mktime_tz(date) - time.time())
    return None


def _page_title(text: str) -> str:
    if not text.lstrip().startswith("<"):
        return ""
    title = re.search(r"(?i)<(?:title|h1)[^<>]*>([^<]+)", text)
    return f"an HTML page, titled {title[1].strip()}" if title else "an HTML page"
