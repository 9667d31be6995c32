"""Nothing that a model writes can act in the page."""

from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge_web._markdown import rendered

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
        ("<b>bold</b>", "&lt;b&gt;bold&lt;/b&gt;"),
        ("|n|\n|-:|\n|1|", '<td class="align-right">1</td>'),
        ("![A cat](https://example.com/cat.png)", 'class="remote-image" href="https://example.com/cat.png"'),
    ],
)
def test_markdown_is_rendered(text, html):
    assert html in rendered(text)
