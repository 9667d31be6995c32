"""Running git so that it prompts for nothing, runs nothing from a repository, and can be stopped."""

import asyncio
import os
import signal
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from forge_core import ConfigError

from ._failures import TooMuchOutput
from ._settings import SCHEMES

# The user's own ways to reach a remote. Other variables, such as GIT_DIR in a hook, would misdirect git.
_KEPT = ("GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_HTTP_", "GIT_PROXY_", "GIT_SSH", "GIT_SSL_")
_FIXED = {
    "GCM_INTERACTIVE": "never",
    "GIT_ASKPASS": "",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "SSH_ASKPASS_REQUIRE": "never",
}
_SETTINGS = (
    f"core.attributesFile={os.devnull}",  # Git reads the user's even when it reads none of their settings.
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "core.logAllRefUpdates=false",
    "credential.interactive=false",
    "fetch.unpackLimit=1",
    "gc.auto=0",
    "maintenance.auto=false",
)
_TOKEN_HELPER = r"""!f() { printf 'username=%s\npassword=%s\n' "$FORGE_GIT_USER" "$FORGE_GIT_TOKEN"; }; f"""
_WATCH_SECONDS = 0.05
_COMPLAINT_BYTES = 8192


class Failed(Exception):
    """Git ended with an error. The message is its own."""


def offline() -> tuple[list[str], dict[str, str]]:
    """Options and variables with no network, and none of the user's settings, which may define filters."""
    variables = {name: text for name, text in _variables().items() if not name.startswith("GIT_CONFIG_")}
    return [], variables | {
        "GIT_ALLOW_PROTOCOL": "",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
    }


def online(address: str, token: str) -> tuple[list[str], dict[str, str]]:
    """Options and variables that reach a remote."""
    variables = _variables() | {"GIT_ALLOW_PROTOCOL": ":".join(SCHEMES)}
    if not token:
        return [], variables
    user, secret = token.split(":", 1) if ":" in token else ("x-access-token", token)
    parts = urlsplit(address)
    # The user's helpers would store the token. Ours answers for one host, so no redirect gets it.
    helpers = [
        "-c",
        "credential.helper=",
        "-c",
        f"credential.{parts.scheme}://{parts.netloc}.helper={_TOKEN_HELPER}",
    ]
    return helpers, variables | {"FORGE_GIT_USER": user, "FORGE_GIT_TOKEN": secret}


async def run_git(
    folder: Path,
    arguments: Sequence[str],
    variables: Mapping[str, str],
    *,
    input: bytes,
    limit: int,
    watch: Callable[[], None],
) -> bytes:
    """At most `limit` bytes of output. `watch` is called while git runs, and stops it by raising."""
    # Files, not pipes: an ssh connection that outlives git would keep a pipe open.
    with (
        tempfile.TemporaryFile() as given,
        tempfile.TemporaryFile() as out,
        tempfile.TemporaryFile() as errors,
    ):
        given.write(input)
        given.seek(0)
        try:
            process = await asyncio.create_subprocess_exec(
                "git",
                *(part for setting in _SETTINGS for part in ("-c", setting)),
                *arguments,
                cwd=folder,
                env={**variables, "GIT_CEILING_DIRECTORIES": str(folder.parent)},
                stdin=given,
                stdout=out,
                stderr=errors,
                start_new_session=True,  # With no terminal, ssh cannot prompt.
            )
        except FileNotFoundError as error:
            raise ConfigError("git is not installed. Install it, and put it on the PATH.") from error
        ended = asyncio.ensure_future(process.wait())
        try:
            while not ended.done():
                await asyncio.wait([ended], timeout=_WATCH_SECONDS)
                watch()
                if max(os.fstat(file.fileno()).st_size for file in (out, errors)) > limit:
                    raise TooMuchOutput("The repository has more files or refs than Forge can take.")
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                await ended
        if process.returncode:
            raise Failed(os.pread(errors.fileno(), _COMPLAINT_BYTES, 0).decode(errors="replace"))
        out.seek(0)
        return out.read()


def _variables() -> dict[str, str]:
    kept = {
        name: text
        for name, text in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_KEPT)
    }
    return kept | _FIXED
