"""The real `forge` command, with a model that follows a script."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pexpect
import pytest

from support import run

FORGE = str(Path(sys.executable).with_name("forge"))
MODEL = """
import json
from contextlib import nullcontext
from pathlib import Path

from attrs import make_class

from forge_core import Reply, ToolCall, hookimpl
from forge_core.plugin import ProviderType

class Model:
    async def reply(self, request, stream):
        script = json.loads(Path("script.json").read_text())
        step = sum(isinstance(message, Reply) for message in request.messages)
        if step == len(script):
            return Reply(f"Heard {request.messages[-1].text}")
        return Reply(calls=(ToolCall(f"c{step}", *script[step]),))

@hookimpl
def forge_providers():
    return [ProviderType(name="script", settings=make_class("S", []), open=lambda _: nullcontext(Model()))]

@hookimpl(tryfirst=True)
def forge_event_views():
    from forge_cli import EventView
    from forge_interaction import UiShown

    async def more(runtime, session, event):
        raise LookupError("no more")

    return [EventView(UiShown, lambda event: event.missing, more=more)] if Path("faulty").exists() else []
"""
SPEC = """
model: script/any
client_tools: [{name: locate}]
config: {ask_user_questions: {}, generative_ui: {}, artifacts: {}}
"""
FORM = {"type": "form", "label": "Book", "fields": [{"name": "nights", "type": "integer", "required": True}]}
CARD = {
    "type": "card",
    "title": "Trip\x1b]0;title\x07",
    "children": [FORM, {"type": "button", "label": "Skip"}],
}
START = "run -a agent.yaml -s s Go."


class Forge:
    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | {"PYTHONPATH": str(folder), "TERM": "xterm", "LANG": "C.UTF-8"}
        (folder / "script-1.dist-info").mkdir()
        for name, text in {
            "script-1.dist-info/METADATA": "Name: script\nVersion: 1\n",
            "script-1.dist-info/entry_points.txt": "[forge]\nscript = script_model\n",
            "script_model.py": MODEL,
            "forge.toml": '[providers.script]\ntype = "script"\n',
            "agent.yaml": SPEC,
        }.items():
            (folder / name).write_text(text)

    def script(self, *calls):
        (self.folder / "script.json").write_text(json.dumps(calls))

    def __call__(self, line, status=0, **env):
        return run(FORGE, *shlex.split(line), status=status, cwd=self.folder, env=self.env | env)

    def at_terminal(self, line, *dialogue):
        """All that was shown, where `dialogue` has each prompt to wait for and the line to type."""
        options = {"cwd": self.folder, "env": self.env, "encoding": "utf-8", "timeout": 60}
        with pexpect.spawn(FORGE, shlex.split(line), **options) as child:
            shown = ""
            for prompt, typed in dialogue:
                child.expect_exact(prompt)
                shown += child.before
                child.send(f"{typed}\r")
            shown += child.read()
            assert child.wait() == 0, shown
            return shown


@pytest.fixture
def forge(tmp_path):
    return Forge(tmp_path)


def question(*options):
    return "ask_user_question", {"question": "Which?", "options": options}


def artifact(content, type="text/markdown", identifier="plan"):
    return "artifacts", {"identifier": identifier, "title": "The plan", "type": type, "content": content}


def request_in(done):
    return re.search(r"--answer (\w+)=", done.stderr)[1]


def test_without_a_terminal_options_are_listed_and_an_answer_is_taken_as_typed(forge):
    forge.script(question("Red", "Blue"), ("locate", {"exact": True}))
    asked = forge(START, status=3)
    assert "  Which?\n  - Red\n  - Blue\n" in asked.stderr
    asked = forge(f"resume s --answer {request_in(asked)}=2", status=3)
    assert re.search(r"ask_user_question.* 2\n", asked.stderr)
    assert 'arguments: {"exact": true}' in asked.stderr
    assert forge(f"resume s --answer {request_in(asked)}=Oslo").stdout == "Heard Oslo\n"


def test_at_a_terminal_a_number_picks_an_option_unless_it_could_be_one(forge):
    forge.script(question("Red", "Blue"), question("Red", "Blue"), question("5 boxes", "10 boxes"))
    shown = forge.at_terminal(START, ("any text", "2"), ("2. Blue", "Teal"), ("- 10 boxes", "2"))
    assert "1. Red" in shown
    assert re.findall(r'answered "(.*)"', forge("sessions show s").stdout) == ["Blue", "Teal", "2"]


def test_a_tree_is_shown_again_when_its_form_is_filled_in_later(forge):
    forge.script(("show_ui", {"ui": CARD}))
    paused = forge(START, status=3)
    assert (
        "Shown:\n| Trip\\u001b]0;title\\u0007\n|   nights*: ____\n|   [ Book ]\n|   [ Skip ]\n"
        in paused.stderr
    )
    dialogue = [("any text", "1"), ("nights (a whole number)", "two"), ("expected a whole number", "2")]
    shown = forge.at_terminal("resume s", *dialogue)
    assert shown.count("[ Book ]") == 1
    assert "\x1b]" not in shown
    assert 'Heard {"action": "Book", "nights": 2}' in shown
    assert "Shown:\n    | Trip\\u001b" in forge("sessions show s").stdout


def test_a_form_is_answered_in_one_command(forge):
    forge.script(("show_ui", {"ui": CARD}))
    id = request_in(forge(START, status=3))
    done = forge(f"""resume s --answer '{id}={{"action": "Book", "nights": 2}}'""")
    assert done.stdout == 'Heard {"action": "Book", "nights": 2}\n'


def test_artifacts_are_previewed_listed_and_printed(forge):
    long = "".join(f"Step {number}\n" for number in range(50))
    forge.script(artifact(long), artifact("Red \x1b[31m"), artifact("<p>Hi", "text/html", "page"))
    done = forge(START)
    assert done.stdout == "Heard The user sees version 1 of 'page'.\n"
    assert "Artifact: The plan (plan, version 2, text/markdown)\n| Red \\u001b[31m\n" in done.stderr
    assert "| To save it: forge artifacts show --version 1 s page > page.html\n" in done.stderr
    assert forge(re.search(r"Step 29\n\| ... To see it all: forge (.*)", done.stderr)[1]).stdout == long
    assert forge("artifacts show s plan").stdout == "Red \x1b[31m"
    assert "Red \\u001b[31m" in forge.at_terminal("artifacts show s plan")
    assert forge("artifacts list s").stdout.splitlines()[1].split()[:3] == ["plan", "2", "text/markdown"]
    assert [row["identifier"] for row in json.loads(forge("artifacts list s --json").stdout)] == [
        "plan",
        "page",
    ]
    assert "Did you mean 'plan'?" in forge("artifacts show s plans", status=2).stderr
    assert "The newest is 2" in forge("artifacts show s plan --version 0", status=2).stderr
    assert "There is no session" in forge("artifacts show s plan", status=2, FORGE_USER="eve").stderr


def test_git_changes_are_shown_during_the_turn(forge, bubblewrap):
    (forge.folder / "agent.yaml").write_text(
        "model: script/any\nconfig: {artifacts: {}, sandbox: {enabled: true}}"
    )
    work = "exec", {"command": "git init -q; echo new > a.txt"}
    forge.script(work, artifact(".", "application/vnd.git-changes"))
    assert "| +new\n" in forge(START).stderr
    forge("sessions archive s")
    assert "has no sandbox" in forge("artifacts show s plan", status=2).stderr


def test_a_view_that_fails_does_not_stop_the_turn(forge):
    (forge.folder / "faulty").touch()
    forge.script(("show_ui", {"ui": {"type": "text", "text": "Hi"}}))
    done = forge(START)
    assert re.search(
        r"ui.shown\n\| It cannot be shown: .*missing.*\n\| It cannot be shown: .*no more", done.stderr
    )
    assert done.stdout.startswith("Heard")
