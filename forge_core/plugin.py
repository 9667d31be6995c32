"""What plugins implement and receive, beyond the names in `forge_core` itself."""

from forge_core._data.documents import parse_document, read_document, read_text
from forge_core._data.form import Form
from forge_core._data.home import data_directory, user_path
from forge_core._data.json import OverLimit, parse_json, plain
from forge_core._data.lazy import lazy_exports
from forge_core._data.secrets import Secrets
from forge_core._data.shape import parse_as
from forge_core._data.text import estimate_tokens, suggest
from forge_core._engine.closing import outcome_unknown
from forge_core._engine.context import Context
from forge_core._engine.handle import LOCAL_USER
from forge_core._errors import ContextOverflow, LimitReached, Paused, SandboxError, SandboxGone
from forge_core._errors import describe as describe_error
from forge_core._history.records import Records, Table, Transaction
from forge_core._history.store import (
    Claim,
    LiveStore,
    LogEntry,
    LogQuery,
    SessionQuery,
    Store,
    StoreType,
    session_busy,
)
from forge_core._values.messages import Message
from forge_core._values.requests import APPROVAL, QUESTION
from forge_core._values.rules import Verdict
from forge_core._values.spec import ResponseFormat, Section
from forge_core._values.tools import Selector, Tool, ToolDefinition, ToolSource, misspelt
from forge_core._wiring.dispatch import Dispatcher, DispatcherType
from forge_core._wiring.editor_schema import editor_schema
from forge_core._wiring.extensions import (
    CallModel,
    ContextManager,
    Policy,
    SkillFiles,
    SkillLoader,
    ToolWrapper,
    Tracer,
)
from forge_core._wiring.hookspecs import hookspec
from forge_core._wiring.models import (
    ModelLister,
    ModelRequest,
    Preset,
    Pricer,
    Provider,
    ProviderType,
    ReplyStream,
)
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.providers import Providers
from forge_core._wiring.rehearsal import Rehearsal
from forge_core._wiring.resources import Resources
from forge_core._wiring.sandboxes import Process, Sandbox, SandboxBackend, SandboxOptions, SandboxProvider

__all__ = [
    "APPROVAL",
    "LOCAL_USER",
    "QUESTION",
    "CallModel",
    "Claim",
    "Context",
    "ContextManager",
    "ContextOverflow",
    "Dispatcher",
    "DispatcherType",
    "Form",
    "LimitReached",
    "LiveStore",
    "LogEntry",
    "LogQuery",
    "Message",
    "ModelLister",
    "ModelRequest",
    "OverLimit",
    "Paused",
    "Plugins",
    "Policy",
    "Preset",
    "Pricer",
    "Process",
    "Provider",
    "ProviderType",
    "Providers",
    "Records",
    "Rehearsal",
    "ReplyStream",
    "Resources",
    "ResponseFormat",
    "Sandbox",
    "SandboxBackend",
    "SandboxError",
    "SandboxGone",
    "SandboxOptions",
    "SandboxProvider",
    "Secrets",
    "Section",
    "Selector",
    "SessionQuery",
    "SkillFiles",
    "SkillLoader",
    "Store",
    "StoreType",
    "Table",
    "Tool",
    "ToolDefinition",
    "ToolSource",
    "ToolWrapper",
    "Tracer",
    "Transaction",
    "Verdict",
    "data_directory",
    "describe_error",
    "editor_schema",
    "estimate_tokens",
    "hookspec",
    "lazy_exports",
    "misspelt",
    "outcome_unknown",
    "parse_as",
    "parse_document",
    "parse_json",
    "plain",
    "read_document",
    "read_text",
    "session_busy",
    "suggest",
    "user_path",
]
