"""The exit statuses."""

from typing import Any

from forge_core import ConfigError, InputError, TurnResult

DONE, FAILED, BAD_INPUT, PAUSED, CANCELLED = 0, 1, 2, 3, 130


def status_of_turn(result: TurnResult[Any]) -> int:
    if result.reason == "config":
        return BAD_INPUT
    return {"done": DONE, "failed": FAILED, "paused": PAUSED, "cancelled": CANCELLED}[result.status]


def status_of_error(error: Exception) -> int:
    return BAD_INPUT if isinstance(error, ConfigError | InputError) else FAILED
