"""Procedures in the Agent Skills format."""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

from ._events import SkillPinned

if TYPE_CHECKING:
    from ._api import CheckedSkill, check_files, load_files, load_named
    from ._commands.catalog import known_skills
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_api": ["CheckedSkill", "check_files", "load_files", "load_named"],
            "_commands.catalog": ["known_skills"],
        },
    )

__all__ = ["CheckedSkill", "SkillPinned", "check_files", "known_skills", "load_files", "load_named"]
