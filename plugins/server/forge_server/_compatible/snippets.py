"""Sample programs that talk to a saved agent with TrueForge's client."""

from string import Template

from attrs import frozen

_OPENING = """\
import os
$imports
from trueforge_sdk import TrueForge

client = TrueForge(base_url=$base_url, token=os.environ.get("FORGE_TOKEN"))
session = client.sessions.create(agent={"name": $name}).data
message = {"type": "user.message", "content": "Hello! What can you do?"}

"""
_STREAMED = """\
for event in client.sessions.create_turn_stream(session_id=session.id, input=[message]):
    if event.type == "turn.done":
        state = event.state
    elif event.type == "model.message.delta" and event.thread_id == "main":
        print(event.content or "", end="", flush=True)

print()
if state.status != "done" or state.required_actions:
    print("The agent has not finished:", state)
"""
_POLLED = """\
turn = client.sessions.create_turn(session_id=session.id, input=[message]).data
while turn.state.status == "running":
    time.sleep(0.5)
    turn = client.sessions.get_turn(session_id=session.id, turn_id=turn.id).data

if turn.state.status != "done" or turn.state.required_actions:
    print("The agent has not finished:", turn.state)
else:
    print(turn.state.output.content)
"""


@frozen
class SampleCode:
    stream: str
    non_stream: str


@frozen
class Snippet:
    language: str
    label_name: str
    icon: str
    sample_code: SampleCode


@frozen
class Snippets:
    base_url: str
    snippets: list[Snippet]


def snippets_for(name: str, base_url: str) -> Snippets:
    def program(imports: str, rest: str) -> str:
        return Template(_OPENING).substitute(imports=imports, base_url=repr(base_url), name=repr(name)) + rest

    code = SampleCode(stream=program("", _STREAMED), non_stream=program("import time\n", _POLLED))
    return Snippets(base_url, [Snippet("python", "Python", "python", code)])
