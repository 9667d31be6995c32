"""Saved agents and prompts have the same pages. This is where they differ."""

from typing import Any

from attrs import frozen

from forge_web._api import Client

MAX_SEARCH = 129  # The longest name.


@frozen
class Kind:
    noun: str
    icon: str
    suffix: str
    """Of an exported file."""
    editor: str
    """Its address, with `{}` for the id."""
    blank: str
    """Where a new one is made."""

    @property
    def plural(self) -> str:
        return f"{self.noun}s"

    @property
    def route(self) -> str:
        return f"/api/forge/v1/{self.plural}"

    def address(self, id: str) -> str:
        return f"/library/{self.plural}/{id}"

    async def read(self, api: Client, reference: str, version: int | None = None) -> Any:
        """By id or by name: a version's `content`, and the `info` of the newest."""
        return await api.get(self.route + "/{}", reference.replace("/", ":"), version=version)

    async def search(
        self, api: Client, words: str, limit: int, page: str = ""
    ) -> tuple[list[Any], str | None]:
        """Those whose names have the words in order, and the token of the next page."""
        printable = "".join(filter(str.isprintable, words[:MAX_SEARCH]))
        pattern = "*".join(["", *printable.lower().split(), ""])
        return await api.page(self.route, pattern=pattern, limit=limit, page_token=page)


AGENTS = Kind("agent", "agent", ".yaml", "/playground?agent={}", "/playground")
PROMPTS = Kind("prompt", "file", ".md", "/library/prompts/{}/edit", "/library/new-prompt")
