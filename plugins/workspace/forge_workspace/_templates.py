"""Reading a template from the resources."""

import json
from pathlib import Path

from attrs import evolve

from forge_core import ConfigError
from forge_core.plugin import Resources, suggest, user_path
from forge_workspace._settings import TEMPLATES, Template

DEFAULT = "default"
"""The template of a sandbox that names none. It is empty, unless the resources have it."""
NO_SECRETS = "holds a configured secret, and none may reach a sandbox"
_WINDOW_BYTES, _OVERLAP_BYTES = 2**22, 2**16


def read_template(resources: Resources, name: str) -> Template:
    """Raises `ConfigError`."""
    tables = resources.written(TEMPLATES)
    if why := resources.withheld(TEMPLATES).get(name):
        raise ConfigError(f"The sandbox template {name!r} cannot be used. {why}")
    if name not in tables:
        if name == DEFAULT:
            return Template()
        raise ConfigError(f"There is no sandbox template {name!r}. {suggest(name, tables)}")
    table = dict(tables[name])
    if resources.is_live(TEMPLATES, name):
        template = resources.parse(Template, table, TEMPLATES.name, name)
    else:
        setup = tuple(table.pop("setup", ()))  # Its `${NAME}`s are for the sandbox's shell, not for the host.
        template = evolve(resources.parse(Template, table, TEMPLATES.name, name), setup=setup)
    texts = {f"variables.{key}": value for key, value in template.variables.items()}
    texts |= {f"setup[{at}]": command for at, command in enumerate(template.setup)}
    for field, text in texts.items():
        if holds_secret(resources, text):
            raise template_error(resources, name, field, f"this {NO_SECRETS}. Remove it.")
    return template


def files_folder(resources: Resources, name: str, template: Template) -> Path:
    folder = resources.directory / user_path(template.files)
    if not folder.is_dir():
        raise template_error(resources, name, "files", f"{folder} is not a folder. Give the one to copy.")
    return folder


def holds_secret(resources: Resources, content: str | bytes) -> bool:
    """In windows that overlap, since escaping can make a large file six times larger."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    windows = (data[at : at + _WINDOW_BYTES + _OVERLAP_BYTES] for at in range(0, len(data), _WINDOW_BYTES))
    texts = (json.dumps(window.decode(errors="replace"), ensure_ascii=False) for window in windows)
    return any(map(resources.secrets.are_in, texts))


def template_error(resources: Resources, name: str, field: str, message: str) -> ConfigError:
    return ConfigError(f"{resources.origin}: {TEMPLATES.name}.{name}.{field}: {message}")
