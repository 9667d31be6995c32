"""Checking the artifacts whose content is the document. It catches slips, and makes nothing safe."""

import re
from xml.parsers import expat

from forge_core import ToolError
from forge_core.plugin import suggest
from forge_interaction._artifacts import kinds

_SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_MAX_NAMESPACE = 200
_DIAGRAMS = {
    *("C4Component", "C4Container", "C4Context", "C4Deployment", "C4Dynamic", "architecture", "block"),
    *("classDiagram", "erDiagram", "flowchart", "gantt", "gitGraph", "graph", "journey", "kanban"),
    *("mindmap", "packet", "pie", "quadrantChart", "radar", "requirementDiagram", "sankey"),
    *("sequenceDiagram", "stateDiagram", "timeline", "treemap", "xychart", "zenuml"),
}
_MERMAID_PREAMBLE = re.compile(r"(?s)(?:---.*?\n---)?(?:\s+|%%\{.*?\}%%|%%(?!\{)[^\n]*)*+")
_REMOTE = re.compile(
    r"""(?:\bsrc=|<(?:link|image)\b[^<>]{0,300}\bhref=|\burl\(|@import\s)["']?((?:https?:)?//[^\s"'<>)]{1,100})""",
    re.IGNORECASE,
)
_STORAGE = re.compile(r"\b(?:localStorage|sessionStorage|indexedDB|document\.cookie)\b")
MAX_DIAGRAM = 50_000  # As Mermaid's own.


def check_document(kind: str, content: str) -> None:
    if not (text := content.strip()):
        raise ToolError("content: it is empty. Give the whole document.")
    if kind != kinds.MARKDOWN and text.startswith(("```", "~~~")):
        raise ToolError("content: it is in a Markdown code fence. Give the source alone.")
    if kind == kinds.SVG:
        _check_svg(text)
    elif kind == kinds.MERMAID:
        _check_mermaid(text)
    elif kind == kinds.HTML and not re.search(r"<[A-Za-z]", text):
        raise ToolError(f"content: it has no HTML element. Write tags unescaped, or use {kinds.MARKDOWN}.")


def remark_on(kind: str, content: str) -> str:
    """What the model should know of a document that was saved all the same."""
    if kind in (kinds.HTML, kinds.SVG) and (remote := _REMOTE.search(content)):
        return f"It has no network, so {remote[1]} will not load. Put what it needs inside it."
    if kind == kinds.HTML and (storage := _STORAGE.search(content)):
        return f"It has no origin, so using {storage[0]} throws an error. Keep its state in variables."
    return ""


def _check_svg(text: str) -> None:
    """Entities, default attributes and namespaces are copied to each use, so they can unfold to any size."""
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise ToolError("content: it declares XML entities or attributes. Write their text in place.")
    names: list[str] = []
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.namespace_prefixes = True  # A page does not draw <s:svg>.
    parser.StartNamespaceDeclHandler = _check_namespace
    parser.StartElementHandler = lambda name, _: names.append(name)
    try:
        parser.Parse(text, True)
    except (expat.ExpatError, ValueError) as error:
        raise ToolError(
            f"content: it is not well-formed XML ({error}). Close each tag, and write & as &amp;."
        ) from error
    if names[0] != f"{_SVG_NAMESPACE} svg":
        raise ToolError(f'content: its root element must be <svg xmlns="{_SVG_NAMESPACE}">.')


def _check_namespace(_: str | None, address: str | None) -> None:
    if len(address or "") > _MAX_NAMESPACE:
        raise ToolError(f"content: an xmlns has over {_MAX_NAMESPACE} characters. Remove it.")


def _check_mermaid(text: str) -> None:
    """Only the first word: Mermaid's own parser is JavaScript."""
    if len(text) > MAX_DIAGRAM:
        raise ToolError(
            f"content: it has {len(text):,} characters, and a diagram's limit is {MAX_DIAGRAM:,}. Split it."
        )
    text = _MERMAID_PREAMBLE.sub("", text, count=1)
    word = re.split(r"[\s;:-]", text, maxsplit=1)[0]
    if word not in _DIAGRAMS and not text.startswith(f"{word}-beta"):
        raise ToolError(
            f"content: it must begin with the kind of diagram, as in 'flowchart TD', not {word[:40]!r}. "
            f"{suggest(word, _DIAGRAMS)}"
        )
