"""Text from models and tools, as HTML that can do nothing."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

MAX_HIGHLIGHTED = 50_000
_TAGS = {
    "a",
    "blockquote",
    "br",
    "code",
    "del",
    "em",
    "hr",
    "li",
    "ol",
    "p",
    "pre",
    "s",
    "span",
    "strong",
    "ul",
}
_TAGS |= {"table", "tbody", "td", "th", "thead", "tr", *(f"h{level}" for level in range(1, 7))}
# Raw HTML is never parsed, so every class that reaches the cleaner is one of ours.
_CLEANER = nh3.Cleaner(
    tags=_TAGS,
    attributes={
        "a": {"href", "title", "class"},
        "ol": {"start"},
        "pre": {"data-language"},
        **{tag: {"class"} for tag in ("span", "td", "th")},
    },
    set_tag_attribute_values={
        "a": {"target": "_blank"},
        "pre": {"tabindex": "0"},
        "table": {"tabindex": "0"},
    },
    url_schemes={"http", "https", "mailto"},
    url_relative="deny",
    link_rel="noopener noreferrer nofollow",
)


def rendered(text: str) -> Markup:
    """An image becomes a link, since loading it would tell its host whatever the model put in the address."""
    return Markup(_CLEANER.clean(_parser().render(text)))


def highlighted(code: str, language: str = "") -> Markup:
    """For the inside of a `code` element."""
    if len(code) > MAX_HIGHLIGHTED or not (lexer := _lexer(language.lower())):
        return escape(code)
    return Markup(highlight(code, lexer, HtmlFormatter(nowrap=True, classprefix="tok-")))


@lru_cache(64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False) if language else None
    except ClassNotFound:
        return None


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True})
    for name, rule in {"fence": _fence, "image": _image, "td_open": _cell, "th_open": _cell}.items():
        parser.add_render_rule(name, rule)
    return parser


def _fence(_: RendererHTML, tokens: Sequence[Token], at: int, *__: Any) -> str:
    language = next(iter(tokens[at].info.split()), "")[:30]
    code = highlighted(tokens[at].content, language)
    return str(Markup('<pre data-language="{}"><code>{}</code></pre>').format(language, code))


def _image(_: RendererHTML, tokens: Sequence[Token], at: int, *__: Any) -> str:
    address, label = str(tokens[at].attrs["src"]), tokens[at].content or "Image"
    return str(Markup('<a class="remote-image" href="{0}" title="{0}">{1}</a>').format(address, label))


def _cell(_: RendererHTML, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """The content security policy forbids the `style` that would align it."""
    side = str(tokens[at].attrs.get("style", "")).removeprefix("text-align:")
    return f'<{tokens[at].tag} class="align-{side}">' if side else f"<{tokens[at].tag}>"
