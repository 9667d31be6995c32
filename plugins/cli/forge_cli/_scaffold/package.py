"""A new plugin's name and files."""

import re
import shutil
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from string import Template
from types import SimpleNamespace

from attrs import frozen

from forge_core import ConfigError, InputError, Runtime, hookimpl
from forge_core.plugin import Section

MAX_NAME_LENGTH = 40
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
# Forge's own packages, installed or not, and the words that YAML would not read as a key's text.
_RESERVED = re.compile(r"core|kit|agent-runtime(-.*)?|true|false|null")
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "agent.yaml": "agent.yaml",
    "plugin.py": "$module/__init__.py",
    "test_plugin.py": "tests/test_plugin.py",
    "gitignore": ".gitignore",
}


@frozen
class _Settings:
    """Stands for the new plugin's."""


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or len(name) > MAX_NAME_LENGTH:
        tidied = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
        example = tidied if _NAME.fullmatch(tidied) and len(tidied) <= MAX_NAME_LENGTH else "word-count"
        raise InputError(
            f"{name!r} cannot name a plugin. Use up to {MAX_NAME_LENGTH} lower-case letters, digits and "
            f"hyphens, starting with a letter, as in {example!r}."
        )
    if clash := _clash(name):
        raise InputError(f"{name!r} cannot name a new plugin: {clash}. Choose another name.")


def write_package(name: str, folder: Path) -> None:
    """All of the files, or none."""
    try:
        folder.mkdir(parents=True)
    except FileExistsError as error:
        raise InputError(
            f"{folder} already exists. Move it away, or name a new folder with --folder."
        ) from error
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}. Name another with --folder.") from error
    words = {"name": name, "module": _module(name)}
    try:
        for source, target in _FILES.items():
            text = (Path(__file__).with_name("template") / f"{source}.txt").read_text(encoding="utf-8")
            path = folder / Template(target).substitute(words)
            path.parent.mkdir(exist_ok=True)
            path.write_text(Template(text).substitute(words), encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise


def _module(name: str) -> str:
    return f"forge_{name.replace('-', '_')}"


def _clash(name: str) -> str:
    if _RESERVED.fullmatch(name):
        return "it is reserved"
    if name in (plugin.name.replace("_", "-") for plugin in Runtime().plugins.describe()):
        return "an installed plugin has that name"
    if find_spec(_module(name)) or any(distributions(name=f"forge-{name}")):
        return f"it would replace the installed package {_module(name)}"
    # Two sections of one name would stop every runtime, so try it on one first.
    section = hookimpl(lambda: [Section("config", name, _Settings)])
    try:
        Runtime(plugins={name: SimpleNamespace(forge_spec_sections=section)})
    except ConfigError:
        return "a spec's `config` already has that key"
    return ""
