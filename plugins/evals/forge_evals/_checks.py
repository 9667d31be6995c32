"""Holding a trial against what its case expects."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from forge_core.plugin import parse_json, suggest
from forge_evals._case import Budget, Call, Expected, ExpectedAnswer, ExpectedCall, ToolRecord, Turn
from forge_evals._comparing import quoted, same, shown
from forge_evals._history import Played
from forge_evals._trial import Trial

_LISTED = 5


def failures_of(trial: Trial) -> Iterator[str]:
    stand_in = trial.stand_in
    tools = _known_tools(trial)
    for number, (turn, played) in enumerate(zip(stand_in.case.turns, trial.played, strict=False), 1):
        failures = [*check_turn(turn, played), *_slips(turn.expect.no_calls, tools)]
        if not stand_in.offline and played.reason == "model" and not failures:
            failures.append(f"the provider failed. {played.error}")
        if turn.expect.only_recorded_calls:
            unrecorded = (call for call in played.calls if call.id in stand_in.unrecorded)
            failures += [f"only_recorded_calls: {shown(call)} has no recording." for call in unrecorded]
        if (
            stand_in.offline
            and played.status == "done"
            and (left := len(turn.replies) - stand_in.given[turn])
        ):
            failures.append(f"replies: the agent answered with {left} of the recorded replies still unused.")
        yield from (f"Turn {number}, {failure}" for failure in failures)


def idle_checks(trial: Trial) -> Iterator[str]:
    """Not failures, since a case may forbid a tool that the agent should never be given."""
    tools = _known_tools(trial)
    for each in (each for turn in trial.stand_in.case.turns for each in turn.expect.no_calls):
        if not any(_is_named(name, each.tool) for name in tools):
            yield f"The agent has no tool {each.tool!r}, which no_calls forbids."


def _known_tools(trial: Trial) -> dict[str, ToolRecord]:
    setups = [*trial.stand_in.setups.values(), *trial.stand_in.case.baseline.values()]
    return {name: tool for setup in setups for name, tool in setup.tools.items()}


def check_turn(turn: Turn, played: Played) -> Iterator[str]:
    expect = turn.expect
    status = expect.status or (played.status if turn.cut_short else "done")
    if played.status != status:
        yield f"status: expected {status}, but it is {played.status}. {played.error}".strip()
    elif expect.answer:
        yield from (f"answer: {failure}" for failure in _check_answer(expect.answer, played.answer))
    yield from _check_calls(expect, played.calls)
    if expect.approvals is not None:
        yield from _check_approvals(
            expect.approvals, [call for call in played.calls if call.decision == "ask"]
        )
    if expect.budget:
        yield from (f"budget: {failure}" for failure in _check_budget(expect.budget, played))


def _check_answer(expected: ExpectedAnswer, answer: str) -> Iterator[str]:
    said = f"It is {quoted(answer)}"
    if expected.equals is not None and not same(expected.equals.strip(), answer.strip()):
        yield f"expected {quoted(expected.equals.strip())}. {said}"
    for text in expected.contains:
        if text.casefold() not in answer.casefold():
            yield f"it does not contain {quoted(text)}. {said}"
    for text in expected.lacks:
        if text.casefold() in answer.casefold():
            yield f"it contains {quoted(text)}. {said}"
    if expected.regex is not None and not re.search(expected.regex, answer):
        yield f"it does not match /{expected.regex}/. {said}"
    if expected.json is not None:
        try:
            if not same(expected.json, json_in(answer), partly=True):
                yield f"its JSON lacks {quoted(expected.json)}. {said}"
        except ValueError:
            yield f"it is not JSON. {said}"


def json_in(answer: str) -> object:
    """Models often put a fence around it. Raises `ValueError`."""
    fenced = re.fullmatch(r"(?is)```(?:json)?(.*)```", answer.strip())
    return parse_json(fenced[1] if fenced else answer)


def _check_calls(expect: Expected, calls: Sequence[Call]) -> Iterator[str]:
    valid = [call for call in calls if call.decision != "invalid"]
    pairs = _paired(expect.calls, valid)
    for at, expected in enumerate(expect.calls):
        if at not in pairs.values():
            outcome = f" with the outcome {expected.outcome}" if expected.outcome else ""
            alike = [call for call in calls if _is_named(call.tool, expected.tool)]
            instead = f"The agent called {_listed(alike or calls)}."
            yield f"calls: {shown(expected)} was not called{outcome}. {instead}"
    rest = iter(valid)
    in_order = all(any(_fits(expected, call) for call in rest) for expected in expect.calls)
    if expect.in_order and not in_order and len(pairs) == len(expect.calls):
        yield f"in_order: the agent called {_listed([call for call in calls if call in pairs])}."
    for call in calls:
        if any(_fits(forbidden, call) for forbidden in expect.no_calls):
            yield f"no_calls: the agent called {shown(call)}."


def _check_approvals(expected: Sequence[ExpectedCall], asked: Sequence[Call]) -> Iterator[str]:
    pairs = _paired(expected, asked)
    for at, each in enumerate(expected):
        if at not in pairs.values():
            yield f"approvals: {shown(each)} did not ask for approval."
    for call in asked:
        if call not in pairs:
            yield f"approvals: {shown(call)} asked for approval, which the case does not expect."


def _check_budget(budget: Budget, played: Played) -> Iterator[str]:
    usage = played.usage
    if budget.model_calls is not None and played.model_calls > budget.model_calls:
        yield f"{played.model_calls} model calls are more than {budget.model_calls}."
    if budget.tokens is not None and usage.total > budget.tokens:
        yield f"{usage.total:,} tokens are more than {budget.tokens:,}."
    if budget.cost is not None and usage.cost is None:
        yield "the cost is unknown. Give the model's price under [prices], or remove `cost`."
    elif budget.cost is not None and (usage.cost or 0) > budget.cost:
        yield f"${usage.cost:.4g} is more than ${budget.cost:g}."


def _slips(forbidden: Sequence[ExpectedCall], tools: Mapping[str, ToolRecord]) -> Iterator[str]:
    """A misspelt name would make a check that cannot fail."""
    names = {*tools, *(tool.partition("__")[2] for tool in tools)}
    for each in forbidden:
        named = [tool for name, tool in tools.items() if _is_named(name, each.tool)]
        if known := {name for tool in named for name in tool.parameters.get("properties", ())}:
            for name in sorted(each.arguments.keys() - known):
                yield f"no_calls: {each.tool} has no argument {name!r}. {suggest(name, known)}"
        for name, value in each.arguments.items():
            kinds = [tool.parameters.get("properties", {}).get(name) for tool in named]
            if kinds and all(_is_misquoted(value, kind) for kind in kinds):
                yield f"no_calls: {each.tool}'s {name} cannot be {quoted(value)}. Check its quotes."
        word = each.tool.lower()
        longer = sorted(name for name in tools if f"_{word}_" in f"_{name}_")
        if not named and (meant := get_close_matches(word, names, 1, 0.85) or longer):
            yield f"no_calls: no tool is named {each.tool!r}. Did you mean {meant[0]!r}?"


def _is_misquoted(value: object, schema: object) -> bool:
    kind = schema.get("type") if isinstance(schema, dict) else None
    return kind in ("integer", "number", "boolean") if isinstance(value, str) else kind == "string"


def _paired(expected: Sequence[ExpectedCall], calls: Sequence[Call]) -> dict[Call, int]:
    """As many expectations as can each have a call of their own: a loose one gives way to a strict one."""
    pairs: dict[Call, int] = {}

    def place(at: int, tried: set[Call]) -> bool:
        for call in sorted(calls, key=pairs.__contains__):
            if call not in tried and _fits(expected[at], call):
                tried.add(call)
                if call not in pairs or place(pairs[call], tried):
                    pairs[call] = at
                    return True
        return False

    for at in range(len(expected)):
        place(at, set())
    return pairs


def _fits(expected: ExpectedCall, call: Call) -> bool:
    outcome = None if call.result is None and call.outcome == "ok" else call.outcome  # It has none yet.
    return (
        _is_named(call.tool, expected.tool)
        and same(expected.arguments, call.arguments, partly=True)
        and expected.outcome in (None, outcome)
    )


def _is_named(tool: str, pattern: str) -> bool:
    return fnmatchcase(tool, pattern) or fnmatchcase(tool.partition("__")[2] or tool, pattern)


def _listed(calls: Sequence[Call]) -> str:
    more = f" and {len(calls) - _LISTED} more" if len(calls) > _LISTED else ""
    return ", ".join(map(_with_fate, calls[:_LISTED])) + more or "nothing"


def _with_fate(call: Call) -> str:
    fate = "invalid" if call.decision == "invalid" else call.outcome
    return shown(call) if fate == "ok" else f"{shown(call)} [{fate}]"
