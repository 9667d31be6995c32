"""What the templates in `rich/` have as `rich`."""

from secrets import token_hex
from time import time as now
from urllib.parse import quote

from forge_web._rich.charts import COLOURS, plot, slices
from forge_web._rich.kinds import kind_of
from forge_web._rich.numbers import are_years, is_number, is_symbol, with_unit, written
from forge_web._rich.prose import Prose

__all__ = [
    "COLOURS",
    "Prose",
    "address",
    "are_years",
    "is_number",
    "is_symbol",
    "kind_of",
    "new_id",
    "now",
    "plot",
    "slices",
    "with_unit",
    "written",
]


def address(session_id: str, seq: int) -> str:
    """Of one version of an artifact. Its number would not do, since each branch counts for itself."""
    return f"/chat/{quote(session_id, safe='')}/artifacts/{seq}"


def new_id() -> str:
    """Even the same tree may be on a page twice."""
    return f"ui-{token_hex(5)}"
