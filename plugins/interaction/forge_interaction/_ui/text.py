"""A tree of components as plain text."""

import json
from collections.abc import Sequence
from typing import Any
from unicodedata import combining, east_asian_width

from forge_interaction._schemas import Json

_BAR_CELLS = 24
_WIDEST_ALIGNED = 40


def ui_text(tree: Json) -> str:
    """The tree of a `UiShown`, or any node of it. The text is the model's, so escape it where it is shown."""
    return "\n".join(_lines(tree))


def _lines(node: Json) -> list[str]:
    """A node's title, with the rest indented below it."""
    title = _word(node.get("title", "")) if "alt" not in node else ""
    if node["type"].endswith("_chart") and node.get("unit") and "alt" not in node:
        title = f"{title} ({_word(node['unit'])})".strip()
    if node["type"] == "tab":
        title = f"Tab: {title}"
    body = _own_lines(node)
    for block in map(_lines, node.get("children", ())):
        body += ["", *block] if body and (len(block) > 1 or body[-1].startswith(" ")) else block
    return [title, *(f"  {line}".rstrip() for line in body)] if title else body


def _own_lines(node: Json) -> list[str]:
    match node:
        case {"alt": text} | {"type": "text", "text": text}:
            return str(text).splitlines()
        case {"type": "figure", "label": label, "value": value}:
            change = f" ({node['change']})" if node.get("change") else ""
            return [_word(f"{label}: {_word(value)} {node.get('unit', '')}{change}")]
        case {"type": "table", "columns": columns, "rows": rows}:
            return _table(columns, rows)
        case {"type": "line_chart", "labels": labels, "series": series}:
            rows = [*zip(labels, *(each["values"] for each in series), strict=True)]
            return _table(["", *(each["name"] for each in series)], rows)
        case {"type": "bar_chart", "labels": labels, "series": series}:
            return _bars(labels, series)
        case {"type": "pie_chart", "labels": labels, "values": values}:
            shares = zip(labels, values, (value / sum(values) for value in values), strict=True)
            return _aligned([[label, value, f"{share:.0%}", _bar(share)] for label, value, share in shares])
        case {"type": "form", "fields": fields, "label": label}:
            return [*map(_field, fields), f"[ {_word(label)} ]"]
        case {"type": "button", "label": label}:
            return [f"[ {_word(label)} ]"]
        case {"children": _}:
            return []
    return [_word(node)]


def _field(field: Json) -> str:
    blank = _word(" | ".join(field.get("options", ()))) or "____"
    return f"{_word(field.get('label', field['name']))}{'*' if field.get('required') else ''}: {blank}"


def _bars(labels: Sequence[Any], series: Sequence[Json]) -> list[str]:
    largest = max(abs(value or 0) for each in series for value in each["values"]) or 1
    rows = [
        [
            _word(label) if each is series[0] else "",
            *([each["name"]] if len(series) > 1 else []),
            each["values"][at],
            _bar((each["values"][at] or 0) / largest),
        ]
        for at, label in enumerate(labels)
        for each in series
    ]
    return _aligned(rows)


def _bar(share: float) -> str:
    return ("█" if share > 0 else "░") * max(round(abs(share) * _BAR_CELLS), share != 0)


def _table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    heading, *body = _aligned([columns, *rows])
    return [heading, "-" * min(max(map(_width, [heading, *body])), 76), *body]


def _aligned(rows: Sequence[Sequence[Any]]) -> list[str]:
    """Numbers go to the right. A very long cell is not cut, but neither does it widen its column."""
    columns = []
    for values in zip(*rows, strict=True):
        cells = [*map(_word, values)]
        widest = max((width for width in map(_width, cells) if width <= _WIDEST_ALIGNED), default=0)
        right = any(type(value) in (int, float) for value in values)
        gaps = (" " * (widest - _width(cell)) for cell in cells)
        columns.append([gap + cell if right else cell + gap for gap, cell in zip(gaps, cells, strict=True)])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]


def _word(value: Any) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    return " ".join(text.split())


def _width(text: str) -> int:
    return sum(2 if east_asian_width(each) in "WF" else not combining(each) for each in text)
