"""The Jinja environment. Everything is escaped, unless it is `Markup`."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from forge_web import _assets, _wording
from forge_web._highlighting import highlighted
from forge_web._markdown import rendered
from forge_web._rich import helpers as rich


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("forge_web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals["asset"] = _assets.address
    environment.globals["rich"] = rich
    environment.filters |= {
        "markdown": rendered,
        "highlight": highlighted,
        "counted": _wording.counted,
        "dollars": _wording.dollars,
        "duration": _wording.duration,
        "moment": _wording.moment,
    }
    return environment
