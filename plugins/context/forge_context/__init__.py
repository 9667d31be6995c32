"""Keeping requests small: deferred tools, offloaded results and compaction. The log keeps everything."""

from forge_context._events import ResultOffloaded
from forge_context._sizes import whole_text

__all__ = ["ResultOffloaded", "whole_text"]
