"""Code in colour, for a bounded amount of work. What is left over is plain."""

import re
import time
from collections.abc import Iterator
from functools import cache
from typing import Any

import pygments
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.token import Text

MAX_HIGHLIGHTED, _CPU_SECONDS = 50_000, 0.25
# Nothing can interrupt one regular expression. So the rarer lexers are left out, and so is code with a very
# long line or gap, on which even these take minutes.
_OUTSIZE = re.compile(r"^.{2000}|(?<!\s)\s{200}", re.MULTILINE)
_LANGUAGES = {
    *("bash", "c", "clojure", "console", "cpp", "csharp", "css", "dart", "diff", "docker", "elixir", "go"),
    *("graphql", "haskell", "html", "ini", "java", "javascript", "json", "jsx", "kotlin", "lua", "make"),
    *("markdown", "php", "powershell", "python", "ruby", "rust", "scala", "splus", "sql", "swift"),
    *("terraform", "tex", "toml", "tsx", "typescript", "xml", "yaml"),
}


class Highlighter:
    """For all the code of one text, which shares the limits."""

    def __init__(self) -> None:
        self._characters, self._seconds = MAX_HIGHLIGHTED, _CPU_SECONDS

    def html(self, code: str, language: str) -> Markup:
        name = _names().get(language.lower())
        if not name or len(code) > self._characters or self._seconds <= 0 or _OUTSIZE.search(code):
            return escape(code)
        self._characters -= len(code)
        return Markup(pygments.format(self._tokens(code, _lexer(name)), _formatter()))

    def _tokens(self, code: str, lexer: Lexer) -> Iterator[tuple[Any, str]]:
        deadline, done = time.thread_time() + self._seconds, 0
        for _, kind, text in lexer.get_tokens_unprocessed(code):
            self._seconds = deadline - time.thread_time()
            if self._seconds <= 0 or not code.startswith(text, done):
                break
            yield kind, text
            done += len(text)
        yield Text, code[done:]


def highlighted(code: str, language: str = "") -> Markup:
    """For the inside of a `code` element."""
    return Highlighter().html(code, language)


@cache
def _names() -> dict[str, str]:
    """Each of our languages, by all of its aliases."""
    known = (aliases for _, aliases, *_ in get_all_lexers(plugins=False))
    return {alias: aliases[0] for aliases in known if _LANGUAGES.intersection(aliases) for alias in aliases}


@cache
def _lexer(name: str) -> Lexer:
    # Markdown's would hand its fences to any lexer that they name.
    return get_lexer_by_name(name, handlecodeblocks=False)


@cache
def _formatter() -> "HtmlFormatter[str]":
    return HtmlFormatter(nowrap=True, classprefix="tok-")
