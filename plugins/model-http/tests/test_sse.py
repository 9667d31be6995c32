from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from forge_model_http._sse import EventParser

LINES = [
    "\ufeffevent: a",
    "data: é\u2028\x0b\x1c\x85.",
    "",
    ": ping",
    "",
    "id: 1",
    "data:1",
    "data:2",
    "",
    "data: cut",
]


@settings(deadline=None, derandomize=True, database=None)
@given(cuts=st.sets(st.integers(1, 80)), newline=st.sampled_from(["\n", "\r\n", "\r"]))
@example(cuts=set(range(1, 99)), newline="\r\n")
def test_any_split_of_the_bytes_gives_the_same_events(cuts, newline):
    whole, parser = newline.join(LINES).encode(), EventParser()
    pieces = filter(None, (whole[start:end] for start, end in pairwise([0, *sorted(cuts), None])))
    events = [event for piece in pieces for event in parser.feed(piece)]
    assert events == [("a", "é\u2028\x0b\x1c\x85."), ("", "1\n2")]
