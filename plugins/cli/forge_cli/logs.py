"""How much a command logs, and in which format."""

import logging
import os

from forge_cli.display.streams import SayHandler, say_as_records
from forge_core import ConfigError, Runtime

_LEVELS = ("debug", "info", "warning", "error")


def configure_logs(logger: logging.Logger) -> None:
    """Raises `ConfigError` for a variable that is wrong."""
    logger.addHandler(SayHandler())
    logger.propagate = False
    if (format := _word("FORGE_LOG_FORMAT") or "text") != "text":
        say_as_records(_formatter(format))
        logging.root.addHandler(SayHandler(logging.WARNING))  # Or libraries' warnings would be bare text.
        logging.captureWarnings(True)
    level = _word("FORGE_LOG_LEVEL") or ("warning" if format == "text" else "info")
    if level not in _LEVELS:
        raise ConfigError(f"FORGE_LOG_LEVEL is {level!r}. Make it one of {', '.join(_LEVELS)}.")
    logger.setLevel(level.upper() if _word("FORGE_DEBUG") in ("", "0") else logging.DEBUG)


def _formatter(name: str) -> logging.Formatter:
    formatter: logging.Formatter
    for formatter in Runtime().plugins.collect("forge_log_formatters", logging.Formatter, name=name):
        return formatter
    raise ConfigError(f"FORGE_LOG_FORMAT is {name!r}. Make it text, or json, which needs the `otel` plugin.")


def _word(variable: str) -> str:
    return os.environ.get(variable, "").strip().lower()
