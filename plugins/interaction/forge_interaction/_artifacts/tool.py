"""`artifacts`."""

import re

from forge_core import ToolContext, ToolError, ToolResult
from forge_core.plugin import Tool
from forge_interaction._artifacts import kinds
from forge_interaction._events import ArtifactSaved
from forge_interaction._schemas import TEXT, Json, record

MAX_TITLE, MAX_CONTENT = 200, 500_000


async def _save(context: ToolContext, arguments: Json) -> ToolResult:
    from forge_interaction._artifacts.documents import remark_on

    # After a crash, the log may have this call's version already.
    if not _saved_by(context):
        _check_sizes(arguments)
        content = await _checked_content(context, arguments["type"], arguments["content"])
        # Nothing is awaited between counting and emitting, so calls that run together get their own numbers.
        earlier = sum(event.identifier == arguments["identifier"] for event in context.events(ArtifactSaved))
        await context.emit(
            ArtifactSaved(
                call_id=context.call_id,
                identifier=arguments["identifier"],
                number=earlier + 1,
                title=" ".join(arguments["title"].split()),
                media_type=arguments["type"],
                content=content,
                display=arguments.get("display", "panel"),
            )
        )
    [saved] = _saved_by(context)
    remark = remark_on(saved.media_type, saved.content)
    return ToolResult(f"The user sees version {saved.number} of {saved.identifier!r}. {remark}".strip())


def _saved_by(context: ToolContext) -> list[ArtifactSaved]:
    return [event for event in context.events(ArtifactSaved) if event.call_id == context.call_id]


def _check_sizes(arguments: Json) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}", arguments["identifier"]):
        raise ToolError(
            "identifier: use up to 64 letters, digits, dots, dashes and underscores, as in 'sales-report'."
        )
    if not 0 < len(arguments["title"].strip()) <= MAX_TITLE:
        raise ToolError(f"title: give one of 1 to {MAX_TITLE} characters.")
    if (size := len(arguments["content"])) > MAX_CONTENT:
        raise ToolError(f"content: it has {size:,} characters, and the limit is {MAX_CONTENT:,}. Split it.")


async def _checked_content(context: ToolContext, kind: str, content: str) -> str:
    if kind == kinds.PROMPT_VERSION:
        from forge_interaction._artifacts.prompts import checked_reference

        return await checked_reference(context, content)
    if kind in kinds.INSPECTING:
        from forge_interaction._artifacts.workspace import checked_path

        return await checked_path(context, kind, content)
    from forge_interaction._artifacts.documents import check_document

    check_document(kind, content)
    return content


SAVE_ARTIFACT = Tool(
    name="artifacts",
    description="Show the user a document. To update it, send all of it again with the same identifier. "
    "HTML and SVG have no network. For three types, content only says what to show: "
    'prompt-version, {"promptId", "version", "name"}, a saved prompt\'s diff against the version before; '
    "markdown-file, a path in your sandbox; "
    'git-changes, a repository\'s folder there, such as ".", whose diff against upstream is shown.',
    parameters=record(
        {
            "identifier": TEXT,
            "title": TEXT,
            "type": TEXT | {"enum": [*kinds.DOCUMENTS, *kinds.INSPECTING]},
            "content": TEXT,
        },
        {"display": TEXT | {"enum": ["panel", "inline"]}},
    ),
    run=_save,
    effect="write",
    gated=False,
    rerunnable=True,
    why={"gated": "it acts only in the session"},
)
