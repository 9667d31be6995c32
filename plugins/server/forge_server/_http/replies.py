"""The envelopes that replies come in, and paging."""

import base64
import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

from attrs import frozen
from litestar.params import QueryParameter

from forge_core import InputError
from forge_core.plugin import parse_as, parse_json

T = TypeVar("T")
S = TypeVar("S")

Limit: TypeAlias = Annotated[int, QueryParameter(ge=1, le=100)]
PageToken: TypeAlias = Annotated[str, QueryParameter(max_length=2000)]


@frozen
class Data(Generic[T]):
    data: T


@frozen
class Pagination:
    limit: int
    next_page_token: str | None = None


@frozen
class Page(Generic[T]):
    data: list[T]
    pagination: Pagination

    @staticmethod
    def of(found: Sequence[S], limit: int, *, place: Callable[[S], Any], show: Callable[[S], T]) -> "Page[T]":
        """From up to `limit + 1` things. `place` gives the JSON value that the next page comes after."""
        last = json.dumps(place(found[limit - 1])) if len(found) > limit else None
        token = last and base64.urlsafe_b64encode(last.encode()).decode()
        return Page([show(thing) for thing in found[:limit]], Pagination(limit, token))

    @staticmethod
    def place(token: str, kind: type[S]) -> S | None:
        """What `place` gave for the page before; None for the first page."""
        try:
            return parse_as(kind, parse_json(base64.urlsafe_b64decode(token).decode())) if token else None
        except ValueError:
            raise InputError("page_token: give the `next_page_token` of this list's last reply.") from None


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
