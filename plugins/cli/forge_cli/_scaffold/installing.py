"""The commands that install a plugin and the kit beside this Forge.

Forge is on no registry, where anyone could take its names. So the kit is named by where Forge came from.
"""

import json
import shlex
import shutil
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

UNKNOWN_KIT = "./PATH-TO-FORGE/plugins/kit"


def next_commands(folder: Path) -> list[str]:
    if shutil.which("uv"):
        install = ["uv", "pip", "install", "--python", sys.executable]
    else:
        install = [sys.executable, "-m", "pip", "install"]
    commands = [["cd", str(folder.absolute())], [*install, "-e", ".", "pytest>=9", "pytest-asyncio>=1"]]
    if not find_spec("forge_kit"):
        commands.append([*install, "--no-deps", _kit_source()])
    return [*map(shlex.join, commands), shlex.join([sys.executable, "-m", "pytest"]), "forge plugins"]


def _kit_source() -> str:
    """From the record that installers keep of a package that came from a folder, a repository or a file."""
    origin = json.loads(distribution("forge-agent-runtime").read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}#subdirectory=plugins/kit"
    if (url := urlsplit(origin.get("url", ""))).scheme == "file":
        path = Path(url2pathname(url.path))
        wheel = path.with_name(path.name.replace("forge_agent_runtime-", "forge_agent_runtime_kit-"))
        source = path / "plugins/kit" if "dir_info" in origin else wheel
        if source != path and source.exists():
            return str(source)
    return UNKNOWN_KIT
