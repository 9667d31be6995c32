"""Artifacts that show what one version of a saved prompt changed."""

import json

from forge_core import ConfigError, Runtime, ToolContext, ToolError
from forge_core.plugin import parse_document
from forge_interaction._schemas import TEXT, checker, record
from forge_registry import NotFound, Registry

_ADVICE = (
    'content: give JSON or YAML, as in {"promptId": "house/rules", "version": 2, "name": "House rules"}.'
)
_MAX_CHARACTERS = 2000
_check = checker(record({"promptId": TEXT, "version": {"type": "integer", "minimum": 1}}, {"name": TEXT}))


async def checked_reference(context: ToolContext, content: str) -> str:
    """As JSON, with the prompt's id, which outlasts its name. The session's user must be able to read it."""
    if len(content) > _MAX_CHARACTERS:
        raise ToolError(f"{_ADVICE} Leave the prompt's text out.")
    try:
        reference = parse_document(content, "content")
        _check(reference)
    except ConfigError as error:  # Its words are for the author of a file.
        raise ToolError(_ADVICE) from error
    except ValueError as error:
        raise ToolError(f"{_ADVICE}\n{error}") from error
    prompts, version = Registry(context.runtime, context.session.user).prompts, int(reference["version"])
    saved = await prompts.get(reference["promptId"])
    await prompts.content(saved.id, version=version)
    pinned = {"promptId": saved.id, "version": version, "name": reference.get("name") or saved.name}
    return json.dumps(pinned, ensure_ascii=False)


async def prompt_diff(runtime: Runtime, content: str, viewer: str) -> tuple[str, str]:
    """The diff, and what it is of."""
    reference = json.loads(content)
    version = reference["version"]
    try:
        diff = await Registry(runtime, viewer).prompts.diff(reference["promptId"], new=version)
    except NotFound as error:  # Its message has only the id.
        raise NotFound(f"The prompt {reference['name']!r} was deleted, or is not shared with you.") from error
    against = f"against version {version - 1}" if version > 1 else "which is the first"
    return diff, f"{reference['name']}: version {version}, {against}"
