"""What a form has sent."""

import asyncio
import re
from typing import Annotated, Any, TypeAlias
from urllib.parse import parse_qsl

from litestar import Request
from litestar.di import NamedDependency
from litestar.params import QueryParameter, SkipValidation

from forge_server import Refusal

Json: TypeAlias = dict[str, Any]
Word: TypeAlias = Annotated[str, QueryParameter(max_length=1000)]
"""A name in the query."""

KEEP = "[redacted]"
"""Sent in place of a secret, it keeps the stored one."""
MAX_FIELDS = 5000


class Fields(dict[str, str]):
    """Values are trimmed, and a field that is missing is empty. Of those with one name, this has the last."""

    sent: tuple[tuple[str, str], ...] = ()

    def __missing__(self, name: str) -> str:
        return ""

    def each(self, name: str) -> list[str]:
        return [_trimmed(value) for key, value in self.sent if key == name]

    def text(self, name: str) -> str:
        """Untrimmed, for a text whose indentation matters."""
        return dict(self.sent).get(name, self[name]).removeprefix("\ufeff")

    def listed(self, name: str) -> list[str]:
        """The names in a field, which has commas or lines between them."""
        return [*dict.fromkeys(filter(None, map(str.strip, re.split("[,\n]", self[name]))))]

    def number(self, name: str, label: str) -> float | None:
        if not self[name]:
            return None
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", self[name]):
            raise Refusal(400, f"{label}: give a number, or leave it empty.")
        return float(self[name]) if "." in self[name] else int(self[name])

    def version(self, name: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", self[name]):
            raise Refusal(400, f"{name}: this must be the number of a version. Load the page again.")
        return int(self[name])

    def secret(self, name: str, *, is_stored: bool) -> str:
        """What was typed, else what stands for the stored one, unless that is to be removed."""
        return self[name] or (KEEP if is_stored and not self[f"remove_{name}"] else "")


def fields_of(*pairs: tuple[str, str]) -> Fields:
    fields = Fields((name, _trimmed(value)) for name, value in pairs)
    fields.sent = pairs
    return fields


def _trimmed(value: str) -> str:
    return value.replace("\ufeff", "").strip()


Posted: TypeAlias = NamedDependency[SkipValidation[Fields]]


async def provide_form(request: Request[Any, Any, Any]) -> Fields:
    body = (await request.body()).decode(errors="replace")
    try:
        sent = await asyncio.to_thread(parse_qsl, body, keep_blank_values=True, max_num_fields=MAX_FIELDS)
    except ValueError:
        raise Refusal(413, f"The form has more than {MAX_FIELDS:,} fields. Send fewer.") from None
    return fields_of(*((name, value.replace("\r\n", "\n")) for name, value in sent))
