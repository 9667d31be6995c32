"""Forge's messages, for someone who has a page before them and no terminal."""

import re
from collections.abc import Callable

_PLAINER: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?m)^(spec|prompt|content): ": "",
    r"\b([Aa])n MCP server": r"\1 connector",
    r"MCP server": "connector",
    r"(?m)^connector": "Connector",
    r" Say what they do under \[[^\]]*\]\.": "",
    r", with `forge prompts share`": " in the Library",
    r": see `forge prompts used-by [^`]*`": "",
    r"`forge skills versions REPOSITORY` lists": "The Library lists",
    r"To add one, write \[[^\]]*\] in resources\.": "An admin can add one in Settings.",
    r": start the session with one, as in --project NAME": ", so only conversations on one have it",
    r"Choose another handle, or another group\.": "Choose another name.",
    r"Write 'handle' or 'group/handle'\.": "Write one word, or two with a slash, as in support/triage.",
    r"^The provider \S+ \((\S+)\) (answered 401)": r"The key was not accepted. \1 \2",
    r"^The provider \S+ \((\S+)\) ": r"\1 ",
    r"Set 'path' to a folder": "Give a folder",
    r"providers\.[\w.-]+\.api_key": "the API key",
    r"providers\.[\w.-]+\.base_url": "the address",
    r" \(it is not set\)": ": none was given",
    r"^The body does not fit this route\.\s*": "",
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


def plainly(message: object) -> str:
    """A message names the API's keys and the CLI's commands. This names what the pages have."""
    text = str(message)
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text)
    return text
