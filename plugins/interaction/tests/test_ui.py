"""Generative UI."""

import json
from functools import reduce
from types import SimpleNamespace

import pytest

from forge_core import StoreError, hookimpl
from forge_core.events import Asked
from forge_core.plugin import estimate_tokens
from forge_core.testing import call
from forge_interaction import Component, UiShown, ui_text


def node(type, *children, **keys):
    return {"type": type, **keys} | ({"children": [*children]} if children else {})


def show(tree):
    return call("show_ui", ui=tree)


def form(*fields):
    return node("form", fields=[*fields])


TEXT = node("text", text="Hi")
BOOKING = form(
    {"name": "city", "label": "City", "required": True},
    {"name": "nights", "type": "integer", "min": 1, "max": 9, "default": 2},
    {"name": "from", "type": "date"},
    {"name": "room", "type": "select", "options": ["single", "double"]},
    {"name": "extras", "type": "multiselect", "options": ["cot", "view"]},
    {"name": "pets", "type": "boolean"},
) | {"label": "Book", "action": "book"}
CHOICE = node("card", BOOKING, node("button", label="Not now", action="later"))
SERIES = [{"name": "2029", "values": [12, None]}, {"name": "2030", "values": [24, -6]}]


async def test_the_guide_is_a_result_and_its_example_works(chat):
    await chat.turn(call("show_ui"))
    guide = chat.last.text
    assert "- pie_chart {labels: [string|number], values: [number], title?, unit?}" in guide
    assert estimate_tokens(guide) < 500
    assert not chat.events(UiShown)
    await chat.turn(show(json.loads(guide.splitlines()[1])))
    assert ui_text(chat.events(UiShown)[0].tree) == "Sales\n  June: 1200"


async def test_a_tree_without_choices_is_shown_without_a_pause(chat):
    tree = node(
        "column",
        node("row", node("figure", label="Sales", value=1.5, unit="M", change="+4%"), TEXT),
        node("table", columns=["City", "Orders"], rows=[["東京", 1200], ["Oslo\nSouth", None]]),
        node(
            "tabs",
            node("tab", node("bar_chart", labels=["May", "June"], series=SERIES, unit="kg"), title="Bars"),
            node("tab", node("line_chart", labels=["May", "June"], series=SERIES), title="Lines"),
        ),
        node("pie_chart", title="Split", labels=["a", "b"], values=[3, 1]),
    )
    assert (await chat.turn(show(tree))).status == "done"
    [shown] = chat.events(UiShown)
    assert (shown.tree, shown.call_id) == (tree, chat.last.call_id)
    assert ui_text(shown.tree).splitlines() == [
        *("Sales: 1.5 M (+4%)", "Hi", ""),
        *("City        Orders", "------------------", "東京          1200", "Oslo South", ""),
        *("Tab: Bars", "  (kg)"),
        *(f"    May   2029  12  {'█' * 12}", f"          2030  24  {'█' * 24}"),
        *("    June  2029", f"          2030  -6  {'░' * 6}", ""),
        *(
            "Tab: Lines",
            "        2029  2030",
            "  ----------------",
            "  May     12    24",
            "  June          -6",
            "",
        ),
        *("Split", f"  a  3  75%  {'█' * 18}", f"  b  1  25%  {'█' * 6}"),
    ]


