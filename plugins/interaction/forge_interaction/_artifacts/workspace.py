"""Artifacts that look into a thread's sandbox."""

import posixpath

from forge_core import ConfigError, InputError, Runtime, SessionInfo, ToolContext, ToolError
from forge_core.plugin import SandboxError
from forge_interaction._artifacts import kinds
from forge_interaction._artifacts.git import git_changes
from forge_registry import Registry
from forge_workspace import Sandboxes, Workspace, open_sandbox, require_sandbox

MAX_BYTES = 2**20
_MAX_PATH = 1000


async def checked_path(context: ToolContext, kind: str, content: str) -> str:
    """From the workspace's root. It is looked at once now, so that the model hears of a fault first."""
    try:
        require_sandbox(context.spec, "type")
    except ConfigError as error:
        raise ToolError(f"type: you have no sandbox to look into. Use {kinds.MARKDOWN}.") from error
    path = content.strip() or ("." if kind == kinds.GIT_CHANGES else "")
    if not (0 < len(path) <= _MAX_PATH and path.isprintable()) or path.startswith("{"):
        example = "'.'" if kind == kinds.GIT_CHANGES else "'notes/plan.md'"
        raise ToolError(f"content: give only a path in your sandbox, as in {example}.")
    root = (await open_sandbox(context)).root
    path = posixpath.relpath(posixpath.join(root, path), root)
    if path.partition("/")[0] == "..":
        raise ToolError(f"content: the path leads outside the workspace. Give one below {root}.")
    await look_into(context.runtime, context.session, context.thread, kind, path, context.session.user)
    return path


async def look_into(
    runtime: Runtime, session: SessionInfo, thread: str, kind: str, path: str, viewer: str
) -> tuple[str, str]:
    """The text as it is now, and what it is of."""
    await Registry(runtime, viewer).require("read", "sandbox", owner=session.user)
    workspace = await Sandboxes(runtime).of_session(session.id, thread=thread, user=session.user)
    if kind == kinds.GIT_CHANGES:
        return await git_changes(runtime, workspace, path, MAX_BYTES)
    return await _text_of(workspace, path), path


async def _text_of(workspace: Workspace, path: str) -> str:
    found = await workspace.files(path)  # For its size: a download may be of hundreds of megabytes.
    if [file.below for file in found] != ["."]:
        raise SandboxError(f"{path!r} is not a regular file. Name a Markdown file.")
    if found[0].size > MAX_BYTES or len(content := await workspace.download(path)) > MAX_BYTES:
        raise InputError(f"{path!r} is larger than 1 MiB, so it cannot be shown. Split it, or download it.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path!r} is not UTF-8 text. Name a Markdown file.") from error
