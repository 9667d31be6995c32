"""Numbers, axes, diffs and replies."""

import difflib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forge_server import Refusal
from forge_web._rich.diffs import MAX_LINES, files_of
from forge_web._rich.numbers import written
from forge_web._rich.replies import ui_reply
from forge_web._rich.scales import scale_for
from forge_web._templates import _environment

AMOUNTS = st.floats(-1e100, 1e100) | st.integers(-(10**100), 10**100)
GIT = """\
diff --git a/my query.sql b/my query.sql
index 1..2 100644
--- a/my query.sql\t
+++ b/my query.sql\t
@@ -7,2 +7,2 @@ select
--- the old note
+++ the new note
 end
\\ No newline at end of file
diff --git a/old.md b/new.md
similarity index 100%
rename from old.md
rename to new.md
diff --git a/logo.png b/logo.png
new file mode 100644
Binary files /dev/null and b/logo.png differ
diff --git a/gone b/gone
deleted file mode 100644
--- a/gone
+++ /dev/null
@@ -1,900 +0,0 @@
-cut here
"""


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.1 + 0.2, "", "0.3"),
        (-1234.5, "$", "-$1,234.50"),
        (-0.0, "%", "0%"),
        (1e100, "kg", "1e+100 kg"),
        (1e15, "", "1,000,000,000,000,000"),
    ],
)
def test_a_number_is_written_for_people(value, unit, text):
    assert written(value, unit) == text


@pytest.mark.parametrize(
    ("values", "from_zero", "ticks"),
    [
        ([1, 2], True, "0 1 2"),
        ([-400, 3400], True, "-1k 0 1k 2k 3k 4k"),
        ([0.1, 0.1 + 0.2], True, "0 0.1 0.2 0.3"),
        ([2.1e6], True, "0 500k 1M 1.5M 2M 2.5M"),
        ([1000, 1003.5], False, "1,000 1,001 1,002 1,003 1,004"),
        ([0, 0], False, "0 1"),
    ],
)
def test_ticks_are_round(values, from_zero, ticks):
    assert " ".join(scale_for(values, from_zero=from_zero).ticks) == ticks


@given(
    st.lists(st.none() | AMOUNTS, min_size=1, max_size=6),
    st.sampled_from(["bar", "line", "pie"]),
    st.booleans(),
)
def test_any_values_are_drawn_within_the_chart(values, kind, stacked):
    node = {"type": f"{kind}_chart", "labels": [*range(len(values))], "stacked": stacked and kind == "bar"}
    node["series"] = [{"name": "A", "values": values}, {"name": "B", "values": values[::-1]}]
    node["values"] = [abs(value or 0) for value in values]
    html = _environment().get_template("rich/parts.html").module.chart(node)
    assert all(-1 <= float(place) <= 101 for place in re.findall(r'="([^"]+)%"', html))
    assert not re.search(r"(?i)\b(nan|inf)", html)


def test_a_git_diff_is_read_by_file_even_if_it_was_cut():
    files = files_of(GIT)
    assert [(file.name, file.status, file.added, file.removed, file.binary) for file in files] == [
        ("my query.sql", "", 1, 1, False),
        ("new.md", "Renamed", 0, 0, False),
        ("logo.png", "New", 0, 0, True),
        ("gone", "Deleted", 0, 1, False),
    ]
    assert [(line.old, line.new, line.text) for line in files[0].lines][1:] == [
        (7, None, "-- the old note"),
        (None, 7, "++ the new note"),
        (8, 8, "end"),
        (None, None, "No newline at end of file"),
    ]


@given(
    *[
        st.lists(
            st.sampled_from(["", "a b", "a c", "-- a", "@@ -1 +1 @@", "diff --git a b", "\\"]), max_size=20
        )
    ]
    * 2
)
def test_line_numbers_lead_to_the_lines(old, new):
    files = files_of("".join(f"{line}\n" for line in difflib.unified_diff(old, new, "a", "b", lineterm="")))
    assert [file.added - file.removed for file in files] == [len(new) - len(old)] * (old != new)
    for line in (line for file in files for line in file.lines):
        assert not line.old or old[line.old - 1] == line.text
        assert not line.new or new[line.new - 1] == line.text


def test_a_long_diff_is_counted_whole_and_shown_in_part():
    [file] = files_of("+++ big\n@@ -0,0 +1,9000 @@\n" + "+x\n" * 9000)
    assert (file.added, len(file.lines), file.left_out) == (9000, MAX_LINES, 9000 - MAX_LINES)


def test_a_reply_has_exact_numbers_and_refuses_what_is_none():
    form = {"type": "form", "action": "Go", "fields": [{"name": "n", "type": "number"}]}
    for text, number in [(" 9007199254740993 ", 9007199254740993), ("1e3", 1000), ("-.5", -0.5), ("", None)]:
        assert ui_reply(form, {"node": "0", "field.n": text}) == {"action": "Go", "n": number}
    for text in ("many", "NaN", "inf", "1e999999999", "1e" + "9" * 30):
        with pytest.raises(Refusal, match="is not a number"):
            ui_reply(form, {"node": "0", "field.n": text})
    with pytest.raises(Refusal, match="not part of this question"):
        ui_reply(form, {"node": "0-1"})


@pytest.mark.parametrize(("columns", "rows", "tables"), [(2, 2, 50), (100, 100, 3), (200, 300, 0)])
def test_the_texts_of_a_tree_share_a_limit_on_work(columns, rows, tables):
    text = "|a" * columns + "\n" + "|-" * columns + "\n" + "a\n" * rows
    texts = [text] * 49 + ["|a\n|-"]
    tree = {"type": "column", "children": [{"type": "text", "text": each} for each in texts]}
    html = _environment().get_template("rich/parts.html").module.ui_tree(tree)
    assert (html.count("<table"), html.count("keep-lines")) == (tables, 50 - tables)
