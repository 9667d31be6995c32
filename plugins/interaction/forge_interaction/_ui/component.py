"""What `forge_ui_components` gives."""

from collections.abc import Callable
from functools import cached_property

from attrs import field, frozen

from forge_interaction._schemas import Json, checker, record

RESERVED = ("type", "children", "alt")


@frozen(kw_only=True, eq=False)
class Component:
    """One kind of node. `required` and `optional` give the JSON Schema of each of its keys."""

    name: str
    description: str
    """One line of the model's guide."""
    required: Json = field(factory=dict)
    optional: Json = field(factory=dict)
    container: bool = False
    """Its nodes have `children`."""
    check: Callable[[Json], object] | None = None
    """Gets a node that fits the schemas, and raises `ValueError`, with the fix, for what they cannot say."""
    alt: Callable[[Json], str] | None = None
    """A node in words. It is stored as the node's `alt`, for clients that do not know the component."""

    def __attrs_post_init__(self) -> None:
        for key in RESERVED:
            if key in self.required or key in self.optional:
                raise ValueError(f"the component {self.name!r} cannot define the key {key!r}. Rename it.")

    @cached_property
    def _check_keys(self) -> Callable[[Json], None]:
        children = {"children": {"type": "array", "minItems": 1}} if self.container else {}
        return checker(record({"type": {}} | self.required | children, self.optional))
