"""Live requests, forms, and kinds of request that plugins add."""

import json
import re

from forge_cli._display.requests import request_body
from forge_core import Request, ToolCall

CTRL_C, CTRL_D = "\x03", "\x04"
FORM = {
    "type": "object",
    "required": ["city", "boxes"],
    "properties": {
        "city": {"type": "string", "title": "City", "description": "Where it goes.\x1b]0;title\x07"},
        "boxes": {"type": "integer", "minimum": 1},
        "speed": {"type": "string", "enum": ["slow", "fast"], "default": "slow"},
        "wrap": {"type": "boolean"},
        "extras": {"type": "array", "items": {"anyOf": [{"const": "c", "title": "Card"}, {"const": "bow"}]}},
        "note": "not a schema",
    },
}


def elicit(details, **more):
    return {"calls": [["e", "elicit", {"details": details, **more}]]}


def replies(forge):
    return [request["texts"][-1] for request in forge.requests[1:]]


def test_a_script_is_shown_line_by_line_with_nothing_hidden():
    call = ToolCall("1", "run_code", {"code": 'if x:\n\tpay("a")\rsafe()\x1b[2K', "needs": []})
    assert request_body(Request(id="1", kind="approval", call=call)).splitlines() == [
        *("  {", '    "needs": []', "  }"),
        *('  "code":', "  | if x:", r'  | \tpay("a")\rsafe()\u001b[2K'),
    ]


def test_a_form_is_filled_in_field_by_field_while_the_tool_runs(forge):
    forge.script(elicit({"schema": FORM}), "Sent.")
    terminal = forge.terminal("run hi")
    terminal.answer("City:", "\r")
    terminal.answer("This field is required.", "1234\r")
    terminal.answer("boxes (a whole number):", "two\r")
    terminal.answer("expected a whole number", "0\r")
    terminal.answer("minimum of 1", "2\r")
    terminal.answer("speed (slow | fast; default slow):", "\r")
    terminal.answer("wrap (y or n; optional):", "n\r")
    terminal.answer("c = Card | bow", "card, bow\r")
    terminal.answer("note (optional):", "\r")
    screen = terminal.finish()
    assert "Question from elicit" in screen
    assert "Running" not in screen
    assert "\x1b]" not in terminal.raw
    filled = {"city": "1234", "boxes": 2, "speed": "slow", "wrap": False, "extras": ["c", "bow"]}
    assert json.loads(replies(forge)[0]) == filled


def test_a_live_request_can_be_answered_declined_outlived_and_cancelled(forge):
    link = {"url": "https://shop.example/pay"}
    forge.script(
        elicit({}), elicit(link), elicit({"schema": FORM}), elicit({}, give_up_after="go"), elicit({})
    )
    terminal = forge.terminal("run hi")
    terminal.answer("Your answer", "Oslo\r")
    terminal.wait_for("Open: https://shop.example/pay")
    terminal.answer("Go on?", "y\r")
    terminal.answer("City:", CTRL_D)
    terminal.wait_for("Your answer")
    forge.write("go")
    terminal.wait_for("no longer waits")
    terminal.answer("Your answer", CTRL_C)
    terminal.finish(130)
    assert replies(forge) == ['"Oslo"', '"done"', "The user declined to answer.", "gave up"]


def test_another_process_answers_while_the_turn_runs(forge):
    one_field = {"type": "object", "properties": {"boxes": {"type": "integer"}}}
    form = FORM | {"properties": FORM["properties"] | {"note": {}}}
    confirmations = elicit({"url": "https://shop.example/pay"}), elicit({"schema": {"type": "object"}})
    forge.script(elicit({"schema": form}), elicit({"schema": one_field}), elicit({}), *confirmations, "Sent.")

    def advised(label):
        return next(found[1] for line in running.stderr if (found := re.match(f"{label}: forge (.*)", line)))

    with forge.start("run -s one --json hi") as running:
        try:
            command = advised("To answer").removesuffix("JSON")
            assert "is running a turn" in forge("resume one", status=1).stderr
            assert "Give a JSON object" in forge(f"{command}Oslo", status=2).stderr
            assert (
                "boxes: this key is required" in forge(f"""{command}'{{"city": "Oslo"}}'""", status=2).stderr
            )
            forge(f"""{command}'{{"city": "Oslo", "boxes": 2}}'""")
            answered = forge(advised("To answer").replace("TEXT", "3"), "--json")
            assert json.loads(answered.stdout)["answer"]["value"] == {"boxes": 3}
            advised("To answer")
            forge(advised("To decline"))
            forge(advised("To answer"))
            command = advised("To answer")
            assert "use --deny" in forge(command.replace("=done", "=no"), status=2).stderr
            forge(command)
            assert json.loads(running.stdout.readlines()[-1])["status"] == "done"
        finally:
            running.kill()
    assert json.loads(replies(forge)[0]) == {"city": "Oslo", "boxes": 2, "speed": "slow"}
    assert replies(forge)[1:] == ['{"boxes": 3}', "The user declined to answer.", '"done"', "{}"]


def test_a_live_request_waits_only_if_somebody_can_see_it(forge):
    forge.script(elicit({}), "Alone.", elicit({}), "Watched.")
    alone = forge("run hi")
    assert "Where to?\nDeclined, because nobody is here" in alone.stderr
    assert replies(forge) == ["The user declined to answer. Nobody was there to ask."]

    terminal = forge.terminal("run -s one hi < /dev/null")
    terminal.child.expect(r"--answer (\w+)=TEXT")
    forge(f"resume one --answer {terminal.child.match[1]}=Oslo")
    assert terminal.finish().endswith("Watched.")
    assert replies(forge)[-1] == '"Oslo"'


def test_a_sign_in_belongs_to_no_call_and_allow_all_includes_it(forge):
    forge.write("vault.txt", "sign_in")
    forge.script("In.")
    paused = forge("run -s one hi", status=3).stderr
    id = re.search(r"Sign-in needed \(request (\w+)\)", paused)[1]
    assert "  Sign in to the vault.\n  Open: https://vault.example/in\nTo allow" in paused
    assert f"forge resume one --deny {id}" in paused
    assert "Sign in to the vault." in forge("sessions show one").stdout
    assert forge("resume one --allow all").stdout == "In.\n"


def test_a_kind_without_a_handler_gets_the_default_prompt(forge):
    forge.write("vault.txt", "sign_in")
    forge.script("In.")
    terminal = forge.terminal("run hi")
    terminal.answer("Go on?", "y\r")
    assert terminal.finish().endswith("In.")


def test_a_handler_replaces_the_prompt_and_ctrl_c_or_its_failure_leaves_the_request_open(forge):
    forge.write("vault.txt", "badge")
    forge.script("In.")
    terminal = forge.terminal("chat -s one")
    terminal.answer(">", "hi\r")
    terminal.answer("Show the badge of one for the handler.", CTRL_C)
    terminal.wait_for("Paused.")
    forge.write("badge.txt")
    terminal.answer(">", "/resume\r")
    terminal.wait_for("Error: The badge is blank.")
    forge.write("badge.txt", "Ann")
    terminal.answer(">", "/resume\r")
    terminal.wait_for("In.")
    terminal.answer(">", CTRL_D)
    assert "Go on?" not in terminal.finish()
