"""Outliving a failing database, in few words."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from forge_core import StoreError

logger = logging.getLogger("forge")


class Outages:
    def __init__(self, calm_seconds: float) -> None:
        self._calm_seconds = calm_seconds
        self._last_failure = -inf
        self._reported = False

    @contextmanager
    def outlived(self) -> Iterator[None]:
        """The block's failure ends only the block. An outage costs one line, and its end another."""
        try:
            yield
        except StoreError as error:
            if not self._reported:
                logger.error("%s The worker keeps trying.", error)
            self._last_failure, self._reported = time.monotonic(), True
        else:
            if self._reported and time.monotonic() - self._last_failure > self._calm_seconds:
                logger.warning("The database works again.")
                self._reported = False
