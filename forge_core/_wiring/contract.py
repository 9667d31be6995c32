"""A spec, bound to what the plugins give for it. Building one checks them, without I/O."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from forge_core._data.text import suggest
from forge_core._errors import ConfigError
from forge_core._values.rules import Rule
from forge_core._values.spec import PURPOSES, AgentSpec
from forge_core._values.tools import Tool, ToolSource
from forge_core._wiring.extensions import ContextManager, Policy, ToolWrapper, Tracer
from forge_core._wiring.functions import as_tool
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.providers import Providers
from forge_core._wiring.resources import MANDATORY, Mandatory, Resources

if TYPE_CHECKING:
    from forge_core._runtime import Runtime

ToolLike = Callable[..., Any] | Tool | ToolSource
_POLICIES = "forge_approval_policies"


@frozen(kw_only=True)
class Contract:
    spec: AgentSpec
    providers: Providers
    """With their resources, as they were when the turn began."""
    tools: Sequence[Tool | ToolSource]
    handed_tools: Sequence[Tool | ToolSource]
    """Those of `tools` that came from the program, not from the spec."""
    policies: Sequence[Policy]
    mandatory_policies: Sequence[Policy]
    mandatory_rules: Sequence[Rule]
    managers: Sequence[tuple[str, ContextManager]]
    """Each with the name of its plugin."""
    wrappers: Sequence[ToolWrapper]
    tracers: Sequence[Tracer]
    output_type: Any
    inherited_rules: Sequence[Rule] = ()
    """Those of a child thread's ancestors. They can only tighten."""

    def labels(self, given: Mapping[str, str] | None) -> dict[str, str]:
        """For a turn that starts now."""
        traced = {key: label for tracer in self.tracers for key, label in tracer.labels().items()}
        return traced | dict(given or {})


def as_tools(items: Iterable[ToolLike]) -> list[Tool | ToolSource]:
    if not isinstance(items, Iterable):
        raise ConfigError("tools: give a list, as in tools=[add].")
    return [item if isinstance(item, Tool | ToolSource) else as_tool(item) for item in items]


def read_mandatory(resources: Resources, plugins: Plugins) -> Mandatory:
    mandatory = resources.get(MANDATORY) or Mandatory()
    available = plugins.implementers(_POLICIES)
    for name in mandatory.policies:
        if name not in available:
            raise ConfigError(
                f"{resources.origin}: mandatory.policies: no plugin {name!r} gives approval policies. "
                f"{suggest(name, available)}{plugins.failures_note()}"
            )
    return mandatory


def bind(
    runtime: "Runtime",
    spec: AgentSpec,
    tools: Iterable[ToolLike],
    output_type: Any = None,
    providers: Providers | None = None,
) -> Contract:
    """`check_models` is apart, so that a spec can be explained without its keys."""
    plugins, mandatory, providers = runtime.plugins, runtime._mandatory, providers or runtime.providers
    given = {"spec": spec, "resources": providers._resources}
    from_plugins = plugins.collect("forge_tool_sources", (Callable, Tool, ToolSource), **given)
    handed = as_tools(tools)
    return Contract(
        spec=spec,
        providers=providers,
        tools=_distinct([*handed, *as_tools(from_plugins)], spec),
        handed_tools=handed,
        policies=[
            policy
            for name in plugins.implementers(_POLICIES)
            if name not in mandatory.policies
            for policy in plugins.collect_from(name, _POLICIES, Callable, **given)
        ],
        mandatory_policies=list(_mandatory_policies(runtime, spec, mandatory.policies)),
        mandatory_rules=mandatory.approval_rules,
        managers=plugins._by_plugin("forge_context_managers", ContextManager, given),
        wrappers=list(plugins.collect("forge_tool_wrappers", Callable, **given)),
        tracers=runtime._tracers,
        output_type=output_type,
    )


def check_models(providers: Providers, spec: AgentSpec, *, every_purpose: bool = False) -> None:
    """A purpose that only the operator has set may never be used, so it stops no turn."""
    providers.screen(spec)
    names = {"model": spec.model.name}
    names |= {f"fallback_models[{at}]": model.name for at, model in enumerate(spec.fallback_models)}
    for purpose in PURPOSES:
        if getattr(spec.model_mapping, purpose):
            names[f"model_mapping.{purpose}"] = purpose
        elif every_purpose:
            names[f"the {purpose} model"] = purpose
    for field, name in names.items():
        try:
            model = providers.resolve(name, spec)
            providers.check(model)
        except ValueError as error:
            raise spec.error(field, str(error)) from error
        if spec.limits.cost_budget:
            providers._require_price(model, spec)


def _distinct(tools: list[Tool | ToolSource], spec: AgentSpec) -> list[Tool | ToolSource]:
    seen: set[str] = set()
    for name in (tool.full_name for tool in tools if isinstance(tool, Tool) and not tool.internal):
        if name in seen:
            raise spec.error("tools", f"two tools are named {name!r}. Rename one with @tool(name=...).")
        seen.add(name)
    return tools


def _mandatory_policies(runtime: "Runtime", spec: AgentSpec, names: Sequence[str]) -> Iterator[Policy]:
    """Each plugin sees its own section as present and empty, so no spec can switch it off or tune it."""
    for name in names:
        config = spec.data.get("config", {}) | {name: {}}
        given = {"spec": runtime.spec(spec.data, config=config), "resources": runtime.resources}
        if not (policies := list(runtime.plugins.collect_from(name, _POLICIES, Callable, **given))):
            raise ConfigError(
                f"The mandatory plugin {name!r} gave no policy for {spec.origin}, so it cannot run."
            )
        yield from policies