@pytest.mark.parametrize(
    ("tree", "complaint"),
    [
        (node("barchart"), "ui: there is no type 'barchart'. Did you mean 'bar_chart'?"),
        (node("card", "Hi"), "ui.children[0]: expected a component"),
        ({"type": ["card"]}, "ui: expected a component"),
        (node("card"), "children: this key is required"),
        (node("text", text="Hi", onclick="go()"), "onclick: unknown key"),
        (node("text", text="Hi", alt="Bye"), "alt: unknown key"),
        (node("text", TEXT, text="Hi"), "children: unknown key"),
        (node("tabs", TEXT), "each child of tabs is a tab"),
        (node("tab", TEXT, title="One"), "a tab stands nowhere else"),
        (node("table", columns=["a", "b"], rows=[[1, 2], [3]]), "rows[1]: it has 1 values for 2 columns"),
        (node("table", columns=["a"], rows=[[1]] * 501), "rows: it has 501 items, and the limit is 500"),
        (node("line_chart", labels=["a"], series=SERIES), "series[0].values: it has 2 values for 1 labels"),
        (node("pie_chart", labels=["a"], values=[-1]), "less than the minimum"),
        (node("pie_chart", labels=["a"], values=[0]), "they are all 0"),
        (node("pie_chart", labels=["a"], values=[10**400]), "values[0]"),
        (node("row", *[node("button", label="Go")] * 2), "has the action 'Go'"),
        (node("button", label=" "), "is blank"),
        (form({"name": "a"}, {"name": "a"}), "fields[1]: the name 'a' is taken"),
        (form({"name": "action"}), "the name 'action' is taken"),
        (form({"name": "a", "type": "select"}), "options and the type select"),
        (form({"name": "a", "min": 1}), "min and max are for"),
        (form({"name": "a", "type": "number", "min": 2, "max": 1}), "min is above max"),
        (form({"name": "a", "type": "date", "default": "today"}), "default: 'today' is not a date"),
        (node("row", *[TEXT] * 200), "more than 200 components"),
        (reduce(lambda inner, _: node("card", inner), range(8), TEXT), "more than 8 components deep"),
        (node("text", text="x" * 100_000), "the limit is 100,000"),
        (node("row", *[node("table", columns=["a"] * 20, rows=[[1] * 20] * 251)] * 2), "10,040 values"),
    ],
)
async def test_a_faulty_tree_is_not_shown(chat, tree, complaint):
    await chat.turn(show(tree))
    assert complaint in chat.error
    assert not chat.events(UiShown)


async def test_a_tree_at_the_limits_is_shown(chat):
    deep = reduce(lambda inner, _: node("card", inner), range(6), TEXT)
    await chat.turn(show(node("row", deep, *[TEXT] * 192)))
    assert chat.last.outcome == "ok"


async def test_one_error_names_each_fault_with_its_part_of_the_guide(chat):
    await chat.turn(show(node("card", node("text", txt="Hi"), node("figure", label="A"))))
    assert "ui.children[0] (text): txt: unknown key. Did you mean 'text'?" in chat.error
    assert "ui.children[1] (figure): value: this key is required" in chat.error
    assert "- figure {label, value: string|number" in chat.error
    assert "pie_chart" not in chat.error


@pytest.mark.parametrize("encode", [lambda value: value, json.dumps], ids=["value", "text"])
@pytest.mark.parametrize(
    ("reply", "heard"),
    [
        ({"action": "later"}, {"action": "later"}),
        ("later", {"action": "later"}),
        ("not NOW ", {"action": "later"}),
        ("What does it cost?", {"text": "What does it cost?"}),
        ({"city": "Oslo", "from": "", "room": None}, {"action": "book", "city": "Oslo", "nights": 2}),
        (
            {"action": "book", "city": "Oslo", "nights": 9, "extras": ["cot"], "pets": False},
            {"action": "book", "city": "Oslo", "nights": 9, "extras": ["cot"], "pets": False},
        ),
    ],
)
async def test_forms_and_buttons_answer_the_agent(chat, encode, reply, heard):
    await chat.turn(show(CHOICE))
    assert (chat.request.kind, chat.request.details) == ("question", {"options": ["Book", "Not now"]})
    assert (await chat.reply(encode(reply))).status == "done"
    assert chat.value == heard
    assert len(chat.events(UiShown)) == 1


