"""The Jinja environment. Everything is escaped, unless it is `Markup`."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from forge_web import _assets, _wording
from forge_web._highlighting import highlighted
from forge_web._markdown import rendered
from forge_web._rich import helpers as rich

P = ParamSpec("P")
T = TypeVar("T")
_DRAWERS = ThreadPoolExecutor(4, "forge-drawing")  # Not the loop's own, which running turns wait for.


async def off_the_loop(draw: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
    """For whatever draws a model's text. One piece of Markdown can take a second, and a chat has many."""
    return await asyncio.get_running_loop().run_in_executor(_DRAWERS, partial(draw, *arguments, **options))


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
