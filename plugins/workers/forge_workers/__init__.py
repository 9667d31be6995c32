"""Workers that run turns, and take over from each other."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_workers._worker import work
else:
    __getattr__ = lazy_exports(__name__, {"_worker": ["work"]})

__all__ = ["work"]
