"""How other plugins tell this one what the model will see."""

from collections.abc import Callable, Sequence

from forge_core import AgentSpec, UserMessage
from forge_core.plugin import hookspec


@hookspec
def forge_context_user_messages(spec: AgentSpec) -> Sequence[Callable[[UserMessage], UserMessage]] | None:
    """Pure functions that rewrite a user's message before it is counted, summarized or sent."""
