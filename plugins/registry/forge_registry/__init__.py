"""Saved agents, prompts and skills, and who may use them."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_registry._access import Audience, User
    from forge_registry._agents.service import Agents
    from forge_registry._audit import Audit, AuditEntry
    from forge_registry._errors import Conflict, Forbidden, NotFound
    from forge_registry._prompts.composing import PromptNode
    from forge_registry._prompts.service import Prompts, Reach
    from forge_registry._registry import Registry
    from forge_registry._saved.library import Library
    from forge_registry._saved.values import Applied, Saved, Version
    from forge_registry._sessions import Sessions, SessionView
    from forge_registry._skills.records import Repository, SkillVersion
    from forge_registry._skills.service import Published, Skills
    from forge_registry._users import Users
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_access": ["Audience", "User"],
            "_agents.service": ["Agents"],
            "_audit": ["Audit", "AuditEntry"],
            "_errors": ["Conflict", "Forbidden", "NotFound"],
            "_prompts.composing": ["PromptNode"],
            "_prompts.service": ["Prompts", "Reach"],
            "_registry": ["Registry"],
            "_saved.library": ["Library"],
            "_saved.values": ["Applied", "Saved", "Version"],
            "_sessions": ["Sessions", "SessionView"],
            "_skills.records": ["Repository", "SkillVersion"],
            "_skills.service": ["Published", "Skills"],
            "_users": ["Users"],
        },
    )

__all__ = [
    "Agents",
    "Applied",
    "Audience",
    "Audit",
    "AuditEntry",
    "Conflict",
    "Forbidden",
    "Library",
    "NotFound",
    "PromptNode",
    "Prompts",
    "Published",
    "Reach",
    "Registry",
    "Repository",
    "Saved",
    "SessionView",
    "Sessions",
    "SkillVersion",
    "Skills",
    "User",
    "Users",
    "Version",
]
