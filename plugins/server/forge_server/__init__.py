"""The HTTP server. But for `serve`, the names here are for plugins that add routes."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_server._http.bodies import Body
    from forge_server._http.callers import PUBLIC, Caller
    from forge_server._http.errors import Refusal
    from forge_server._http.replies import Data, Limit, Page, PageToken
    from forge_server._serving import serve
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_http.bodies": ["Body"],
            "_http.callers": ["PUBLIC", "Caller"],
            "_http.errors": ["Refusal"],
            "_http.replies": ["Data", "Limit", "Page", "PageToken"],
            "_serving": ["serve"],
        },
    )

__all__ = ["PUBLIC", "Body", "Caller", "Data", "Limit", "Page", "PageToken", "Refusal", "serve"]
