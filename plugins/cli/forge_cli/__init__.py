"""The `forge` command. The names here are for plugins that add commands, checks, handlers or views.

Every `Runtime` imports this with the plugin, so each name loads on first use.
"""

from typing import TYPE_CHECKING

from forge_core.plugin import lazy_exports

if TYPE_CHECKING:
    from forge_cli._acting import Actor, actor_for
    from forge_cli._display.streams import say
    from forge_cli._display.table import print_table
    from forge_cli._display.text import printable
    from forge_cli._editing.config_file import ConfigFile, edit_config
    from forge_cli._extensions import Check, CheckWarning, EventView, RequestHandler
    from forge_cli._naming import spec_named
    from forge_cli._runtime import (
        acting_user,
        command_line,
        config_path,
        open_runtime,
        pass_runtime,
        store_url,
    )
    from forge_cli._service import run_until_signalled
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "_acting": ["Actor", "actor_for"],
            "_display.streams": ["say"],
            "_display.table": ["print_table"],
            "_display.text": ["printable"],
            "_editing.config_file": ["ConfigFile", "edit_config"],
            "_extensions": ["Check", "CheckWarning", "EventView", "RequestHandler"],
            "_naming": ["spec_named"],
            "_runtime": [
                "acting_user",
                "command_line",
                "config_path",
                "open_runtime",
                "pass_runtime",
                "store_url",
            ],
            "_service": ["run_until_signalled"],
        },
    )

__all__ = [
    "Actor",
    "Check",
    "CheckWarning",
    "ConfigFile",
    "EventView",
    "RequestHandler",
    "acting_user",
    "actor_for",
    "command_line",
    "config_path",
    "edit_config",
    "open_runtime",
    "pass_runtime",
    "print_table",
    "printable",
    "run_until_signalled",
    "say",
    "spec_named",
    "store_url",
]
