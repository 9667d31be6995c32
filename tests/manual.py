"""The manual's pages, and the examples in them."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from forge_core.plugin import parse_document, read_document
from support import ROOT

DOCS = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", *DOCS, *sorted(ROOT.glob("contrib/*/README.md"))]
WRITTEN = [page for page in PAGES if not page.read_text().startswith("<!-- Generated")]
FENCE = re.compile(r"^(?:<!-- not run: ([^\n]+) -->\n)?( *)```(\w*)\n(.*?)^\2```", re.DOTALL | re.MULTILINE)
HEREDOC = re.compile(r"^cat > (\S+) <<'EOF'\n(.*?)^EOF$", re.DOTALL | re.MULTILINE)


@dataclass
class Block:
    page: Path
    line: int
    language: str
    text: str
    excuse: str | None = None
    """From `<!-- not run: WHY -->` on the line before it."""

    def __str__(self):
        return f"{name_of(self.page)}:{self.line}"


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, *languages, excused=False):
    """Those in the given languages, or all. The excused are left out unless asked for."""
    text = page.read_text()
    found = [
        Block(page, text.count("\n", 0, match.start()) + 1, match[3], textwrap.dedent(match[4]), match[1])
        for match in FENCE.finditer(text)
    ]
    found = [block for block in found if excused or not block.excuse]
    return [block for block in found if block.language in (languages or [block.language])]


def documents():
    """Each YAML and TOML example, as `(where, kind, data)`. The kind is `spec`, `config` or another."""
    for page in WRITTEN:
        for block in blocks(page, "yaml", "toml"):
            yield _document(str(block), block.text, f".{block.language}")
        for block in blocks(page, "sh"):
            for name, text in HEREDOC.findall(block.text):
                if name.endswith((".yaml", ".toml")):
                    yield _document(f"{block} {name}", text, Path(name).suffix)
    for path in sorted(ROOT.glob("contrib/**/forge.toml")):
        yield name_of(path), "config", read_document(path)
    for path in sorted({*ROOT.glob("contrib/**/agent*.yaml"), *ROOT.glob("contrib/**/agents/**/*.yaml")}):
        yield name_of(path), "spec", read_document(path)


def _document(where, text, suffix):
    data = parse_document(text, where, suffix=suffix)
    if suffix == ".yaml":
        return (where, "case", data) if "turns" in data else (where, "spec", {"model": "default"} | data)
    if "project" in data:
        return where, "pyproject", data
    return where, "catalog" if all(isinstance(value, list) for value in data.values()) else "config", data
