"""`forge sandboxes`, and the sandboxes in `forge doctor` and `forge sessions`."""

import asyncio
import json
import random
import shlex
import sys
from pathlib import Path

import pytest

from forge_cli._main import main
from forge_core.testing import call

SECRET = "sk-live-0123456789"


@pytest.fixture
def forge(site, monkeypatch, capfd):
    """The command, in this process. It gives all that was printed."""
    (site.folder / "project").mkdir()
    monkeypatch.chdir(site.folder / "project")
    monkeypatch.setenv("FORGE_DATABASE_URL", site.store)
    monkeypatch.setattr("forge_cli._main.logger.handlers", [])
    monkeypatch.setattr("forge_cli._main.logger.propagate", True)

    def forge(line, status=0):
        monkeypatch.setattr(sys, "argv", ["forge", *shlex.split(line)])
        with pytest.raises(SystemExit) as ended:
            sys.exit(main())
        printed = "".join(capfd.readouterr())
        assert ended.value.code == status, printed
        return printed

    return forge


def findings(forge, status=0):
    found = json.loads(forge("doctor --json", status))
    return {each["name"]: (each["status"], each["message"]) for each in found if "sandbox" in each["name"]}


def test_a_named_sandbox_from_start_to_end(forge, site):
    Path("forge.toml").write_text(
        '[sandbox_templates.dev]\ndescription = "For code."\nsetup = ["touch ready"]'
    )
    assert "For code." in forge("sandboxes templates")
    assert [each["name"] for each in json.loads(forge("sandboxes providers --json")) if each["default"]] == [
        "local"
    ]
    forge("sandboxes create team -t dev")
    assert "already" in forge("sandboxes create team", 2)
    assert forge("sandboxes list").splitlines()[1].split()[:5] == ["team", "-", "local", "dev", "local"]
    assert forge("sandboxes list --user bob --json") == "[]\n"
    assert forge("sandboxes exec -n team ls -A") == "ready\n"
    assert forge("sandboxes exec -n team 'echo a | tr a b; exit 7'", 7) == "b\n"
    assert "There is no sandbox" in forge("sandboxes delete team --user bob", 2)
    forge("sandboxes delete team")
    assert site.on_disk == []


def test_five_megabytes_go_up_and_come_down_whole(forge):
    content = random.Random(1).randbytes(5_000_000)
    Path("data.bin").write_bytes(content)
    forge("sandboxes create team")
    forge("sandboxes upload -n team data.bin in/")
    assert forge("sandboxes files -n team").split() == ["PATH", "BYTES", "in/data.bin", "5,000,000"]
    assert "--force" in forge("sandboxes download -n team in/data.bin", 2)
    Path("data.bin").write_bytes(b"")
    forge("sandboxes download -n team /workspace/in/data.bin --force")
    assert Path("data.bin").read_bytes() == content


def test_folders_go_up_and_come_down_without_their_links(forge):
    Path("src/deep").mkdir(parents=True)
    Path("src/deep/run").write_text("echo ran")
    Path("src/deep/run").chmod(0o755)
    Path("private").write_text("of the host")
    Path("src/link").symlink_to("../private")
    forge("sandboxes create team")
    forge("sandboxes upload -n team src")
    assert forge("sandboxes exec -n team 'src/deep/run; ls src; ln -s /usr src/out'") == "ran\ndeep\n"
    forge("sandboxes download -n team src copy")
    assert sorted(map(str, Path("copy").rglob("*"))) == ["copy/deep", "copy/deep/run"]
    assert forge("sandboxes download -n team src/deep/run -") == "echo ran"
    forge(r"""sandboxes exec -n team "touch src/$'a\xff'" """)
    assert "Cannot read" in forge("sandboxes download -n team src new/", status=1)
    assert Path("new/src/deep/run").exists()
    for path in ("src/out", "..", "/usr"):
        assert "outside the workspace" in forge(f"sandboxes download -n team {path}", 1)


@pytest.mark.parametrize(("link", "to"), [("deep", "../elsewhere"), ("deep/notes", "../../elsewhere/notes")])
def test_a_download_follows_no_link_out_of_its_destination(forge, link, to):
    Path("elsewhere").mkdir()
    Path("copy", link).parent.mkdir(parents=True)
    Path("copy", link).symlink_to(to)
    forge("sandboxes create team")
    forge("sandboxes exec -n team 'mkdir deep; touch deep/notes'")
    assert "A link leads copy/deep/notes out" in forge("sandboxes download -n team . copy --force", 2)
    assert list(Path("elsewhere").iterdir()) == []


