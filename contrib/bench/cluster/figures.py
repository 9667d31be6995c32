"""A measurement, as a row of a Markdown table."""

from dataclasses import dataclass

HEAD = "| Figure | Measured | Target |\n|---|---|---|"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    limit: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.limit is not None and self.value >= self.limit

    def __str__(self) -> str:
        verdict = "**missed**" if self.is_missed else "met"
        target = "" if self.limit is None else f"Under {self.limit:g} {self.unit}: {verdict}"
        return f"| {self.name} | {f'{self.value:,.1f} {self.unit}'.strip()} | {target} |"
