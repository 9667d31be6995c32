"""Saved agents, prompts and skills, and who may use them."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_registry._access import Audience, Person
    from forge_registry._audit import AuditEntry
    from forge_registry._errors import Conflict, Forbidden, NotFound
    from forge_registry._prompts.composing import PromptNode
    from forge_registry._registry import Registry
    from forge_registry._saved.library import Library
    from forge_registry._saved.values import Saved, Version
    from forge_registry._sessions import SessionView
    from forge_registry._skills.records import Repository, SkillVersion
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_access": ["Audience", "Person"],
            "_audit": ["AuditEntry"],
            "_errors": ["Conflict", "Forbidden", "NotFound"],
            "_prompts.composing": ["PromptNode"],
            "_registry": ["Registry"],
            "_saved.library": ["Library"],
            "_saved.values": ["Saved", "Version"],
            "_sessions": ["SessionView"],
            "_skills.records": ["Repository", "SkillVersion"],
        },
    )

__all__ = [
    "Audience",
    "AuditEntry",
    "Conflict",
    "Forbidden",
    "Library",
    "NotFound",
    "Person",
    "PromptNode",
    "Registry",
    "Repository",
    "Saved",
    "SessionView",
    "SkillVersion",
    "Version",
]
