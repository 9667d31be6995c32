"""Each suite can fail: a test that a plugin passes fails once a fault is switched on."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from forge_kit import contracts

CAUGHT_BY = {
    "Store": {
        "shares claims": "a_session_has_one_claim_at_a_time[True]",
        "swaps key by key": "one_stale_value_refuses_the_whole_swap[stale0]",
        "shows late": "watchers_get_live_records_in_their_place_and_none_is_stored",
    },
    "Provider": {
        "shows other text": "readers_are_shown_the_text_that_is_returned",
        "swallows a cancel": "a_cancel_is_not_swallowed_and_the_next_request_works",
    },
    "HttpProvider": {
        "raises its own error": "a_refusal_is_a_model_error_and_the_next_request_works[500]",
        "takes half a reply": "half_a_reply_is_never_taken_for_a_whole_one",
    },
    "ToolSource": {
        "always on": "it_gives_nothing_to_an_agent_that_does_not_name_it",
        "changes its description": "the_tools_are_the_same_after_a_restart",
        "runs only once": "a_rerunnable_call_succeeds_when_it_is_run_again",
        "leaves a task": "nothing_is_left_running_when_the_runtime_closes",
    },
    "Policy": {
        "gives no reason": "it_decides_each_case_and_says_why_it_objects",
        "counts in memory": "it_decides_the_same_after_a_pause_and_a_restart",
        "expects a key": "no_arguments_make_it_raise",
    },
    "ContextManager": {
        "rewrites the prompt": "each_request_begins_with_the_last_unless_an_event_says_why",
        "cuts between a call and its result": "each_call_stays_with_its_result",
        "hides failures": "a_models_failure_is_not_hidden",
    },
    "SkillLoader": {
        "ignores the pin": "a_pin_never_stands_for_other_files",
        "changes line ends": "every_file_arrives_byte_for_byte",
    },
    "Sandbox": {
        "is not isolated": "the_hosts_files_cannot_be_read_or_changed",
        "ignores a limit": "file_size_is_limited",
    },
}
FAULTS = {
    f"Test{suite}::test_{test}": fault for suite, tests in CAUGHT_BY.items() for fault, test in tests.items()
}


@pytest.mark.parametrize(
    ("faults", "outcome", "mode"),
    [({}, [], "strict"), (FAULTS, ["failure"], "auto")],
    ids=["sound", "faulty"],
)
def test_a_suite_fails_just_when_the_plugin_is_at_fault(faults, outcome, mode, tmp_path, bubblewrap):
    shutil.copy(Path(__file__).with_name("faulty.py"), tmp_path)
    options = [f"--asyncio-mode={mode}", "--junit-xml=report.xml", "-Werror::pytest.PytestWarning"]
    options += ["--override-ini=asyncio_default_fixture_loop_scope=session"]  # Not the tests' own scope.
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--tb=line", *options, *(f"faulty.py::{test}" for test in FAULTS)],
        cwd=tmp_path,
        env=os.environ | {"FAULTS": json.dumps(faults)},
        capture_output=True,
        text=True,
    )
    found = {
        f"{case.get('classname').removeprefix('faulty.')}::{case.get('name')}": [part.tag for part in case]
        for case in ElementTree.parse(tmp_path / "report.xml").iter("testcase")
    }
    assert found == dict.fromkeys(FAULTS, outcome), done.stdout + done.stderr
    assert not faults or "assert [[LogEntry(" in done.stdout, "pytest did not explain a failed assertion"


def test_every_suite_is_shown_a_fault():
    suites = {name.removeprefix("Isolated").removesuffix("Contract") for name in contracts.__all__}
    assert suites == set(CAUGHT_BY)
