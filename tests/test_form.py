import pytest

from forge_core.plugin import Form

FIELDS = {"day": {"type": "string", "format": "date"}, "speed": {"enum": ["slow", "fast"], "default": "slow"}}
FORM = Form({"type": "object", "properties": FIELDS, "required": ["day"]})


@pytest.mark.parametrize(
    ("given", "speed"), [({}, "slow"), ({"speed": None}, "slow"), ({"speed": "fast"}, "fast")]
)
def test_defaults_fill_what_is_missing_or_null(given, speed):
    assert FORM.fill({"day": "2026-01-31", **given}) == {"day": "2026-01-31", "speed": speed}


@pytest.mark.parametrize(
    ("given", "problem"),
    [
        ({}, "day: this key is required"),
        ({"day": "tomorrow"}, 'day: "tomorrow" is not a "date"'),
        ({"day": "2026-01-31", "sped": "fast"}, "sped: unknown key.*'speed'"),
    ],
)
def test_a_misfit_is_named(given, problem):
    with pytest.raises(ValueError, match=problem):
        FORM.fill(given)


@pytest.mark.parametrize("properties", [[], {"a": {"type": "strng"}}, {"a": {"$ref": "#/nowhere"}}])
def test_a_broken_schema_is_refused(properties):
    with pytest.raises(ValueError, match="not a valid JSON Schema"):
        Form({"properties": properties})
