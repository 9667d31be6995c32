"""Tool schemas, made acceptable to every provider."""

import json
from copy import deepcopy
from itertools import product

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forge_model_http._schemas import object_schema

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
REFUSED = {"$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const"}


@pytest.mark.parametrize("schema", [{}, {"type": "object"}, {"type": ["object", "null"], "properties": None}])
def test_a_bare_schema_gets_a_type_and_properties(schema):
    assert object_schema(schema) == {"type": "object", "properties": {}}


def test_a_plain_schema_is_unchanged_even_if_its_names_and_data_look_like_keywords():
    properties = {"anyOf": TEXT, "type": {"default": {"type": "array"}}, "child": {"$ref": "#"}}
    schema = {"type": "object", "properties": properties, "required": ["anyOf"]}
    assert object_schema(schema) == schema


def test_a_choice_of_required_properties_is_told_in_words():
    properties = {"id": NUMBER, "email": TEXT}
    flat = object_schema({"properties": properties, "anyOf": [{"required": ["id"]}, {"required": ["email"]}]})
    rule = 'at least one of these schemas: [{"required": ["id"]}, {"required": ["email"]}]'
    assert flat == {
        "type": "object",
        "properties": properties,
        "description": f"The arguments must fit {rule}",
    }


def test_a_union_keeps_every_property_and_requires_what_all_branches_do():
    def branch(kind, name):
        properties = {"kind": {"const": kind}, name: NUMBER}
        return {"properties": properties, "required": ["kind", name], "additionalProperties": False}

    flat = object_schema({"oneOf": [branch("disc", "radius"), branch("square", "side"), {"type": "null"}]})
    kinds = {"anyOf": [{"const": "disc"}, {"const": "square"}]}
    assert flat["properties"] == {"kind": kinds, "radius": NUMBER, "side": NUMBER}
    assert flat["required"] == ["kind"]


def test_a_recursive_root_reference_is_inlined_once():
    inside = {"type": "array", "items": {"$ref": "#/$defs/Folder"}}
    folder = {"type": "object", "description": "A folder.", "properties": {"inside": inside}}
    definitions = {"$defs": {"Folder": folder}}
    assert object_schema({"$ref": "#/$defs/Folder", **definitions}) == folder | definitions


def test_references_that_double_at_each_level_stay_small():
    levels = {f"L{n}": {"anyOf": [{"$ref": f"#/$defs/L{n + 1}"}] * 2} for n in range(500)}
    schema = {"$ref": "#/$defs/L0", "$defs": levels | {"L500": {"$ref": "#/$defs/L0"}}}
    assert len(json.dumps(object_schema(schema))) < 2 * len(json.dumps(schema))


def test_a_reference_into_a_flattened_branch_still_resolves():
    properties = {"a": TEXT, "b": {"$ref": "#/allOf/0/properties/a"}}
    validator = jsonschema_rs.validator_for(object_schema({"allOf": [{"properties": properties}]}))
    assert validator.is_valid({"b": "text"})
    assert not validator.is_valid({"b": 1})


def test_arrays_get_items():
    properties = {"any": {"type": ["array", "null"]}, "pair": {"type": "array", "items": [TEXT, NUMBER]}}
    assert object_schema({"properties": properties})["properties"] == {
        "any": {"type": ["array", "null"], "items": {}},
        "pair": {"type": "array", "items": {}, "prefixItems": [TEXT, NUMBER]},
    }


@pytest.mark.parametrize("keyword", [*sorted(REFUSED), "required", "properties", "$defs", "description"])
@pytest.mark.parametrize("junk", [None, 3, "#/nowhere", [[], 3], {"a": 3}])
def test_a_broken_schema_still_gives_an_object(keyword, junk):
    flat = object_schema({"anyOf": [{keyword: junk}], keyword: junk})
    assert flat["type"] == "object"
    assert not flat.keys() & REFUSED


names = st.sampled_from("ab")
values = st.sampled_from(
    [TEXT, NUMBER, {"type": "array"}, {"const": 1}, {"not": {"$ref": "#"}}, {"$ref": "#"}]
)
plain = {
    "type": st.sampled_from(["object", ["object", "null"]]),
    "properties": st.dictionaries(names, values),
    "required": st.lists(names, unique=True, max_size=1),
    "additionalProperties": st.booleans() | values,
}
leaves = st.fixed_dictionaries({}, optional=plain)
branches = st.recursive(
    leaves
    | st.sampled_from(
        [{"$ref": "#/$defs/D"}, {"enum": [{"a": 1}, {}]}, {"patternProperties": {"b": TEXT}}, {"not": TEXT}]
    ),
    lambda inner: st.builds(
        lambda own, keyword, parts: own | {keyword: parts},
        leaves,
        st.sampled_from(["allOf", "anyOf", "oneOf"]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=5,
)
ARGUMENTS = [
    {name: value for name, value in zip("ab", pair, strict=True) if value is not None}
    for pair in product([None, 1, "x", [1], {}, {"a": 1}], repeat=2)
]


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(leaves, branches, leaves)
def test_it_accepts_whatever_the_original_accepts_and_changes_nothing(own, branch, defined):
    schema = own | branch | {"$defs": {"D": defined}}
    before = deepcopy(schema)
    flat = object_schema(schema)
    assert schema == before
    assert not flat.keys() & REFUSED
    original, loosened = jsonschema_rs.validator_for(schema), jsonschema_rs.validator_for(flat)
    assert [a for a in ARGUMENTS if original.is_valid(a) and not loosened.is_valid(a)] == []
