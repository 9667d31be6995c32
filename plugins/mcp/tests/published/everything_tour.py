"""One turn through the features of server-everything.

As a script it starts an HTTP mode, which listens on every interface: give it a network of its own.
"""

import asyncio
import json
import os
import subprocess
import sys

from forge_core import Runtime
from forge_core.events import Asked, ToolFinished, ToolProgressed, Warned
from forge_core.testing import ScriptedModel, call

CALLS = {
    "echo": {"message": "héllo"},
    "get-tiny-image": {},
    "get-structured-content": {"location": "Chicago"},
    "trigger-long-running-operation": {"duration": 0.3, "steps": 3},
    "trigger-elicitation-request": {},
    "list_resources": {},
    "read_resource": {"uri": "demo://resource/dynamic/text/7"},
}


async def tour(server):
    """What the model and the user saw, as JSON data."""
    model = ScriptedModel(*(call(f"demo__{name}", **arguments) for name, arguments in CALLS.items()), "Done.")
    spec = {"model": "test/model", "mcp_servers": [{"name": "demo", "require_approval_for_tools": []}]}
    seen = {"results": {}, "attachments": [], "progress": [], "forms": [], "warnings": []}
    async with Runtime(resources={"mcp_servers": {"demo": server}}, providers={"test": model}) as runtime:
        session = await runtime.session(spec=spec)
        turn = await session.send("Show me round.")
        async for event in turn:
            match event:
                case ToolFinished(result=result):
                    seen["results"][result.name.removeprefix("demo__")] = result.text
                    seen["attachments"] += [attachment.media_type for attachment in result.attachments]
                case ToolProgressed():
                    seen["progress"].append([event.done, event.total])
                case Asked(request=request):
                    seen["forms"].append(request.details["schema"]["required"])
                    await session.resume(request.reply({"name": "Ada"}))
                case Warned():
                    seen["warnings"].append(event.text)
        return seen | {"answer": (await turn).text}


def main(command, mode, path):
    env = os.environ | {"PORT": "3001"}
    with subprocess.Popen(
        [command, mode], env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as server:
        try:
            next(line for line in server.stderr if b"on port" in line)
            print(json.dumps(asyncio.run(tour({"url": f"http://127.0.0.1:3001{path}"}))))
        finally:
            server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
