"""An agent's name as a tool's. Model providers take only 64 letters, digits, `_` and `-`."""

import hashlib
import re

MAX_LENGTH = 64
_DIGITS = 14
_MARK = "_X"
"""No agent's name has a capital, so a name with a digest is never another agent's plain one."""
_TOOL_NAME = re.compile(rf"([a-z0-9_-]{{1,{MAX_LENGTH}}})({_MARK}[0-9a-f]{{{_DIGITS}}})?")


def tool_name(agent: str) -> str:
    """`group__handle`, with a digest if that alone would be invalid or ambiguous."""
    plain = agent.replace("/", "__")
    if len(plain) <= MAX_LENGTH and "." not in plain and plain.replace("__", "/") == agent:
        return plain
    start = re.sub(r"[./]", "_", agent)[: MAX_LENGTH - len(_MARK) - _DIGITS]
    return f"{start}{_MARK}{hashlib.sha256(agent.encode()).hexdigest()[:_DIGITS]}"


def agent_pattern(tool: str) -> str | None:
    """A pattern that fits the agent with this tool name, and few others."""
    if not (found := _TOOL_NAME.fullmatch(tool)):
        return None
    return f"{found[1].replace('_', '?')}*" if found[2] else tool.replace("__", "/")
