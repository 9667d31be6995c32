"""Every component of generative UI, on a page that has nothing else."""

import pytest
from litestar import Response, get
from playwright.sync_api import expect

from forge_web._pages import POLICY
from forge_web._templates import _environment
from support import plugin

PAGE = """{% extends "base.html" %}{% import "rich/parts.html" as parts %}
{% block title %}Trees{% endblock %}{% block head %}{{ parts.rich_head() }}{% endblock %}
{% block main %}{% for tree in trees %}{{ parts.ui_tree(tree) }}{% endfor %}{% endblock %}"""
HOSTILE = '<img src=x onerror="alert(1)">'
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def node(type, *children, **keys):
    return {"type": type} | ({"children": [*children]} if children else {}) | keys


def chart(type, labels, title="", unit="", stacked=False, **series):
    series = [{"name": name, "values": values} for name, values in series.items()]
    return node(f"{type}_chart", labels=labels, series=series, title=title, unit=unit, stacked=stacked)


TABLE = node(
    "table",
    columns=["Shop", "Opened", "Orders", "Open late"],
    rows=[
        ["Oslo", 2019, 1200, True],
        ["Lima", 2024, None, False],
        ["accra", 2021, 980.5, True],
        ["Pune", 2016, -40, None],
    ],
)
SALES = chart(
    "bar",
    MONTHS[:6],
    "Sales",
    "$",
    Online=[1200, 1900, 1700, 2400, 2900, 3400],
    Shops=[2100, 1800, None, 1900, 1750, -400],
)
REPORT = node(
    "card",
    node(
        "row",
        node("figure", label="Revenue", value=48210.5, unit="$", change="+4% on May"),
        node("figure", label="Orders", value=1284, change="-2% on May"),
        node("figure", label="Delivery", value=2.4, unit="days"),
    ),
    node(
        "tabs",
        node("tab", SALES, title="Trend"),
        node("tab", TABLE, title="Shops"),
        node("tab", node("text", text="**Online** overtook the shops."), title="Notes"),
    ),
    title="June in review",
)
CHARTS = {
    "usual": [
        chart(
            "line",
            MONTHS,
            "Visitors",
            This=[12e3, 14e3, 13.5e3, None, 19e3, 22e3, 21e3, 26e3, 31e3, None, 35e3, None],
            Last=[9e3 + 800 * at for at in range(12)],
        ),
        node(
            "row",
            node(
                "pie_chart",
                title="Channels",
                labels=["Search", "Direct", "Email", "Social"],
                values=[520, 310, 140, 2],
            ),
            chart(
                "bar",
                ["Customer support", "Research and development", "Sales", "People"],
                "Change",
                "%",
                Budget=[12.5, 31, -8, 0],
            ),
        ),
    ],
    "crowded": [
        chart(
            "bar",
            [f"Dec {day}" for day in range(1, 31)],
            "Cost",
            "$",
            True,
            **{f"Agent {n}": [day * n % 7 / 10 for day in range(30)] for n in (1, 2, 3)},
        ),
        chart(
            "line",
            [f"A label that goes on and on {at}" for at in range(200)],
            Price=[1000 + at % 37 / 10 for at in range(200)],
        ),
    ],
    "extreme": [
        node(
            "row",
            chart("bar", ["a", "b"], "Huge", Size=[1e100, -3e99]),
            chart("bar", ["a", "b"], "Zero", Size=[0, 0]),
        ),
        node(
            "row",
            chart("line", [2030], "Unknown", Size=[None]),
            node("pie_chart", labels=["w" * 200, *range(30)], values=[1e100] * 31),
        ),
        chart("bar", ["w" * 200, "b"], One=[1e-9, 10**20], Two=[None, -1e19]),
    ],
}


@pytest.fixture
def draw(start, visit):
    def draw(*trees):
        @get("/trees")
        async def page() -> Response[str]:
            html = _environment().from_string(PAGE).render(trees=trees, me=None, theme="", notice="")
            return Response(html, media_type="text/html", headers={"Content-Security-Policy": POLICY})

        return visit(start(plugins=[plugin("trees", routes=[page])]), "/trees")

    return draw


