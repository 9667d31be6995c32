import json
from pathlib import Path

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from forge_core import ConfigError
from forge_core.testing import MemoryStore
from forge_evals._case import Call, Case, Said, Turn
from forge_evals._comparing import same
from forge_evals._loading import load_case
from forge_evals._masking import masked
from forge_evals._store import ScratchStore
from forge_evals._writing import data_of, write_case

TRICKY = st.sampled_from(
    ["null", "~", "=", "<<", "1e3", "0o7", "2026-01-01", "yes", "a: b", "a #b", "...", ".5", "a?", "a,b"]
)
# No text in a log has NUL or half of a surrogate pair.
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0")) | st.text(" \n\t\r-:#'\"a{,?") | TRICKY
JSON = st.recursive(
    TEXT | st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150)
@given(text=TEXT, arguments=st.dictionaries(TEXT, JSON, max_size=3))
def test_any_text_comes_back_from_a_file_unchanged(tmp_path_factory, text, arguments):
    said = Said(text=text, calls=[Call(tool="t", arguments=arguments, result=text)])
    case, path = Case(turns=[Turn(user="Hi", replies=[said])]), tmp_path_factory.getbasetemp() / "any.yaml"
    write_case(case, path)
    assert data_of(load_case(path)) == data_of(case)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn: []", "Did you mean 'turns'?"),
        ("turns: []", "turns"),
        ("turns: [{user: Hi, expects: {}}]", "Did you mean 'expect'?"),
        ("turns: [{user: Hi, expect: {answer: {contain: x}}}]", "Did you mean 'contains'?"),
        ("turns: [{user: Hi, expect: {calls: [{tool: a, argument: {}}]}}]", "Did you mean 'arguments'?"),
        ("turns: [{user: Hi, expect: {approvals: [{tol: a}]}}]", "Did you mean 'tool'?"),
        ("turns: [{user: Hi, expect: {answer: {regex: '('}}}]", "not a regular expression"),
        ("turns: [{user: Hi, expect: {answer: {contains: 59.90}}}]", "contains"),
        ("turns: [{user: ' '}]", "the message is empty"),
        ("turns: [{user: Hi, attachments: ../secret}]", "outside the case's folder"),
        ("turns: [{user: Hi, attachments: gone.png}]", "gone.png"),
        ("turns: [{user: Hi, results: [{tool: a, arguments: {to: 1}, match: too}]}]", "Did you mean 'to'?"),
        ("version: 2\nnew: 1", "reads up to version 1, not 2"),
        ("version: 0\nturns: [{user: Hi}]", "version"),
        ("turns:\n- user: Hi\n  expect:\n    answer:\n      contains: #1042", "answer.contains has no value"),
        ("turns: [{user: Hi, expect: {approvals: }}]", "expect.approvals has no value"),
        ("turns: [{user: Hi, expect: {calls: [{tool: a, arguments: }]}}]", "calls.arguments has no value"),
        ("turns: [{user: Hi, expect: {answer: {contains: []}}}]", "checks nothing"),
        ("turns: [{user: Hi, expect: {answer: {contains: ''}}}]", "checks nothing"),
        ("turns: [{user: Hi, expect: {answer: {regex: ''}}}]", "checks nothing"),
        ("turns: [{user: Hi, expect: {status: paused, answer: {lacks: x}}}]", "has no answer to check"),
        ("model: default", "an agent's spec, not a case"),
    ],
)
def test_a_slip_is_named(tmp_path, text, message):
    (tmp_path / "case.yaml").write_text(text)
    with pytest.raises(ConfigError, match=r"case\.yaml") as raised:
        load_case(tmp_path / "case.yaml")
    assert message in str(raised.value)


def test_a_file_as_windows_saves_it_is_found_and_passes(refunded):
    text = Path("evals/s.yaml").read_text()
    Path("evals/s.yaml").unlink()
    Path("evals/S.YML").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert "1 passed" in refunded()


