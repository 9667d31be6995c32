"""How a tool's call is put into words."""

import json
import re
from typing import Any

from markupsafe import Markup, escape

from forge_core import ToolCall

_TITLES = {
    "artifacts": "Write a document",
    "ask_user_question": "Ask a question",
    "exec": "Run a command",
    "show_ui": "Show a view",
}
# Python takes these for printable, but they draw nothing: joiners, fillers and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\U000e0100-\U000e01ef]"
)


def title_of(name: str) -> str:
    server, _, tool = name.rpartition("__")
    words = re.sub(r"[_-]+", " ", tool).strip() or tool
    return _TITLES.get(name) or words[:1].upper() + words[1:] + (f" · {server}" if server else "")


def gist_of(call: ToolCall) -> str:
    """A hint at the arguments, for a folded step."""
    values = [call.arguments.get("title"), *call.arguments.values()]
    first = next((value for value in values if type(value) in (str, int, float)), "")
    return "".join(filter(str.isprintable, " ".join(str(first)[:120].split())))


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=2)


def longest(call: ToolCall) -> int:
    """The length of its longest argument."""
    return max((len(as_text(value)) for value in call.arguments.values()), default=0)


def exact(text: str) -> Markup:
    """HTML in which nothing can hide: each character that is invisible, or reorders others, is named."""
    return Markup(re.sub(r"[^\n -~]", lambda found: _named(found[0]), escape(text)))


def _named(character: str) -> str:
    if character == "\t":
        return '<span class="tab">\t</span>'
    if character.isprintable() and not _BLANK.match(character):
        return character
    return f'<mark class="invisible" title="An invisible character">U+{ord(character):04X}</mark>'