def test_git_folders_go_neither_way_even_if_the_sandbox_lists_one(forge):
    Path("repo/.git").mkdir(parents=True)
    Path("repo/.git/config").write_text("url = https://me:password@example.com/repo")
    Path("repo/listing").write_text(json.dumps([["repo/listing", name, 1] for name in (".git/hooks/x", "a")]))
    Path("python3").write_text("#!/bin/bash\ncat repo/listing")
    forge("sandboxes create team")
    forge("sandboxes upload -n team repo")
    assert forge("sandboxes exec -n team ls -A repo") == "listing\n"
    forge("sandboxes upload -n team python3")
    forge("sandboxes exec -n team 'install -D python3 ~/.local/bin/python3'")
    forge("sandboxes download -n team . copy")
    assert list(Path("copy").iterdir()) == [Path("copy/a")]


def test_bad_input_is_explained(forge, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    Path("forge.toml").write_text("[sandbox_templates.default]\nfile_mb = 1\ncommand_timeout = 0.2")
    Path("key").write_text(f"KEY={SECRET}")
    Path("big").write_bytes(bytes(2**21))
    forge("sandboxes create team")
    for line, status, said in [
        ("upload -n team key", 2, "configured secret"),
        (f"exec -n team echo {SECRET}", 2, "configured secret"),
        ("exec -n team sleep 400", 1, "command_timeout"),
        ("upload -n team big", 2, "file_mb"),
        ("upload -n team missing", 2, "does not exist"),
        ("upload -n team forge.toml ../x", 1, "outside the workspace"),
        ("download -n team missing", 1, "no such file"),
        ("download x", 2, "-s SESSION"),
        ("files -s nobody", 2, "There is no session"),
        ("create other -t nothing", 2, "There is no sandbox template"),
    ]:
        assert said in forge(f"sandboxes {line}", status)
    assert forge("sandboxes files -n team --json") == "[]\n"


@pytest.mark.parametrize("end", ["archive", "delete"])
def test_a_sessions_sandbox_goes_with_it_from_the_provider_of_the_resources(forge, site, end):
    boxes = site.folder / "boxes"
    site.resources = {"sandbox_providers": {"box": {"type": "local", "directory": str(boxes)}}}
    Path("forge.toml").write_text(f'[sandbox_providers.box]\ntype = "local"\ndirectory = "{boxes}"')
    asyncio.run(site.turn())
    forge("sandboxes upload -s s forge.toml in")
    asyncio.run(site.turn(call("exec", command="wc -l < in > out")))
    assert forge("sandboxes download -s s out -") == "2\n"
    forge(f"sessions {end} s")
    assert list(boxes.glob("[!.]*")) == []


def test_a_shared_sandbox_is_not_deleted_through_a_session(forge, site):
    asyncio.run(site.turn(call("exec", command="true"), sandbox={"name": "team"}))
    assert "Delete it by that name" in forge("sandboxes delete -s s", 2)
    assert len(site.on_disk) == 1


@pytest.mark.parametrize("restored", [True, False])
def test_doctor_finds_an_orphan_and_clean_ends_it(forge, site, restored):
    Path("ours.toml").write_text("[sandbox_providers.local]")
    forge("sandboxes create team --config ours.toml")
    assert "still on its provider" in forge("sandboxes delete team", 1)
    assert "forge sandboxes clean" in findings(forge)["sandboxes"][1]
    assert "team" in forge("sandboxes clean --dry-run --config ours.toml")
    assert "--forget" in forge("sandboxes clean", 1)
    forge("sandboxes clean --config ours.toml" if restored else "sandboxes clean --forget")
    assert (site.on_disk == []) == restored
    assert findings(forge) == {"sandboxes": ("ok", "0 in use; the provider 'local' is ready")}


def test_doctor_checks_each_provider_and_template(forge):
    Path("forge.toml").write_text(
        "[sandbox_providers.local]\n[sandbox_providers.unisolated]\n[sandbox_providers.e2b]\n"
        '[sandbox_templates.good]\n[sandbox_templates.bad]\nfiles = "missing"'
    )
    assert {name.split()[-1]: status for name, (status, _) in findings(forge, 1).items()} == {
        "local": "ok",
        "unisolated": "warning",
        "e2b": "error",
        "good": "ok",
        "bad": "error",
        "sandboxes": "ok",
    }
