"""Where the parts of a chart go. Places are percentages, so it fits any width and its text keeps its size."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from math import ceil
from typing import Any

from attrs import frozen

from forge_web._rich.numbers import written
from forge_web._rich.scales import Scale, scale_for

Node = Mapping[str, Any]

COLOURS = 8
_ROOM = {"narrow": 34, "wide": 72}
"""How many characters fit below a chart."""
_LONGEST_LABEL = 15
_IN_SEQUENCE = re.compile(
    r"(?i).*\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun"
)
_MOST_DOTS = 32
_SHORTEST_BAR = 0.4


@frozen
class Bar:
    series: int
    start: float
    length: float
    """With `start`, along the axis of values."""
    offset: float
    breadth: float
    """With `offset`, across it."""


@frozen
class Slice:
    label: str
    value: str
    share: str
    start: float
    length: float


@frozen
class Plot:
    """A bar or line chart."""

    labels: Sequence[str]
    series: Sequence[Sequence[float | None]]
    stacked: bool
    scale: Scale

    @property
    def lies_down(self) -> bool:
        """Upright bars have room for only some of their labels, which will do for dates but not for names."""
        longest = max(map(len, self.labels), default=0)
        if len(self.labels) * (longest + 1) <= _ROOM["narrow"]:
            return False
        return longest > 11 or not all(map(_IN_SEQUENCE.match, self.labels))

    @property
    def emptiness(self) -> str:
        """Why there is nothing to see, if that is so."""
        known = [value for values in self.series for value in values if value is not None]
        return "" if any(known) else "Every value is 0." if known else "There are no values."

    @property
    def band(self) -> float:
        """The width that each label has."""
        return 100 / len(self.labels)

    def middle(self, at: int) -> float:
        return round((at + 0.5) * self.band, 2)

    def labels_that_fit(self, width: str) -> list[tuple[float, str]]:
        cut = [
            text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…" for text in self.labels
        ]
        every = ceil(len(cut) * (max(map(len, cut)) + 1) / _ROOM[width])
        first = min(every - 1, len(cut)) // 2  # So that none is cut off at the edge.
        return [(self.middle(at), cut[at]) for at in range(first, len(cut), every)]

    def bars(self, at: int, fill: float) -> Iterator[Bar]:
        """Those of one label, which take up `fill` of its band."""
        breadth, ends = fill / (1 if self.stacked else len(self.series)), [0.0, 0.0]
        gap = breadth / 12 if breadth < fill else 0
        for number, values in enumerate(self.series):
            if not (value := values[at]):
                continue
            base = ends[value > 0] if self.stacked else 0
            ends[value > 0] = base + value
            start, end = sorted(map(self.scale.place, (base, base + value)))
            offset = (100 - fill) / 2 + (0 if self.stacked else number * breadth)
            length = max(end - start, _SHORTEST_BAR)
            yield Bar(number, start, round(length, 2), round(offset + gap / 2, 2), round(breadth - gap, 2))

    def path(self, number: int) -> str:
        return "".join("M" + "L".join(f"{x} {y}" for x, y in run) for run in self._runs(number))

    def dots(self, number: int) -> list[tuple[float, float]]:
        """On a crowded line, only the points that would otherwise not be seen."""
        crowded = len(self.labels) > _MOST_DOTS
        return [point for run in self._runs(number) if len(run) == 1 or not crowded for point in run]

    def _runs(self, number: int) -> Iterator[list[tuple[float, float]]]:
        for _, run in groupby(enumerate(self.series[number]), lambda point: point[1] is None):
            known = [(at, value) for at, value in run if value is not None]
            if known:
                yield [(self.middle(at), round(100 - self.scale.place(value), 2)) for at, value in known]


def plot(node: Node) -> Plot:
    series, stacked = [each["values"] for each in node["series"]], node.get("stacked", False)
    reached = [value for values in series for value in values if value is not None]
    if stacked:
        stacks = [[*filter(None, values)] for values in zip(*series, strict=True)]
        reached = [sum(side(value, 0) for value in stack) for stack in stacks for side in (min, max)]
    scale = scale_for(reached, from_zero=node["type"] == "bar_chart")
    return Plot([*map(str, node["labels"])], series, stacked, scale)


def slices(node: Node) -> list[Slice]:
    """If there are more than colours, the smallest become one."""
    parts = [*zip(map(str, node["labels"]), node["values"], strict=True)]
    if not (total := sum(node["values"])):
        return []
    if len(parts) > COLOURS:
        parts.sort(key=lambda part: -part[1])
        rest = parts[COLOURS - 1 :]
        parts[COLOURS - 1 :] = [(f"{len(rest)} others", sum(value for _, value in rest))]
    shares = [value / total * 100 for _, value in parts]
    return [
        Slice(
            label,
            written(value, node.get("unit", "")),
            _percent(share),
            round(end - share, 2),
            round(share, 2),
        )
        for (label, value), share, end in zip(parts, shares, accumulate(shares), strict=True)
    ]


def _percent(share: float) -> str:
    return "<1%" if 0 < share < 1 else ">99%" if 99 < share < 100 else f"{share:.0f}%"
