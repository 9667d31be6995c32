"""Who gets an artifact, and what becomes of one that cannot be shown."""

import sys

import pytest

from forge_registry import Registry
from forge_web._rich import mermaid

from .showing import HTML, MERMAID, first_turn, save

PARTS = ("panel", "preview", "frame", "download")
TANGLE = "flowchart TD\n" + "".join(f"n{at * 7 % 60}-->n{at * at % 59}\n" for at in range(450))


def test_an_artifact_is_its_readers_and_what_it_inspects_is_its_owners(start):
    prompt = save("promptId: tone\nversion: 1", "application/vnd.prompt-version", "tone")
    server = start([save("<p>Ours", HTML), prompt], "Done.", resources={"server": {"sign_in": True}})
    ada, bob = (server.http_as(server.token_for(user)) for user in ("ada", "bob"))
    server.run(Registry(server.runtime, "ada").prompts.apply({"name": "tone", "text": "Be brief."}))
    _, page, diff = first_turn(server, "ada")
    for http, status in [(ada, 200), (bob, 404), (server.http, 401)]:
        assert {http.get(f"{page}/{part}").status_code for part in PARTS} == {status}

    ada.patch("/api/v1/sessions/s", json={"shared": True}).raise_for_status()
    assert bob.get(f"{page}/download").text == "<p>Ours"
    assert "Be brief." in ada.get(f"{diff}/panel").text
    assert "This cannot be shown" in bob.get(f"{diff}/panel").text
    assert not any("Be brief." in bob.get(f"{diff}/{part}").text for part in PARTS)


def test_a_download_cannot_run_and_any_address_is_an_ordinary_error(start):
    server = start(save("<script>go()</script>", HTML, "page.html"), "Done.")
    _, page = first_turn(server)
    headers = server.http.get(f"{page}/download").headers
    assert headers["content-disposition"] == 'attachment; filename="page.html"'
    assert "sandbox" in headers["content-security-policy"]
    for rest in (
        "s/artifacts/0",
        "s/artifacts/1",
        "s/artifacts/-1",
        "s/artifacts/²",
        f"s/artifacts/{'9' * 5000}",
        "%00/artifacts/5",
    ):
        assert server.http.get(f"/chat/{rest}/panel").status_code in (400, 404)


def test_a_frame_has_no_hint_to_connect_in_advance(start):
    hints = '<LINK href="//fonts.example" rel=preconnect><link rel="dns-prefetch" href="//fonts.example">'
    server = start(save(hints, HTML), "Done.")
    assert "&lt;link" not in server.http.get(f"{first_turn(server)[1]}/frame").text.lower()


def test_a_version_that_was_left_on_another_branch_is_shown_among_its_own(start):
    server = start(save("Walk."), save("Run."), "Done.", save("Fly."), "Done.")
    _, _, second = first_turn(server)

    async def start_again():
        await (await (await server.runtime.session("s")).send("Again.", branch_from=""))

    server.run(start_again())
    panel = server.http.get(f"{second}/panel").text
    assert "Run." in panel
    assert panel.count("<option") == 2


def test_a_chart_gets_colours_that_survive_the_dark(start):
    server = start([save(source, MERMAID) for source in ('pie\n"a": 1', "xychart-beta\nbar [1, 2]")], "Done.")
    assert ["#f08a4b" in server.http.get(f"{each}/frame").text for each in first_turn(server)[1:]] == [
        True,
        True,
    ]


def test_a_diagram_that_cannot_be_drawn_says_why_and_keeps_its_source(start):
    faults = {"flowchart TD\nA[[[-->": "Unterminated node label", TANGLE: "too large or too tangled"}
    server = start([save(source, MERMAID) for source in faults], "Done.")
    for address, fault in zip(first_turn(server)[1:], faults.values(), strict=True):
        panel = server.http.get(f"{address}/panel").text
        assert fault in panel
        assert "Source" in panel
        assert server.http.get(f"{address}/frame").status_code == 422


@pytest.mark.parametrize(
    ("program", "seconds", "fault"),
    [
        ("import os; os._exit(134)", 60, "too large or too tangled"),
        ("import signal; signal.pause()", 0.2, "took over"),
    ],
)
def test_a_renderer_that_dies_or_hangs_harms_nothing(start, monkeypatch, program, seconds, fault):
    server = start(save("flowchart TD\nA-->B", MERMAID), "Done.")
    _, address = first_turn(server)
    with monkeypatch.context() as patch:
        patch.setattr(mermaid, "_PROGRAM", [sys.executable, "-c", program])
        patch.setattr(mermaid, "SECONDS", seconds)
        assert all(fault in server.http.get(f"{address}/panel").text for _ in range(3))
    assert "&lt;svg" in server.http.get(f"{address}/frame").text
