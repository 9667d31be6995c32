"""What every page has."""

import re

from playwright.sync_api import expect


def test_an_error_is_a_page_that_says_why(start, visit, inspect):
    page = visit(start(), "/static/any/nothing.css")
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()
    inspect(page, "error")
    assert ["404" in error for error in page.errors] == [True]
    page.errors.clear()


def test_a_page_allows_nothing_inline_and_its_files_are_kept_for_good(start):
    http = start().http
    page = http.get("/static/any/nothing.css", headers={"Accept": "text/html"})
    assert "unsafe" not in page.headers["content-security-policy"]
    for address in re.findall(r'"(/static/[^"#]+)"', page.text):
        assert "immutable" in http.get(address).headers["cache-control"]
    assert http.get("/static/any/%2e%2e/plugin.py").status_code == 404
