"""The HTTP server. But for `serve`, the names here are for plugins that add routes."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_server._http.bodies import Body
    from forge_server._http.callers import LINKABLE, PUBLIC, Caller
    from forge_server._http.errors import Refusal, explain_error
    from forge_server._http.live import event_stream, follow_session
    from forge_server._http.redirects import own_path
    from forge_server._http.replies import Data, Limit, Page, PageToken
    from forge_server._serving import serve
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_http.bodies": ["Body"],
            "_http.callers": ["LINKABLE", "PUBLIC", "Caller"],
            "_http.errors": ["Refusal", "explain_error"],
            "_http.live": ["event_stream", "follow_session"],
            "_http.redirects": ["own_path"],
            "_http.replies": ["Data", "Limit", "Page", "PageToken"],
            "_serving": ["serve"],
        },
    )

__all__ = [
    "LINKABLE",
    "PUBLIC",
    "Body",
    "Caller",
    "Data",
    "Limit",
    "Page",
    "PageToken",
    "Refusal",
    "event_stream",
    "explain_error",
    "follow_session",
    "own_path",
    "serve",
]
