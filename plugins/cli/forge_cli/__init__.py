"""The `forge` command. The names here are for plugins that add commands, checks, handlers or views.

Every `Runtime` imports this with the plugin, so click, rich and prompt_toolkit load on first use.
"""

from forge_cli.acting import Actor, actor_for
from forge_cli.display.streams import say
from forge_cli.display.table import print_table
from forge_cli.display.text import printable
from forge_cli.editing.config_file import ConfigFile, edit_config
from forge_cli.extensions import Check, CheckWarning, EventView, RequestHandler
from forge_cli.naming import spec_named
from forge_cli.runtime import acting_user, command_line, config_path, open_runtime, pass_runtime, store_url
from forge_cli.service import run_until_signalled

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
