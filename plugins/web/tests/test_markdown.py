"""Nothing that a model writes can act in the page."""

from html.parser import HTMLParser
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge_web import _highlighting
from forge_web._markdown import MAX_RENDERED, rendered

PIECES = [
    *(
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        "[a](javascript:alert(1))",
        "[a](/sign-out)",
    ),
    *(
        "![a](https://example.com/a.png)",
        "![a](data:image/png;base64,AAAA)",
        '[a](https://example.com "\\" x=")',
    ),
    *(
        '```"><script>',
        "```html",
        "```",
        "`",
        "\n",
        "\n\n",
        "|a|\n|-:|\n",
        "<https://example.com>",
        "[",
        "](",
        "&#",
    ),
]


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_no_text_makes_an_element_that_loads_or_runs_anything(pieces):
    for tag, attributes in elements(rendered("".join(pieces))):
        assert tag not in ("script", "img", "iframe", "style", "svg", "form")
        assert set(attributes) <= {"href", "title", "class", "target", "rel", "tabindex", "data-language"}
        assert attributes.get("href", "https:").startswith(("http:", "https:", "mailto:"))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("```python\nimport os\n```", '<span class="tok-kn">import</span>'),
        ("```no-such\na < b\n```", "a &lt; b"),
        ("Edit README.md and setup.py.", "<p>Edit README.md and setup.py.</p>"),
        ("See https://example.com/a.", '<a href="https://example.com/a"'),
        ("<b>bold</b>", "&lt;b&gt;bold&lt;/b&gt;"),
        ("|n|\n|-:|\n|1|", '<td class="align-right">1</td>'),
        ("![A cat](https://example.com/cat.png)", 'class="remote-image" href="https://example.com/cat.png"'),
    ],
)
def test_markdown_is_rendered(text, html):
    assert html in rendered(text)


@pytest.mark.parametrize(
    "text",
    [
        "<b>" * MAX_RENDERED,
        "![" * 40_000,
        "|a" * 3000 + "|\n" + "|-" * 3000 + "|\n" + "a\n" * 100,
        f"[a]: https://example.com/{'a' * 20_000}\n\n" + "[a] " * 100,
    ],
    ids=["long", "brackets", "empty cells", "references"],
)
def test_text_that_would_take_much_work_is_shown_as_written(text):
    assert elements(rendered(text)) == [("p", {"class": "keep-lines"})]
    assert rendered(text).striptags() == " ".join(text.split())


@pytest.mark.parametrize(("depth", "is_drawn"), [(9, True), (10, False)])
def test_no_text_is_lost_in_or_after_a_deep_list(depth, is_drawn):
    html = rendered("".join(f"{'  ' * level}- item\n" for level in range(depth)) + "\nThe end.")
    assert (html.count("item"), "The end." in html, "<ul>" in html) == (depth, True, is_drawn)


@pytest.mark.parametrize(("depth", "is_drawn"), [(19, True), (20, False)])
def test_no_text_is_lost_in_a_deep_quotation(depth, is_drawn):
    html = rendered(">" * depth + " Said.")
    assert ("Said." in html, "<blockquote>" in html) == (True, is_drawn)


def test_a_long_report_is_still_rendered():
    report = "Some **bold** text.\n\n" * 2000 + "|a|b|c|\n|-|-|-|\n" + "|1|2|3|\n" * 1000
    assert rendered(report).count("<tr>") == 1001


@pytest.mark.parametrize(
    ("language", "code"),
    [("c", "a" + "\n" * 40_000 + "!"), ("console", "$ " + "a" * 40_000), ("raw", "Token.Name\t'a'")],
    ids=["a gap", "a line", "a rare language"],
)
def test_code_that_could_hold_up_a_lexer_is_plain(language, code):
    assert "<span" not in rendered(f"```{language}\n{code}\n```")


def test_the_blocks_of_a_text_share_one_limit(monkeypatch):
    monkeypatch.setattr(_highlighting, "MAX_HIGHLIGHTED", 25)
    assert rendered("```py\nimport os\n```\n" * 5).count("tok-kn") == 2


def test_code_is_whole_when_the_time_for_colour_runs_out(monkeypatch):
    monkeypatch.setattr(_highlighting.time, "thread_time", count(step=0.1).__next__)
    html = _highlighting.highlighted("import os; import re", "py")
    assert (html.count("tok-kn"), html.striptags()) == (1, "import os; import re")
