"""Every error that Forge raises on purpose. The message names the cause and the fix."""

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from forge_core._engine.turn import TurnResult


class ForgeError(Exception):
    """Base of Forge's errors."""


class ConfigError(ForgeError):
    """A spec, the resources or a plugin is wrong."""


class InputError(ForgeError):
    """A message, an answer or a name is wrong. Nothing was changed."""


class SessionNotFound(InputError):
    """No session has that name."""


class SessionBusy(ForgeError):
    """Another turn holds the session."""


class StoreError(ForgeError):
    """The store could not read or write. What it acknowledged before is safe."""


class ModelError(ForgeError):
    """A provider could not give a reply."""


class ContextOverflow(ModelError):
    """The request is too long for the model."""


class ToolError(ForgeError):
    """Raised by a tool, to give the model this message as the call's failure."""


class SandboxError(ToolError):
    """A sandbox could not do what was asked. It has a `reason` only if the request was at fault."""

    def __init__(
        self, message: str, *, reason: Literal["no_file", "bad_path", "too_large", "too_many"] | None = None
    ) -> None:
        super().__init__(message)
        self.reason = reason


class SandboxGone(SandboxError):
    """The sandbox no longer exists, and nor do its files."""


class TurnFailed(ForgeError):
    """An `Agent`'s turn failed. The conversation is kept."""

    def __init__(self, result: "TurnResult[object]") -> None:
        super().__init__(result.error)
        self.result = result


class LimitReached(ForgeError):
    """A limit stopped a thread; `reason` says which."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Paused(BaseException):
    """Unwinds a call that waits for an answer. Like cancellation, `except Exception` lets it pass."""


def describe(error: BaseException) -> str:
    """One line about an error, with its type unless Forge wrote the message."""
    if isinstance(error, BaseExceptionGroup):
        return "; ".join(map(describe, error.exceptions))
    if isinstance(error, ForgeError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")
