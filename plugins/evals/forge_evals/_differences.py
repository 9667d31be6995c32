"""Where the prompt, the tools or a policy's decision now differ from a case's."""

from collections.abc import Callable, Iterator, Mapping
from difflib import unified_diff
from fnmatch import fnmatchcase
from typing import Any

from attrs import evolve

from forge_core.events import MAIN
from forge_evals._case import Call, Case, Setup
from forge_evals._comparing import same, shown, undated
from forge_evals._trial import Trial
from forge_evals._writing import data_of, yaml_text

_MAX_LINES = 60
Mask = Callable[[Any], Any]


def baseline_of(trial: Trial) -> dict[str, Setup]:
    setups = trial.stand_in.setups
    return {
        thread: without_ignored(setups[thread], trial.stand_in.case)
        for thread in sorted(setups, key=lambda name: (name != MAIN, name))
    }


def differences_of(trial: Trial, mask: Mask) -> Iterator[str]:
    """Each is a heading, and the lines of a diff."""
    case = trial.stand_in.case
    for thread, now in baseline_of(trial).items():
        if thread in case.baseline:
            before = without_ignored(case.baseline[thread], case)
            yield from setup_differences(before, now, "" if thread == MAIN else f" of {thread}", mask)
    for recording, call in changed_decisions(trial):
        lines = [
            f"- {recording.decision}",
            f"+ {call.decision}: {call.reason}"
            if call.decision in ("deny", "invalid")
            else f"+ {call.decision}",
        ]
        yield "\n".join([f"The decision on {shown(call)} differs:", *lines])
    for recording, call in changed_results(trial):
        yield from _differing(
            "The result of", "", {shown(call): recording.result}, {shown(call): call.result}, mask
        )


def setup_differences(before: Setup, now: Setup, whose: str, mask: Mask) -> Iterator[str]:
    yield from _differing("The prompt part", whose, before.prompt, now.prompt, mask)
    orders = [
        [source for source in one.prompt if source in other.prompt]
        for one, other in ((before, now), (now, before))
    ]
    yield from _differing("The order of", whose, {"the prompt": orders[0]}, {"the prompt": orders[1]}, mask)
    yield from _differing("The mount", whose, before.mounts, now.mounts, mask)
    yield from _differing("The tool", whose, data_of(before.tools), data_of(now.tools), mask)


def changed_decisions(trial: Trial) -> Iterator[tuple[Call, Call]]:
    for recording, call in _pairs(trial):
        if recording.decision and call.decision and recording.decision != call.decision:
            yield recording, call


def changed_results(trial: Trial) -> Iterator[tuple[Call, Call]]:
    """Of the tools that really ran, such as `load_skill`. A sub-agent's answer is only its recorded reply."""
    stand_in = trial.stand_in
    really_run = stand_in.matcher.contained | stand_in.internal
    for recording, call in _pairs(trial):
        comparable = (
            call.tool in really_run and not call.child and "unknown" not in (recording.outcome, call.outcome)
        )
        if (
            comparable
            and None not in (recording.result, call.result)
            and not same(recording.result, call.result)
        ):
            yield recording, call


def _pairs(trial: Trial) -> Iterator[tuple[Call, Call]]:
    """A recording that stood in for several calls is compared with the first."""
    recordings, seen = trial.stand_in.matcher.recordings, set[Call]()
    for played in trial.played:
        for call in played.calls:
            if (recording := recordings.get(call.id)) and recording not in seen:
                seen.add(recording)
                yield recording, call


def without_ignored(setup: Setup, case: Case) -> Setup:
    kept = {
        source: undated(text)
        for source, text in setup.prompt.items()
        if not any(fnmatchcase(source, pattern) for pattern in case.ignore_prompts)
    }
    return evolve(setup, prompt=kept)


def _differing(
    kind: str, whose: str, before: Mapping[str, Any], now: Mapping[str, Any], mask: Mask
) -> Iterator[str]:
    for name in {**before, **now}:
        old, new = before.get(name), now.get(name)
        if not (same(old, new) or same(old, mask(new))):
            change = "is new" if old is None else "is gone" if new is None else "differs"
            yield "\n".join([f"{kind} {name}{whose} {change}:", *_diff(mask(old), mask(new))])


def _diff(old: Any, new: Any) -> list[str]:
    _, _, *lines = [*unified_diff(_lines(old), _lines(new), n=2, lineterm="")] or ["", ""]
    lines = ["  ..." if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines[1:]]
    return lines[:_MAX_LINES] + [f"  ... and {len(lines) - _MAX_LINES} more lines"] * (
        len(lines) > _MAX_LINES
    )


def _lines(value: Any) -> list[str]:
    if value is None:
        return []
    return (value if isinstance(value, str) else yaml_text(value).rstrip()).split("\n")
