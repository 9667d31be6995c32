"""Tokens and cost."""

from datetime import UTC, date, datetime

from litestar import Router, get
from litestar.params import FromQuery

from forge_core import InputError
from forge_server._http.callers import Caller
from forge_server._http.replies import Data
from forge_server._usage import UsageRow, usage_by_day

DEFAULT_DAYS, MAX_DAYS = 30, 366


@get()
async def get_usage(
    registry: Caller,
    first_day: FromQuery[date | None] = None,
    last_day: FromQuery[date | None] = None,
    everyone: FromQuery[bool] = False,
) -> Data[list[UsageRow]]:
    """By day, user and agent: the caller's, or for an admin `everyone`'s. The default is the last 30 days."""
    last = last_day or datetime.now(UTC).date()
    first = first_day or date.fromordinal(max(1, last.toordinal() - DEFAULT_DAYS + 1))
    if not 0 <= (last - first).days < MAX_DAYS:
        raise InputError(f"From first_day to last_day must be 1 to {MAX_DAYS} days.")
    return Data(await usage_by_day(registry, first, last, everyone=everyone))


router = Router("/usage", tags=["usage"], route_handlers=[get_usage])
