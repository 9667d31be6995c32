"""A short fault run, the checker's power to fail, and the workers' benchmark at a tiny size."""

import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import pytest
from attrs import evolve

from support import ROOT

sys.path.append(str(ROOT / "contrib/bench"))

from cluster import delays, load
from cluster.checker import Evidence, check
from cluster.clients import Exchange
from cluster.fault_run import fault_run, unfenced_run
from cluster.figures import Figure

from forge_core import Answer, Reply, ToolCall, ToolResult, UserMessage, events

pytestmark = pytest.mark.timeout(900)  # It may have to install Postgres.


def kinds(findings):
    return {finding.partition(":")[0] for finding in findings}


async def test_nothing_is_lost_repeated_or_stuck_under_every_kind_of_fault():
    report = await fault_run(turns=100, clients=12, seed=1, lease=2)
    assert not report.findings, str(report)
    outcomes = {event.result.outcome for event in report.evidence.events(events.ToolFinished)}
    assert outcomes >= {"ok", "denied", "unknown"}


async def test_without_the_fence_a_woken_worker_repeats_a_write_and_the_checker_says_so():
    assert "repeated write" in kinds((await unfenced_run(lease=2)).findings)


SAID = events.UserSaid(UserMessage("Pay."), turn="t")
ALLOWED = events.Answered(Answer("e", "allow"), turn="t")
REPLIED = events.ModelReplied(Reply(text="7.0 7.1 ", calls=(ToolCall("e", "pay", {"entry": "e"}),)), turn="t")
FINISHED = events.ToolFinished(ToolResult("e", call_id="e"), turn="t")
ENDED = events.TurnEnded("done", turn="t")
LOG = [events.TurnStarted(turn="t"), SAID, REPLIED, ALLOWED, FINISHED, ENDED]
CREATED = {"id": "c", "type": "turn.created", "turn_id": "t"}
OPENED = {"id": "m", "type": "model.message"}
FIRST, SECOND = ({"id": "m", "type": "model.message.delta", "content": word} for word in ("7.0 ", "7.1 "))
DONE = {"id": "d", "type": "turn.done", "state": {"status": "done"}}
STREAM = [CREATED, OPENED, FIRST, SECOND, DONE]


def evidence(log=LOG, ledger="e", stream=STREAM, decision="allow"):
    given = [{"content": "Pay."}, {"tool_call_id": "e", "approval": {"status": decision}}]
    exchange = Exchange("s", given, stored=[CREATED, OPENED | {"content": "7.0 7.1 "}, DONE])
    for number, event in enumerate(stream, 1):
        exchange.take(number, deepcopy(event))
    return Evidence({"s": log}, Counter(ledger), [exchange])


def changed(items, old, *new):
    return [each for item in items for each in (new if item is old else [item])]


@pytest.mark.parametrize(
    ("damage", "found"),
    [
        ({}, set()),
        ({"log": changed(LOG, SAID)}, {"lost input"}),
        ({"log": changed(LOG, ALLOWED)}, {"lost input"}),
        ({"log": [*LOG, SAID]}, {"input stored twice"}),
        ({"log": [*LOG, ALLOWED]}, {"input stored twice"}),
        ({"log": changed(LOG, SAID, evolve(SAID, turn="u"))}, {"wrong acknowledgement"}),
        ({"decision": "deny"}, {"unapproved write", "lost input", "invented input"}),
        ({"ledger": "ee"}, {"repeated write"}),
        ({"ledger": ""}, {"lost write"}),
        ({"log": changed(LOG, FINISHED)}, {"unlogged write"}),
        ({"log": changed(LOG, ENDED)}, {"stuck turn"}),
        ({"log": [*LOG, ENDED]}, {"turn ended twice"}),
        ({"log": changed(LOG, ENDED, evolve(ENDED, status="cancelled"))}, {"wrong ending"}),
        ({"log": [*LOG, evolve(REPLIED, reply=Reply(text="7.0 8.1 "))]}, {"garbled reply"}),
        ({"stream": changed(STREAM, DONE)}, {"stuck client"}),
        ({"stream": changed(STREAM, SECOND)}, {"gap in a stream"}),
        ({"stream": changed(STREAM, OPENED)}, {"garbled stream", "gap in a stream"}),
        ({"stream": changed(STREAM, FIRST, FIRST, FIRST, OPENED, FIRST)}, {"garbled stream"}),
    ],
)
def test_the_checker_names_each_kind_of_damage(damage, found):
    assert kinds(check(evidence(**damage))) == found


async def test_the_benchmark_does_its_work():
    """No figure here is compared with a time."""
    figures = [*await delays.dispatch(3), *await delays.take_over(1, lease=1), *await load.costs(20)]
    values = {figure.name: figure.value for figure in figures}
    assert values["Write-ahead log, a step"] > 1024  # Tables grow in leaps, which hide 20 turns.
    assert values["Take-over after SIGSTOP, the slowest of 1"] > 0


def test_a_leak_of_a_kibibyte_a_turn_misses_the_target_and_a_warm_up_does_not():
    leak = Figure("", load.growth([80 + turn / 1024 for turn in range(10_000)]), "MiB", load.MAX_GROWTH_MIB)
    warm_up = replace(leak, value=load.growth([min(turn, 900) for turn in range(10_000)]))
    assert (leak.is_missed, warm_up.is_missed) == (True, False)
