"""What a new case expects: what happened, as far as another good run would repeat it."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from attrs import evolve

from forge_evals._case import Budget, Call, Expected, ExpectedAnswer, ExpectedCall
from forge_evals._checks import json_in
from forge_evals._comparing import shown
from forge_evals._history import Played
from forge_evals._masking import REDACTED

_MAX_FACTS = 3
_MAX_WORD = 60
_HEADROOM = 2


def expectations(played: Played, plumbing: Collection[str]) -> Expected:
    """`plumbing` names the tools that are only a way to others, such as `search_tools`."""
    if played.turn.cut_short:
        return Expected()
    calls = played.turn.calls()
    nested = {inner for call in calls for inner in call.calls} | set(played.turn.results)
    made = [
        evolve(_expected(call), outcome="ok" if _would_succeed_again(call) else None)
        for call in calls
        if call.tool not in plumbing and call.decision in ("allow", "ask") and call not in nested
    ]
    return Expected(
        status="paused" if played.status == "paused" else None,
        answer=_answer(played, calls),
        calls=[*{shown(each): each for each in made}.values()],
        approvals=[_expected(call) for call in calls if call.decision == "ask"],
        budget=Budget(
            model_calls=played.model_calls * _HEADROOM, tokens=played.usage.total * _HEADROOM or None
        ),
    )


def _expected(call: Call) -> ExpectedCall:
    return ExpectedCall(tool=call.tool, arguments=_exact(call.arguments))


def _would_succeed_again(call: Call) -> bool:
    """A live call that is worded differently finds no result."""
    return call.result is not None and call.outcome == "ok" and _exact(call.arguments) == call.arguments


def _exact(values: dict[str, Any]) -> dict[str, Any]:
    """Numbers, flags and single words. A model words anything longer differently each time."""
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, int | float)
        or (isinstance(value, str) and re.fullmatch(rf"\S{{1,{_MAX_WORD}}}", value) and REDACTED not in value)
    }


def _answer(played: Played, calls: list[Call]) -> ExpectedAnswer | None:
    """The exact fields of a JSON answer, or else the figures that it took from a tool."""
    answer = played.answer
    with suppress(ValueError):
        if isinstance(value := json_in(answer), dict):
            return ExpectedAnswer(json=_exact(value))
    known = {figure for call in calls for figure in _figures(call.result or "")}
    known -= set(_figures(played.turn.user))
    facts = [figure for figure in dict.fromkeys(_figures(answer)) if figure in known]
    return ExpectedAnswer(contains=facts[:_MAX_FACTS]) if facts else None


def _figures(text: str) -> list[str]:
    return re.findall(r"(?<![\w.])\d[\d.]*\d(?!\w)", text)
