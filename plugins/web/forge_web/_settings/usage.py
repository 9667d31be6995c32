"""Tokens and cost, by agent and day."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal, Self

from attrs import frozen
from litestar import get
from litestar.params import FromQuery, QueryParameter

from forge_web._api import Api
from forge_web._forms import Json
from forge_web._pages import Html, View
from forge_web._settings.shared import OWN

MAX_SERIES, MAX_ROWS = 5, 500
Measure = Literal["tokens", "cost"]


@frozen
class Spent:
    turns: int
    input: int
    output: int
    cost: float | None
    """Of the rows that have a price, if any has."""
    is_partial: bool

    @property
    def tokens(self) -> int:
        return self.input + self.output

    @classmethod
    def over(cls, rows: list[Json]) -> Self:
        costs = [row["usage"]["cost"] for row in rows if row["usage"]["cost"] is not None]
        return cls(
            turns=sum(row["turns"] for row in rows),
            input=sum(row["usage"]["input"] for row in rows),
            output=sum(row["usage"]["output"] for row in rows),
            cost=sum(costs) if costs else None,
            is_partial=any(row["usage"]["cost"] is None and row["usage"]["input"] for row in rows),
        )


@get("/settings/usage")
async def show_usage(
    view: View,
    api: Api,
    days: Annotated[int, QueryParameter(ge=1, le=90)] = 30,
    measure: FromQuery[Measure] = "tokens",
    whose: FromQuery[Literal["mine", "everyone"]] = "mine",
) -> Html:
    period = [datetime.now(UTC).date() - timedelta(ago) for ago in reversed(range(days))]
    rows = await api.get(
        f"{OWN}/usage", first_day=period[0], last_day=period[-1], everyone=whose == "everyone"
    )
    rows = [row | {"agent": row["agent"] or "Chat"} for row in rows]
    daily = sorted(_grouped(rows, lambda row: (row["day"], row["agent"])).items(), reverse=True)
    agents = _largest_first(_grouped(rows, lambda row: (row["agent"],)), measure)
    return await view.page(
        "settings/usage.html",
        days=days,
        measure=measure,
        whose=whose,
        total=Spent.over(rows),
        agents=agents,
        users=_largest_first(_grouped(rows, lambda row: (row["user"],)), measure),
        daily=daily[:MAX_ROWS],
        left_out=len(daily[MAX_ROWS:]),
        chart=_chart(rows, period, [name for (name,), _ in agents], measure),
    )


def _grouped(rows: Iterable[Json], key: Callable[[Json], tuple[str, ...]]) -> dict[tuple[str, ...], Spent]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return {name: Spent.over(group) for name, group in groups.items()}


def _largest_first(
    spent: dict[tuple[str, ...], Spent], measure: Measure
) -> list[tuple[tuple[str, ...], Spent]]:
    return sorted(spent.items(), key=lambda item: -(getattr(item[1], measure) or 0))


def _chart(rows: list[Json], period: list[date], agents: list[str], measure: Measure) -> Json:
    named = agents if len(agents) <= MAX_SERIES else [*agents[: MAX_SERIES - 1], "All others"]
    spent = _grouped(rows, lambda row: (row["day"], row["agent"] if row["agent"] in named else "All others"))

    def value(day: date, agent: str) -> float:
        return round(getattr(spent.get((day.isoformat(), agent)), measure, 0) or 0, 4)

    return {
        "type": "bar_chart",
        "stacked": True,
        "title": "Tokens a day" if measure == "tokens" else "US dollars a day",
        "labels": [f"{day:%b} {day.day}" for day in period],
        "series": [{"name": agent, "values": [value(day, agent) for day in period]} for agent in named],
    }


ROUTES = [show_usage]
