import json
import subprocess
import sys
from importlib.metadata import version


def test_plugins_are_listed_with_failures_even_when_the_resources_are_wrong(forge):
    forge.write("forge.toml", "wrong")
    forge.write("broken-2.dist-info/METADATA", "Name: broken\nVersion: 2")
    forge.write("broken-2.dist-info/entry_points.txt", "[forge]\nbroken = not_installed")
    listed = {plugin["name"]: plugin for plugin in json.loads(forge("plugins --json").stdout)}
    assert listed["shop"]["version"] == "1.2"
    assert "forge_commands" in listed["shop"]["hooks"]
    assert "failed: ModuleNotFoundError: No module named 'not_installed'" in forge("plugins").stdout


def test_a_plugins_command_gets_the_config_the_store_and_the_error_handling(forge):
    assert "Count the sessions." in forge("--help").stdout
    assert forge("count", status=2).stderr == "Error: There is nothing to count.\n"
    forge.script("Hello.")
    forge("run hi")
    forge.write("other.toml", "[providers.shop]")
    assert forge("count --config other.toml").stdout == "1 with other.toml\n"


def test_a_plugins_command_is_suggested_for_a_misspelling(forge):
    assert "'count'" in forge("cuont", status=2).stderr


def test_version(forge):
    assert forge("--version").stdout == f"forge {version('forge-agent-runtime')}\n"


def test_the_entry_point_is_light():
    code = "import sys, forge_cli.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "rich", "prompt_toolkit", "platformdirs"} & set(loaded)


def test_without_the_registry_there_are_only_files_and_the_local_user(forge):
    forge.write("forge_registry/__init__.py")  # Hides the installed one, so that its plugin fails to load.
    forge.write("forge_registry/plugin.py", "raise ImportError('not here')")
    forge.script("Hello.")
    assert forge("run -s s hi").stdout == "Hello.\n"
    assert "forge-agent-runtime-registry" in forge("run -a support/triage hi", status=2).stderr
    assert "no plugin knows of users" in forge("sessions list", status=2, FORGE_USER="ada").stderr
    assert json.loads(forge("sessions list --json").stdout)[0]["id"] == "s"
    forge("sessions delete s")
