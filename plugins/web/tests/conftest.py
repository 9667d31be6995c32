"""A real server, and Chromium to drive it. A test fails if a page logs an error."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import programs
from serving import servers

DESKTOP, PHONE = {"width": 1360, "height": 860}, {"width": 375, "height": 740}
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    programs.allow_time_to_install(items, "browser")


@pytest.fixture
def start(tmp_path):
    with servers(tmp_path) as start:
        yield start


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which async tests cannot share.
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=programs.chromium())


@pytest.fixture
def visit(browser, start):
    """`visit(server, path, token=None)` gives a page. Its `errors` are those that it has logged."""
    contexts, errors = [], []

    def visit(server, path="/", token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        context = browser.new_context(
            base_url=server.url, viewport=DESKTOP, extra_http_headers=headers, reduced_motion="reduce"
        )
        contexts.append(context)
        page = context.new_page()
        page.errors = errors
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda line: line.type == "error" and errors.append(f"{line.text} {line.location}")
        )
        page.goto(path)
        return page

    yield visit
    logged = list(errors)
    for context in contexts:
        context.close()
    assert logged == []


@pytest.fixture
def inspect(browser):
    """`inspect(page, name)` holds the page, as it is now, to axe and to its width: in light and dark, on a
    desktop and a phone. If SCREENSHOTS names a folder, it leaves a picture of each there."""
    axe = (programs.from_npm("axe-core@4.14.1") / "axe.min.js").read_text()

    def inspect(page, name):
        page.evaluate(f"() => {{ if (!window.axe) {{ {axe} }} }}")
        for size, scheme in ((DESKTOP, "dark"), (PHONE, "dark"), (PHONE, "light"), (DESKTOP, "light")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            view = f"{name}-{size['width']}-{scheme}"
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{view}.png"), caret="initial")
            found = page.evaluate("axe.run({iframes: false, preload: false, resultTypes: ['violations']})")
            serious = [
                (fault["id"], [(node["html"][:200], node["failureSummary"]) for node in fault["nodes"][:3]])
                for fault in found["violations"]
                if fault["impact"] in ("serious", "critical")
            ]
            assert serious == [], view
            overflows = "[document.documentElement, main].some((part) => part.scrollWidth > part.clientWidth)"
            assert not page.evaluate(overflows), f"{view} scrolls sideways"

    return inspect
