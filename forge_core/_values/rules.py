"""Approval rules: by effect, name, wildcard and argument value."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any, Literal, get_args

from attrs import asdict, astuple, field, frozen, validators

from forge_core._data.json import Json
from forge_core._data.text import closest, suggest
from forge_core._values.tools import Selector, Tool, names_one_tool

Decision = Literal["allow", "ask", "deny"]
Scalar = bool | int | float | str
_STRICTNESS = get_args(Decision)


@frozen
class Verdict:
    """A policy's decision on one call. The user reads an `ask`'s reason, and the model a `deny`'s."""

    decision: Decision = field(validator=validators.in_(_STRICTNESS))
    reason: str = ""
    source: str = field(default="", eq=False, kw_only=True)
    """The setting that decided. The runtime fills it in."""


def strictest(verdicts: Iterable[Verdict | None]) -> Verdict | None:
    """Deny beats ask beats allow."""
    return max(filter(None, verdicts), key=lambda verdict: _STRICTNESS.index(verdict.decision), default=None)


@frozen
class Condition:
    """Tests of one argument, all of which must hold."""

    above: float | None = None
    """The number is greater than this."""
    at_least: float | None = None
    """The number is this or greater."""
    below: float | None = None
    """The number is less than this."""
    at_most: float | None = None
    """The number is this or less."""
    equals: Scalar | None = None
    """The value is this."""
    one_of: list[Scalar] | None = None
    """The value is among these."""
    matches: str | None = None
    """The text fits this case-sensitive wildcard."""

    def __attrs_post_init__(self) -> None:
        if all(test is None for test in astuple(self)):
            raise ValueError("give a test: above, at_least, below, at_most, equals, one_of or matches.")

    def _test(self, value: Any) -> Iterator[bool | None]:
        """Each test's result; None where the value is of a kind that the test cannot judge."""
        bounds = (self.above, self.at_least, self.below, self.at_most)
        for bound, compare in zip(bounds, (operator.gt, operator.ge, operator.lt, operator.le), strict=True):
            if bound is not None:
                yield compare(value, bound) if _kind(value) is float else None
        for options in (None if self.equals is None else [self.equals], self.one_of):
            if options is not None:
                alike = [option for option in options if _kind(option) is _kind(value)]
                yield value in alike if alike else None
        if self.matches is not None:
            yield fnmatchcase(value, self.matches) if isinstance(value, str) else None


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)


@frozen
class Rule:
    tool: Selector
    """A name, a wildcard, `@all`, `@read-only`, `@write` or `@destructive`."""
    decision: Decision
    """What becomes of a call that the rule matches."""
    server: str | None = None
    """Only this server's tools."""
    when: dict[str, Condition] | None = None
    """By the name of a top-level argument, tests that must all hold."""
    reason: str = ""
    """Shown to the user with an `ask`, and to the model with a `deny`."""

    def __attrs_post_init__(self) -> None:
        if self.when == {}:
            raise ValueError(
                "'when' is empty, so the rule would apply to every call. Fill it in or remove it."
            )

    def _covers(self, tool: Tool) -> bool:
        return self.server in (None, tool.server) and tool.matches([self.tool])

    def _describe_condition(self) -> str:
        tests = [(name, asdict(condition)) for name, condition in (self.when or {}).items()]
        return " and ".join(
            f"{name} {test.replace('_', ' ')} {f'{value:.15g}' if type(value) is float else repr(value)}"
            for name, condition in tests
            for test, value in condition.items()
            if value is not None
        )

    def _slips(self, tools: Sequence[Tool], *, only_near_misses: bool) -> list[str]:
        """A sentence about each name in the rule that these tools lack."""
        servers = {tool.server for tool in tools if tool.server}
        matched = list(filter(self._covers, tools))
        wanted: list[tuple[str, str, set[str]]] = []
        if self.server:
            wanted.append(("a mounted server", self.server, servers))
        if not matched and names_one_tool(self.tool):
            wanted.append(
                ("a tool", self.tool, {name for tool in tools for name in (tool.name, tool.full_name)})
            )
        arguments = {name for tool in matched for name in tool.parameters.get("properties", ())}
        wanted += [(f"an argument of {self.tool}", name, arguments) for name in self.when or () if matched]
        return [
            f"{name!r} is not {what}. {suggest(name, known)}"
            for what, name, known in wanted
            if name not in known and (closest(name, known, 0.75) or not only_near_misses)
        ]

    def _judge(self, tool: Tool, arguments: Json) -> Verdict | None:
        """Doubt never loosens: a value that cannot be judged meets `ask` and `deny`, but not `allow`."""
        if not self._covers(tool):
            return None
        when = self.when or {}
        values = {name: arguments.get(name, _default(tool, name)) for name in when}
        results = {result for name, value in values.items() for result in when[name]._test(value)}
        if False in results or (None in results and self.decision == "allow"):
            return None
        if absent := [name for name, value in values.items() if value is None]:
            return Verdict("ask", f"A rule depends on {', '.join(absent)}, which the call does not give.")
        return Verdict(self.decision, self.reason)


def _default(tool: Tool, name: str) -> Any:
    schema = tool.parameters.get("properties", {}).get(name)
    return schema.get("default") if isinstance(schema, dict) else None
