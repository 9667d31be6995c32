"""The components that every agent with generative UI has."""

from forge_interaction._schemas import TEXT, Json, listing, record
from forge_interaction._ui.component import Component
from forge_interaction._ui.forms import FIELD, LABEL, MAX_FIELDS, check_form

MAX_COLUMNS, MAX_ROWS, MAX_POINTS, MAX_SERIES = 20, 500, 200, 8
_LARGEST = 1e100  # Sums and scales of such numbers stay finite.
_AMOUNT = {"type": "number", "minimum": -_LARGEST, "maximum": _LARGEST}
_SHORT = {"type": "string", "maxLength": 200}
_LABELS = listing({"type": ["string", "number"], "maxLength": 200}, MAX_POINTS)
_SERIES = record({"name": LABEL, "values": listing(_AMOUNT | {"type": ["number", "null"]}, MAX_POINTS)})
_CELL = {"type": ["string", "number", "boolean", "null"]}
_CAPTIONS = {"title": _SHORT, "unit": _SHORT}


def _require_as_many(where: str, values: list[object], node: Json, key: str) -> None:
    if len(values) != len(node[key]):
        raise ValueError(
            f"{where}: it has {len(values)} values for {len(node[key])} {key}. Give one for each."
        )


def _check_table(node: Json) -> None:
    for at, row in enumerate(node["rows"]):
        _require_as_many(f"rows[{at}]", row, node, "columns")


def _check_series(node: Json) -> None:
    for at, series in enumerate(node["series"]):
        _require_as_many(f"series[{at}].values", series["values"], node, "labels")


def _check_pie(node: Json) -> None:
    _require_as_many("values", node["values"], node, "labels")
    if not any(node["values"]):
        raise ValueError("values: they are all 0, so there is no pie. Use a bar_chart or a table.")


def _chart(name: str, description: str, **optional: Json) -> Component:
    required = {"labels": _LABELS, "series": listing(_SERIES, MAX_SERIES)}
    return Component(
        name=name,
        description=description,
        required=required,
        optional=_CAPTIONS | optional,
        check=_check_series,
    )


BUILT_IN = (
    Component(name="column", description="Its children, one below another.", container=True),
    Component(name="row", description="Its children, side by side.", container=True),
    Component(name="card", description="A box.", optional={"title": _SHORT}, container=True),
    Component(name="tabs", description="Each child is a tab.", container=True),
    Component(name="tab", description="Only in tabs.", required={"title": LABEL}, container=True),
    Component(name="text", description="Markdown.", required={"text": TEXT}),
    Component(
        name="figure",
        description='One key number. change is as in "+4% on May".',
        required={"label": LABEL, "value": {"type": ["string", "number"], "maxLength": 200}},
        optional={"unit": _SHORT, "change": _SHORT},
    ),
    Component(
        name="table",
        description="The user can sort it, so give numbers as numbers.",
        required={
            "columns": listing(_SHORT, MAX_COLUMNS),
            "rows": listing(listing(_CELL, MAX_COLUMNS), MAX_ROWS, least=0),
        },
        optional={"title": _SHORT, "sortable": {"type": "boolean"}},
        check=_check_table,
    ),
    _chart("bar_chart", "Each series has a value for each label.", stacked={"type": "boolean"}),
    _chart("line_chart", "The same; null is a gap."),
    Component(
        name="pie_chart",
        description="Shares of a whole.",
        required={"labels": _LABELS, "values": listing(_AMOUNT | {"minimum": 0}, MAX_POINTS)},
        optional=_CAPTIONS,
        check=_check_pie,
    ),
    Component(
        name="form",
        description="label is on its submit button. select and multiselect need options; "
        "min and max are for numbers.",
        required={"fields": listing(FIELD, MAX_FIELDS)},
        optional={"title": _SHORT, "label": LABEL, "action": LABEL},
        check=check_form,
    ),
    Component(name="button", description="A choice.", required={"label": LABEL}, optional={"action": LABEL}),
)