async def test_a_reply_that_does_not_fit_is_asked_for_again_and_never_reaches_the_model(chat):
    await chat.turn(show(CHOICE))
    bad = [
        ({"action": "book"}, "city: this key is required"),
        ({"city": " "}, "city: this key is required"),
        ({"city": "Oslo", "nights": 10}, "nights: 10 is greater than the maximum of 9"),
        ({"city": "Oslo", "nights": "2"}, "nights: expected a whole number"),
        ({"city": "Oslo", "from": "2030-02-30"}, "from: '2030-02-30' is not a date"),
        ({"city": "Oslo", "room": "suite"}, 'room: "suite" is not allowed'),
        ({"city": "Oslo", "extras": ["spa"]}, 'extras[0]: "spa" is not allowed'),
        ({"city": "Oslo", "price": 0}, "price: unknown key"),
        ({"action": "latter"}, "Did you mean 'later'?"),
        ({"action": ["later"]}, "it must name a form or a button"),
        ({"action": "later", "city": "Oslo"}, "takes no values"),
        ('{"city": ', "not valid JSON"),
        *[(odd, "Reply with text, or with a JSON object") for odd in ("", None, [1])],
    ]
    for reply, complaint in bad:
        await chat.reply(reply)
        assert complaint in chat.request.text
        assert not chat.model.requests
    await chat.reply({"city": "Oslo"})
    assert chat.value == {"action": "book", "city": "Oslo", "nights": 2}
    assert (len(chat.events(UiShown)), len(chat.events(Asked))) == (1, len(bad) + 1)


async def test_a_form_that_is_only_chosen_is_asked_for_next(chat):
    await chat.turn(show(node("row", BOOKING, form({"name": "why"}))))
    await chat.reply({"why": "No."})
    assert "it must name a form or a button" in chat.request.text
    await chat.reply("Submit")
    assert [*chat.request.details["schema"]["properties"]] == ["why"]
    await chat.reply({"why": "No."})
    assert chat.value == {"action": "Submit", "why": "No."}


async def test_a_lone_form_is_asked_for_at_once_and_can_be_declined(chat):
    await chat.turn(show(BOOKING))
    assert chat.request.details["schema"]["required"] == ["city"]
    await chat.resume(chat.request.deny())
    assert chat.error == "The user declined to answer."


async def test_buttons_that_share_a_label_are_offered_by_action(chat):
    await chat.turn(show(node("row", *(node("button", label="Refund", action=id) for id in ("1", "2")))))
    assert chat.request.details == {"options": ["1", "2"]}
    await chat.reply("2")
    assert chat.value == {"action": "2"}


async def test_a_crash_just_after_showing_shows_nothing_twice(chat):
    with pytest.raises(StoreError):
        await chat.crash(show(CHOICE), after=UiShown.type)
    await chat.resume()
    await chat.reply("later")
    assert len(chat.events(UiShown)) == 1
    assert chat.value == {"action": "later"}


def maps(name="map"):
    def on_earth(node):
        if abs(node["latitude"]) > 90:
            raise ValueError("latitude: give -90 to 90.")

    component = Component(
        name=name,
        description="A place.",
        required={"latitude": {"type": "number"}},
        container=True,
        check=on_earth,
        alt=lambda node: f"A map at {node['latitude']}",
    )
    given = hookimpl(lambda spec: [component] if "maps" in spec.config else [])
    return SimpleNamespace(name="maps", forge_ui_components=given)


async def test_a_plugin_adds_a_component(chat):
    chat.plugins, chat.spec["config"]["maps"] = [maps()], {}
    await chat.turn(call("show_ui"))
    assert chat.last.text.endswith("- map {latitude: number, children: [component]} A place.")
    await chat.turn(
        show(node("map", TEXT, latitude=91)), show(node("map", node("button", label="Go"), latitude=60))
    )
    assert "ui (map): latitude: give -90 to 90." in chat.error
    await chat.reply("Go")
    assert chat.value == {"action": "Go"}
    assert ui_text(chat.events(UiShown)[0].tree) == "A map at 60\n[ Go ]"


async def test_a_plugin_cannot_replace_a_component_or_define_a_reserved_key(chat):
    chat.plugins, chat.spec["config"]["maps"] = [maps("form")], {}
    await chat.turn(show(TEXT))
    assert "Two plugins give the UI component 'form'" in chat.error
    with pytest.raises(ValueError, match="cannot define the key 'children'"):
        Component(name="list", description="", required={"children": {}})
