"""Text from models and tools, as HTML that can do nothing.

Text that would take much work is shown as it was written. Call this through `off_the_loop`.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup

from forge_web._highlighting import Highlighter

MAX_RENDERED, _MAX_STEPS, _MAX_TOKENS = 300_000, 60_000, 40_000
_CONTAINERS = ("blockquote_open", "list_item_open")
_TAGS = {"a", "br", "code", "del", "em", "s", "span", "strong"}
_TAGS |= {"blockquote", "hr", "li", "ol", "p", "pre", "ul"}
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


class _TooMuchWork(Exception):
    pass


def rendered(text: str) -> Markup:
    """An image becomes a link, since loading it would tell its host whatever the model put in the address."""
    parser, env = _parser(), {"steps": 0, "highlighter": Highlighter()}
    with suppress(_TooMuchWork):
        if len(text) <= MAX_RENDERED and _can_be_drawn(tokens := parser.parse(text, env)):
            return Markup(_CLEANER.clean(parser.renderer.render(tokens, parser.options, env)))
    return Markup('<p class="keep-lines">{}</p>').format(text)


def _can_be_drawn(tokens: Sequence[Token]) -> bool:
    """At its deepest level the parser silently drops the text, and in a list all that follows too."""
    deepest = _parser().options.maxNesting - 1
    is_cut = any(token.level >= deepest for token in tokens if token.type in _CONTAINERS)
    return not is_cut and _size_of_links(tokens) <= MAX_RENDERED


def _size_of_links(tokens: Sequence[Token]) -> int:
    """A long address can be defined once and referred to thousands of times."""
    inline = (child for token in tokens for child in token.children or ())
    return sum(len(str(value)) for child in inline for value in child.attrs.values())


def _count_step(state: StateBlock | StateInline, *_: Any) -> bool:
    """A rule that never matches. It is tried first: at each block, each row of a table and each mark."""
    state.env["steps"] += 1
    if state.env["steps"] > _MAX_STEPS or len(state.tokens) > _MAX_TOKENS:
        raise _TooMuchWork
    return False


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("gfm-like", {"html": False, "breaks": True})
    # Only an address with `://` is a link by itself. Guessing is slow, and takes README.md for a site.
    parser.core.ruler.disable("linkify")
    for name, rule in {"fence": _fence, "image": _image, "td_open": _cell, "th_open": _cell}.items():
        parser.add_render_rule(name, rule)
    parser.block.ruler.before(
        "table", "count", _count_step, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    parser.inline.ruler.before("text", "count", _count_step)
    parser.parse("a", {"steps": 0})  # It lists its rules on first use, and another thread would see half.
    return parser


def _fence(_: RendererHTML, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Any]) -> str:
    language = next(iter(tokens[at].info.split()), "")[:30]
    code = env["highlighter"].html(tokens[at].content, language)
    return str(Markup('<pre data-language="{}"><code>{}</code></pre>').format(language, code))


def _image(_: RendererHTML, tokens: Sequence[Token], at: int, *__: Any) -> str:
    address, label = str(tokens[at].attrs["src"]), tokens[at].content or "Image"
    return str(Markup('<a class="remote-image" href="{0}" title="{0}">{1}</a>').format(address, label))


def _cell(_: RendererHTML, tokens: Sequence[Token], at: int, *__: Any) -> str:
    """The content security policy forbids the `style` that would align it."""
    side = str(tokens[at].attrs.get("style", "")).removeprefix("text-align:")
    return f'<{tokens[at].tag} class="align-{side}">' if side else f"<{tokens[at].tag}>"
