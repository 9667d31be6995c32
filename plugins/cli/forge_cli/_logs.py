"""How much a command logs, and in which format."""

import logging
import os

from forge_cli._display.streams import SayHandler, say_as_records
from forge_core import ConfigError, Runtime

_LEVELS = ("debug", "info", "warning", "error")


def configure_logs(logger: logging.Logger) -> None:
    """Raises `ConfigError` for a variable that is wrong."""
    logger.propagate = False
    if (format := _word("FORGE_LOG_FORMAT") or "text") != "text":
        _use_format(format, logger)
    logger.addHandler(SayHandler())
    level = _word("FORGE_LOG_LEVEL") or ("warning" if format == "text" else "info")
    if level not in _LEVELS:
        raise ConfigError(f"FORGE_LOG_LEVEL is {level!r}. Make it one of {', '.join(_LEVELS)}.")
    logger.setLevel(level.upper() if _word("FORGE_DEBUG") in ("", "0") else logging.DEBUG)


def _use_format(name: str, logger: logging.Logger) -> None:
    from logging.handlers import MemoryHandler

    held = MemoryHandler(100, logging.CRITICAL, SayHandler())  # Plugins may warn as they load.
    logger.addHandler(held)
    try:
        offered = Runtime().plugins.collect("forge_log_formatters", logging.Formatter, name=name)
        if not (formatter := next(offered, None)):
            raise ConfigError(f"FORGE_LOG_FORMAT is {name!r}. Make it text, or json with the `otel` plugin.")
        say_as_records(formatter)
    finally:
        logger.removeHandler(held)
        held.close()
    logging.root.addHandler(SayHandler(logging.WARNING))  # Or libraries' warnings would be bare text.
    logging.captureWarnings(True)


def _word(variable: str) -> str:
    return os.environ.get(variable, "").strip().lower()
