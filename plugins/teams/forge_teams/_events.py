"""What a session's log says of its sub-agents."""

from attrs import frozen

from forge_core.events import Event


@frozen(kw_only=True)
class SubAgentStarted(Event):
    """A call of this thread took the name `child` for a new thread."""

    type = "teams.sub_agent_started"
    call_id: str
    child: str
    agent: str = ""
    """The saved agent's `group/handle`, or "" for a helper."""
    reprompted: bool = False
    """A model wrote some of its system prompt."""
    extra_instructions: str = ""