def test_tabs_and_tables_work_by_keyboard(draw, inspect):
    page = draw(REPORT)
    expect(page.get_by_text("$48,210.50")).to_be_visible()
    inspect(page, "ui-report")
    page.get_by_role("tab", name="Trend").focus()
    for key, name in [
        ("ArrowLeft", "Notes"),
        ("ArrowRight", "Trend"),
        ("End", "Notes"),
        ("Home", "Trend"),
        ("ArrowRight", "Shops"),
    ]:
        page.keyboard.press(key)
        expect(page.get_by_role("tab", name=name, selected=True)).to_be_focused()
        expect(page.get_by_role("tabpanel")).to_have_accessible_name(name)
    page.keyboard.press("Tab")
    expect(page.get_by_role("tabpanel")).to_be_focused()

    for column, way, shops in [
        ("Shop", "ascending", ["accra", "Lima", "Oslo", "Pune"]),
        ("Orders", "ascending", ["Pune", "accra", "Oslo", "Lima"]),
        ("Orders", "descending", ["Oslo", "accra", "Pune", "Lima"]),
    ]:
        page.get_by_role("button", name=column).press("Enter")
        expect(page.locator(".ui-table td:first-child")).to_have_text(shops)
        expect(page.locator(f"th[aria-sort={way}]")).to_have_text([column])
    expect(page.get_by_role("row", name="Oslo").get_by_role("cell")).to_have_text(
        ["Oslo", "2019", "1,200", "Yes"]
    )
    inspect(page, "ui-table")


def test_a_chart_gives_its_values_to_the_pointer_and_as_a_table(draw):
    page = draw(SALES, node("pie_chart", labels=["Tea", "Milk"], values=[3, 1], unit="cups"))
    page.get_by_role("img", name="Bar chart: Sales").locator("[data-point='5']").hover()
    expect(page.locator(".chart-tip")).to_have_text("JunOnline$3,400Shops-$400")
    page.get_by_role("img", name="Pie chart").hover(position={"x": 146, "y": 84})
    expect(page.locator(".chart-tip")).to_have_text("Tea3 cups75%")
    page.get_by_text("Show the numbers").first.press("Enter")
    expect(page.locator(".chart-tip")).to_be_hidden()
    expect(page.get_by_role("row", name="Mar").get_by_role("cell")).to_have_text(["$1,700", "\N{EN DASH}"])


@pytest.mark.parametrize("name", CHARTS)
def test_charts_stay_readable(draw, inspect, name):
    page = draw(*CHARTS[name])
    inspect(page, f"charts-{name}")
    page.set_viewport_size({"width": 375, "height": 740})
    collide = """(labels) => labels.map((label) => label.getBoundingClientRect()).some((box, at, boxes) =>
        box.left < 0 || box.right > innerWidth ||
        (box.top == boxes[at + 1]?.top && box.right > boxes[at + 1].left))"""
    assert not page.locator(".chart-labels:visible text").evaluate_all(collide)


def test_text_stays_text_and_ids_stay_apart(draw):
    fields = [
        {"name": "a", "label": HOSTILE, "description": HOSTILE, "default": HOSTILE},
        {"name": "b", "type": "multiselect", "options": [HOSTILE]},
    ]
    tree = node(
        "tabs",
        node(
            "tab",
            node("text", text=HOSTILE),
            node("figure", label=HOSTILE, value=HOSTILE, unit=HOSTILE, change=HOSTILE),
            node("table", title=HOSTILE, columns=[HOSTILE], rows=[[HOSTILE], [10**400]]),
            chart("line", [HOSTILE], HOSTILE, HOSTILE, **{HOSTILE: [1]}),
            node("pie_chart", labels=[HOSTILE], values=[1]),
            node("form", label=HOSTILE, action="a", title=HOSTILE, fields=fields),
            node("rating", alt="4 of 5 stars"),
            node("sidebar", node("map", at=HOSTILE)),
            title=HOSTILE,
        ),
    )
    page = draw(tree, tree)
    expect(page.get_by_text("4 of 5 stars")).to_have_count(2)
    expect(page.get_by_text("This page cannot show a “map”.")).to_have_count(2)
    expect(page.get_by_role("textbox").first).to_be_disabled()
    expect(page.locator("main img")).to_have_count(0)
    ids = page.locator("[id]").evaluate_all("(found) => found.map((each) => each.id)")
    assert len(ids) == len(set(ids))
