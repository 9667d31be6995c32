"""The progress bar of downloads and conversions."""

import sys
from typing import Any

from tqdm import tqdm  # type: ignore[import-untyped]


class ProgressBar(tqdm):  # type: ignore[misc]
    """Counts bytes on stderr. In a log it redraws rarely, but it does show: the wait is minutes long."""

    def __init__(self, **options: Any) -> None:
        options.pop("name", None)  # the hub client's own option, which tqdm refuses
        redraw_seconds = 0.1 if sys.stderr.isatty() else 10
        super().__init__(**options | {"unit": "B", "unit_scale": True, "mininterval": redraw_seconds})
