"""How each type of artifact is named, and how what it resolves to is shown and saved."""

from attrs import frozen

MARKDOWN, HTML, SVG, MERMAID = "text/markdown", "text/html", "image/svg+xml", "application/vnd.mermaid"
FILE, GIT_CHANGES = "application/vnd.markdown-file", "application/vnd.git-changes"
DIFF = "text/x-diff"


@frozen
class Kind:
    name: str
    icon: str
    language: str
    suffix: str


_KINDS = {
    MARKDOWN: Kind("Document", "file", "markdown", ".md"),
    HTML: Kind("Web page", "window", "html", ".html"),
    SVG: Kind("Picture", "picture", "xml", ".svg"),
    MERMAID: Kind("Diagram", "diagram", "", ".mmd"),
    "application/vnd.prompt-version": Kind("Prompt changes", "changes", "diff", ".diff"),
    FILE: Kind("File", "file", "markdown", ".md"),
    GIT_CHANGES: Kind("Code changes", "changes", "diff", ".diff"),
}


def kind_of(media_type: str) -> Kind:
    return _KINDS[media_type]
