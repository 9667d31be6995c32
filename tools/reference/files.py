"""What is generated, and where it goes."""

import json
from pathlib import Path

from forge_core import Runtime
from forge_core.plugin import editor_schema

from . import commands, routes, schemas
from .python import Api
from .surface import Surface

ROOT = Path(__file__).parents[2]
SNAPSHOT = "tests/surface.json"
_SPEC = """\
Every key of an agent spec, in a full install. Where an object may be a string, the string is its `name`.
A key set to null counts as left out. See [Specs and resources](../spec.md), and
[Editors and shells](../editors.md) for the JSON Schema."""
_CONFIG = """\
Every key of `forge.toml`, in a full install. In a free string, `${NAME}` and `${NAME:-default}` read the
environment. See [Specs and resources](../spec.md#the-resources), and [Editors and shells](../editors.md)
for the JSON Schema."""


def generate() -> tuple[dict[str, str], Surface]:
    """The text of each page and schema by its path, and the surface."""
    plugins = Runtime().plugins
    ours = {path.parent.name for path in ROOT.glob("plugins/*/pyproject.toml")}
    if strays := sorted({*plugins.names} - ours | {*plugins.failures}):
        raise SystemExit(f"Uninstall or mend these plugins first: {strays}{plugins.failures_note()}")
    spec, config = editor_schema(plugins, "spec"), editor_schema(plugins, "config")
    packages = sorted(path.parent for path in ROOT.glob("plugins/*/forge_*/__init__.py"))
    api, http = Api([ROOT / "forge_core", *packages]), routes.document()
    files = {
        "docs/schemas/spec.json": json.dumps(spec, indent=2) + "\n",
        "docs/schemas/config.json": json.dumps(config, indent=2) + "\n",
        "docs/reference/spec.md": schemas.file_page("Spec reference", _SPEC, spec),
        "docs/reference/config.md": schemas.file_page("`forge.toml` reference", _CONFIG, config),
        "docs/reference/cli.md": commands.reference(),
        "docs/reference/python.md": api.reference(),
        "docs/reference/http.md": routes.reference(http),
    }
    surface = api.surface() | api.hooks() | commands.surface() | routes.surface(http)
    return files, surface | schemas.surface("spec", spec) | schemas.surface("config", config)