def test_version_1_is_read_for_good(monkeypatch):
    """The file has every key of that version. Never edit it."""
    monkeypatch.setattr("forge_evals._loading.VERSION", 2)
    path = Path(__file__).with_name("version-1.yaml")
    written = YAML(typ="safe", pure=True).load(path)
    assert same(written, json.loads(json.dumps(attrs.asdict(load_case(path)))), partly=True)


def test_one_item_stands_for_any_list(tmp_path):
    (path := tmp_path / "case.yaml").write_text(
        "turns: {user: Hi, results: {tool: a, questions: {reply: b}}}"
    )
    assert load_case(path).turns[0].results[0].questions[0].reply == "b"


def test_junit_taken_for_a_flag_does_not_erase_the_case(refunded):
    assert "would overwrite" in refunded("--junit evals/s.yaml", status=2)
    assert "1 passed" in refunded()


def test_a_broken_case_leaves_no_earlier_report(refunded):
    refunded("--junit report.xml")
    refunded.write("turns: [")
    refunded("--junit report.xml", status=2)
    assert not Path("report.xml").read_text()


def test_bad_options(world):
    for line, message in [
        ("", "forge eval record SESSION"),
        ("recrod s", "Did you mean 'record'?"),
        ("-m test/b", "need --live"),
        ("--live --pass-rate 80", "give 0.8"),
        ("--live --pass-rate 0", "above 0"),
        ("--live --accept", "Leave out --live"),
        ("record s -o case.json", ".yaml"),
    ]:
        assert message in world(line, status=2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("postgres://app:s3cret@db/shop", "postgres://app:[redacted]@db/shop"),
        ("Authorization: Bearer abcdef0123456789", "Authorization: Bearer [redacted]"),
        ('{"api_key": "letmein", "n": 1}', '{"api_key": "[redacted]", "n": 1}'),
        ('{"password": "a&b \\" (c)", "n": "d"}', '{"password": "[redacted]", "n": "d"}'),
        ("{'secret': 'a;b c', 'n': 'd'}", "{'secret': '[redacted]', 'n': 'd'}"),
        ('"Key:\\nsk-' + "aB3" * 10 + '"', '"Key:\\n[redacted]"'),
        ("export DB_PASSWORD=tr0ub4dor; ls", "export DB_PASSWORD=[redacted]; ls"),
        ("use sk-" + "aB3" * 10 + ".", "use [redacted]."),
        ("a\n-----BEGIN RSA PRIVATE KEY-----\nMII\n-----END RSA PRIVATE KEY-----\nb", "a\n[redacted]\nb"),
        ("A password is required. Basic understanding. token: 1234567. task-management-software-suite", None),
    ],
)
def test_what_looks_like_a_credential_is_masked(text, expected):
    assert masked(text, str) == (expected or text)
    assert masked(expected or text, str) == (expected or text)


def test_a_credential_is_masked_wherever_else_it_is():
    data = {"arguments": {"password": "c0rrect-horse", "token": "ETH"}, "result": "Set to c0rrect-horse."}
    assert "horse" not in json.dumps(masked(data, str))
    assert masked(data, str)["arguments"]["token"] == "ETH"


def test_placeholders_stand_for_one_word_or_date():
    assert same("key [redacted] on [today].", "key a.b on 2020-02-02.")
    assert not same("key [redacted]", "key a and more")
    assert not same(",".join(["[redacted]"] * 40) + "!", "a," * 200)


async def test_the_scratch_store_passes_on_only_a_renewed_sign_in():
    real = MemoryStore()
    await real.swap_values({"a/1": (None, "x"), "a/2": (None, "y"), "mcp/oauth/t": (None, "old")})
    scratch = ScratchStore(real)
    assert await scratch.swap_values({"a/1": ("x", None), "a/3": (None, "z")})
    assert not await scratch.swap_values({"a/1": ("x", "again")})
    assert await scratch.swap_values({"mcp/oauth/t": ("old", "new")})
    assert await scratch.list_values("a/", after="", limit=2) == [("a/2", "y"), ("a/3", "z")]
    assert await real.list_values("", after="", limit=9) == [
        ("a/1", "x"),
        ("a/2", "y"),
        ("mcp/oauth/t", "new"),
    ]
