"""A Forge process for tests to kill, or to start in unusual surroundings.

Its arguments are a backend, the sandbox's options as JSON, and a bash script, whose output it relays.
"""

import asyncio
import json
import secrets
import sys

from forge_core import Runtime
from forge_core.plugin import SandboxOptions
from forge_sandbox_local.plugin import forge_sandbox_backends


async def main(name, fields, script):
    backend = next(each for each in forge_sandbox_backends() if each.name == name)
    settings, id, options = backend.settings(), secrets.token_hex(16), SandboxOptions(**json.loads(fields))
    try:
        if backend.check:
            backend.check(Runtime(discover=False), settings)
    except ValueError as error:
        sys.exit(f"Refused: {error}")
    async with backend.open(Runtime(discover=False), settings) as provider:
        await provider.create(id, options)
        async with provider.attach(id, options) as sandbox:
            for line in script.split("\n---\n"):
                async with sandbox.spawn(["bash", "-ec", line]) as process:
                    while chunk := await process.read():
                        print(chunk[1].decode(), end="", flush=True)
        if not options.temporary:
            await provider.destroy(id)


asyncio.run(main(*sys.argv[1:]))
