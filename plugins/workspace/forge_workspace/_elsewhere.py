"""Sandboxes whose files are on a disk that this machine lacks."""

from forge_core.plugin import SandboxError

CAUSE = "The sandbox's files are on another machine, or in a folder that this one does not use."
FIX = "For files to follow, the operator must give every machine one shared sandbox `directory`, or use E2B."


class SandboxElsewhere(SandboxError):
    """Unlike one that is gone, it keeps its record."""

    def __init__(self) -> None:
        super().__init__(f"{CAUSE} They were not deleted. {FIX}")
