"""Copy `docs/` to where the site is built from. A link to the rest of the clone becomes a path."""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).parent.parent
DOCS, STAGED = ROOT / "docs", ROOT / "build/docs"
_LINK = re.compile(r"\[([^\]]+)\]\((\.\./[^)#]*)[^)]*\)")


def staged_text(page: Path) -> str:
    def replacement(link: re.Match[str]) -> str:
        target = (page.parent / link[2]).resolve()
        if target.is_relative_to(DOCS.resolve()) or not target.exists():  # The build reports a broken one.
            return link[0]
        path = target.relative_to(ROOT.resolve()).as_posix()
        return f"`{path}`" if link[1].startswith("`") and link[1][1:-1] in path else f"{link[1]} (`{path}`)"

    return _LINK.sub(replacement, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    shutil.rmtree(STAGED, ignore_errors=True)
    shutil.copytree(DOCS, STAGED)
    for page in DOCS.rglob("*.md"):
        (STAGED / page.relative_to(DOCS)).write_text(staged_text(page), encoding="utf-8")
