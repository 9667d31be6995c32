"""The types of artifact."""

MARKDOWN = "text/markdown"
HTML = "text/html"
SVG = "image/svg+xml"
MERMAID = "application/vnd.mermaid"
PROMPT_VERSION = "application/vnd.prompt-version"
MARKDOWN_FILE = "application/vnd.markdown-file"
GIT_CHANGES = "application/vnd.git-changes"

DOCUMENTS = (MARKDOWN, HTML, SVG, MERMAID)
INSPECTING = (PROMPT_VERSION, MARKDOWN_FILE, GIT_CHANGES)
DIFF = "text/x-diff"
"""What a prompt's version and git changes resolve to."""
