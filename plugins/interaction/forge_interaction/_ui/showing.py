"""What a call of `show_ui` does."""

from forge_core import ConfigError, ToolContext, ToolError, ToolResult
from forge_interaction._events import UiShown
from forge_interaction._questions import result_of
from forge_interaction._schemas import Json
from forge_interaction._ui.answers import answer_to
from forge_interaction._ui.component import Component
from forge_interaction._ui.guide import entry, guide
from forge_interaction._ui.tree import BadTree, answering_nodes, checked_tree


async def show(context: ToolContext, given: Json | None) -> ToolResult:
    if not given:
        return ToolResult(guide(_components(context).values()))
    # After a pause or a crash the log has the tree, and it is what the user sees.
    tree = next((event.tree for event in context.events(UiShown) if event.call_id == context.call_id), None)
    if tree is None:
        tree = _checked(given, _components(context))
        await context.emit(UiShown(call_id=context.call_id, tree=tree))
    if nodes := [*answering_nodes(tree)]:
        return result_of(await answer_to(context, nodes))
    return ToolResult("The user sees it. Do not repeat it in your answer.")


def _checked(tree: Json, components: dict[str, Component]) -> Json:
    try:
        return checked_tree(tree, components)
    except BadTree as error:
        lines = ["Nothing was shown.", str(error), *map(entry, error.misused)]
        raise ToolError("\n".join([*lines, "For the whole guide, call without `ui`."])) from error


def _components(context: ToolContext) -> dict[str, Component]:
    found: dict[str, Component] = {}
    for component in context.runtime.plugins.collect("forge_ui_components", Component, spec=context.spec):
        if found.setdefault(component.name, component) is not component:
            raise ConfigError(f"Two plugins give the UI component {component.name!r}. Remove one.")
    return found
