"""Forge's messages, for someone who has a page before them and no terminal."""

import re

_REWORDED = {
    r"(?m)^(spec|prompt|content): ": "",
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
}


def reworded(message: object) -> str:
    text = str(message)
    for pattern, words in _REWORDED.items():
        text = re.sub(pattern, words, text)
    return text
