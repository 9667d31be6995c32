"""A model's HTML or SVG, as a document with no origin and no network.

It is a frame within a frame. A policy cannot keep a document from leaving for another address, but its
parent's can; so the reply is a parent of ours, which also holds when its address is opened directly.
"""

import re

from litestar import Response

from forge_web._pages import Html
from forge_web._templates import render

# `allow-forms` only lets a script hear of a submission. `form-action` keeps it from being sent.
_POLICY = (
    "sandbox allow-scripts allow-forms; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:; media-src data: blob:; font-src data:; "
    "frame-src 'none'; worker-src 'none'; form-action 'none'; base-uri about:; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    # It alone covers WebRTC in a nested frame, and connections that a browser opens in advance.
    "Connection-Allowlist": "()",
    "X-DNS-Prefetch-Control": "off",
    "Referrer-Policy": "no-referrer",
}
# Models write these out of habit, and only the allowlist would stop them.
_HINT = re.compile(r"(?i)<link\b(?=[^<>]*\b(?:preconnect|dns-prefetch)\b)")


def framed(title: str, source: str, *, is_picture: bool) -> Html:
    document = render("rich/frame_inner.html", source=_HINT.sub("<meta", source), is_picture=is_picture)
    page = render("rich/frame.html", title=title, document=document)
    return Response(str(page), media_type="text/html", headers=_HEADERS)
