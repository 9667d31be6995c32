"""The Markdown of one tree. Each text has limits of its own, but a tree may have 200 texts."""

from markupsafe import Markup

from forge_web._markdown import rendered

MAX_HTML = 300_000


class Prose:
    """Once the texts have taken too much work between them, the rest are shown as they were written."""

    def __init__(self) -> None:
        self._room = MAX_HTML

    def html(self, text: str) -> Markup:
        plain = Markup('<p class="keep-lines">{}</p>').format(text)
        html = rendered(text) if self._room > 0 else plain
        self._room = 0 if html == plain else self._room - len(html)  # Giving up takes the most work of all.
        return html
