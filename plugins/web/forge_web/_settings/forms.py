"""What a form has sent, and what to say when it is refused."""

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
_PLAINER = {
    r"^The provider \S+ \((\S+)\) (answered 401)": r"The key was not accepted. \1 \2",
    r"^The provider \S+ \((\S+)\) ": r"\1 ",
    r"Set 'path' to a folder": "Give a folder",
    r"providers\.[\w.-]+\.api_key": "the API key",
    r"providers\.[\w.-]+\.base_url": "the address",
    r" \(it is not set\)": ": none was given",
    r"^The body does not fit this route\.\s*": "",
    r"(?m)^(manifest\.)?(url|base_url): ": "Address: ",
    r"(?m)^(manifest\.)?name: ": "Name: ",
    r"^auth(\.[\w.-]+)?: a stored secret is not sent to a new address\. Give it again": (
        "The address has changed, so the stored secret is not sent there. Paste it again"
    ),
    r"^environment_variables\.": "The variable ",
    r"^image\.build_script: ": "Set-up script: ",
    r"the API takes only an address": "give one",
    r" Give credentials under `auth`\.": " Give the secret in its own field.",
    r"Begin at \S+/auth/login\.": "Try again.",
    r"An admin can add them with `forge users add`\.": "Ask an admin to add them, in Settings under Users.",
    r"Replace it with PUT\.": "Edit that one, or choose another name.",
    r"Change them first, or add \?force=true, and they": "Without it, they",
    r"\b1 ((?:saved )?\w+)\(s\)( still use\b)?": lambda found: (
        f"1 {found[1]}{found[2] + 's' if found[2] else ''}"
    ),
    r"\(s\)": "s",
}


class Fields(dict[str, str]):
    """A field that is missing is empty. Of those with one name, this has the last."""

    sent: tuple[tuple[str, str], ...] = ()

    def __missing__(self, name: str) -> str:
        return ""

    def each(self, name: str) -> list[str]:
        return [value for key, value in self.sent if key == name]

    def listed(self, name: str) -> list[str]:
        """The names in a field, which has commas or lines between them."""
        return [*dict.fromkeys(filter(None, map(str.strip, re.split("[,\n]", self[name]))))]

    def number(self, name: str, label: str) -> float | None:
        if not self[name]:
            return None
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", self[name]):
            raise Refusal(400, f"{label}: give a number, or leave it empty.")
        return float(self[name]) if "." in self[name] else int(self[name])

    def secret(self, name: str, *, is_stored: bool) -> str:
        """What was typed, else what stands for the stored one, unless that is to be removed."""
        return self[name] or (KEEP if is_stored and not self[f"remove_{name}"] else "")


def fields_of(*pairs: tuple[str, str]) -> Fields:
    fields = Fields(pairs)
    fields.sent = pairs
    return fields


def plainly(message: object) -> str:
    """The API's message names its own keys and methods. This names what the page has."""
    text = str(message)
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text)  # type: ignore[call-overload]
    return text


Posted: TypeAlias = NamedDependency[SkipValidation[Fields]]


async def provide_form(request: Request[Any, Any, Any]) -> Fields:
    sent = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
    return fields_of(
        *((key, value.replace("\r\n", "\n").replace("\ufeff", "").strip()) for key, value in sent)
    )
