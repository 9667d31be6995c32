"""The hooks that only our own plugins would otherwise implement."""

import pytest

PLUGIN = """
import logging

from forge_cli import Actor, say
from forge_core import InputError, hookimpl

class Guest(Actor):
    async def list_sessions(self, **query):
        raise InputError("Guests have no sessions.")

@hookimpl(tryfirst=True)
def forge_actors(runtime, user):
    return [Guest(runtime)] if user == "guest" else []

async def load(runtime):
    say(f"Loaded beside {len(await runtime.sessions())} sessions.")

@hookimpl
def forge_preparations():
    return [load]

@hookimpl
def forge_log_formatters(name):
    return [logging.Formatter("<%(levelname)s> %(message)s")] if name == "angled" else []
"""


@pytest.fixture(autouse=True)
def _installed(forge):
    forge.write("extras_plugin.py", PLUGIN)
    forge.write("extras-1.dist-info/METADATA", "Name: extras\nVersion: 1")
    forge.write("extras-1.dist-info/entry_points.txt", "[forge]\nextras = extras_plugin")


def test_commands_act_through_the_first_actor(forge):
    assert "Guests have no sessions." in forge("sessions list", status=2, FORGE_USER="guest").stderr


def test_preparations_are_made_once_there_is_a_database(forge):
    forge.script("Hello.")
    assert "Loaded" not in forge("run hi").stderr
    assert "Loaded beside 1 sessions." in forge("count").stderr


def test_a_formatter_shapes_the_logs_that_ask_for_it(forge):
    said = forge("count", status=2, FORGE_LOG_FORMAT="angled").stderr
    assert "<ERROR> " in said
    assert "There is nothing to count." in said
