"""Attachments, offloaded results and other plugins' files."""

import hashlib
import json
import re
from itertools import pairwise

from forge_core import Attachment, ConfigError, Reply, ToolContext, Usage, tool
from forge_core.testing import call
from forge_workspace import Placement, open_sandbox
from support import plugin


def paths_in(message):
    return re.findall(r"\.forge/[^\s\],]+", message.text)


def on_noted_files(command):
    return lambda request: call("exec", command=" ".join([command, *paths_in(request.messages[-1])]))


def placing(key, files):
    async def load():
        if isinstance(files, Exception):
            raise files
        return files

    return plugin("placing", workspace_files=[lambda context: [Placement(key, load, executable=["run"])]])


async def test_attachments_are_files_whatever_their_names(site):
    contents = [b"a,b\r\n1,2\r\n", b"other", bytes(range(256)), b"x", b"y"]
    names = ["data.csv", "data.csv", "../../$(id) 'é'.bin", "..", "n" * 500 + ".txt"]
    attachments = list(map(Attachment.from_bytes, contents, names))
    (sums,) = await site.turn(on_noted_files("sha256sum"), attachments=attachments)
    assert sums.split()[::2] == [hashlib.sha256(content).hexdigest() for content in contents]


async def test_a_large_text_attachment_is_only_a_file(site):
    files = [Attachment.from_bytes(b"1\n" * 60_000, "big.csv"), Attachment.from_bytes(b"Hi\n", "small.txt")]
    (counts,) = await site.turn(on_noted_files("wc -l"), attachments=files)
    assert counts.split()[::2] == ["60000", "1", "60001"]
    message = site.model.requests[0].messages[0]
    assert [file.name for file in message.attachments] == ["small.txt"]
    assert "big.csv (120,000 bytes)" in message.text


async def test_an_attachment_that_is_only_a_file_brings_on_no_compaction(site):
    await site.turn("word " * 12_000)
    await site.turn(
        call("exec", command="true"), attachments=[Attachment.from_bytes(b"1\n" * 10**6, "a.csv")]
    )
    assert [len(request.messages) for request in site.model.requests] == [3, 5]


async def test_an_offloaded_result_is_a_file_and_the_prompt_only_grows(site):
    def rows() -> str:
        return json.dumps(list(range(20_000)))

    count = on_noted_files("python3 -c 'import json, sys; print(len(json.load(open(sys.argv[1]))))'")
    file = Attachment.from_bytes(b"1", "a.txt")
    assert (await site.turn(call("rows"), count, tools=[rows], attachments=[file]))[1] == "20000"
    requests = site.model.requests
    await site.turn(
        call("exec", command="true"), tools=[rows], attachments=[Attachment.from_bytes(b"2", "a.txt")]
    )
    for earlier, later in pairwise(requests + site.model.requests):
        assert (later.system, later.messages[: len(earlier.messages)]) == (earlier.system, earlier.messages)


async def test_the_model_still_knows_of_attachments_after_a_compaction(site):
    spec = {"config": {"context_management": {"compaction": {"trigger": {"value": 2000}}}}}
    long = Reply("word " * 2000, usage=Usage(input=3000))
    await site.turn(long, spec=spec, attachments=[Attachment.from_bytes(b"1", "a.txt")])

    def read_it(request):
        assert "A summary." in request.messages[0].text
        return call("read_file", path=paths_in(request.messages[0])[0])

    assert await site.turn("A summary.", read_it) == ["1"]
    assert site.model.requests[-1].messages[0] == site.model.requests[-2].messages[0]


async def test_a_placement_is_written_once_for_its_key_and_again_if_it_is_wiped(site):
    site.plugins = [placing("v1", {".forge/a": b"1", "run": b"echo ran"})]
    assert await site.turn(call("exec", command="./run; echo edited > .forge/a")) == ["ran"]
    assert await site.turn(call("exec", command="cat .forge/a; rm -r .forge")) == ["edited"]
    for version in "121":
        site.plugins = [placing(f"v{version}", {".forge/a": version.encode()})]
        assert await site.turn(call("read_file", path=".forge/a")) == [version]


async def test_a_file_with_a_secret_is_left_out_with_one_warning(site, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", secret := "sk-live-0123456789")
    site.plugins = [placing("v1", {".forge/settings.json": secret.encode(), ".forge/harmless": b""})]
    not_text = Attachment.from_bytes(f"é {secret}".encode("latin-1"), "old.env")
    look = call("exec", command="grep -rl sk-live .; ls .forge")
    assert await site.turn(look, look, attachments=[not_text]) == ["harmless\nplaced"] * 2
    assert [re.search(r"([\w.]+)' was left out: it holds", text)[1] for text in site.warnings] == [
        "settings.json",
        "old.env",
    ]


async def test_a_placement_that_fails_stops_only_a_plugin_that_needs_it(site):
    @tool(effect="read-only")
    async def needs_it(context: ToolContext) -> str:
        return (await open_sandbox(context)).root

    site.plugins = [placing("v1", ConfigError("The disk is away."))]
    steps = call("exec", command="echo 1"), call("exec", command="echo 2"), call("needs_it")
    failure = "Some files could not be put in the sandbox. The disk is away."
    assert await site.turn(*steps, tools=[needs_it]) == ["1", "2", failure]
    assert site.warnings == [failure]
