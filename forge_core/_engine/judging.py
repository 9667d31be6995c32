"""Weighing the rules, gates and policies that bear on a call."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from forge_core._data.json import Json
from forge_core._values.rules import Rule, Verdict, strictest
from forge_core._values.tools import Tool
from forge_core._wiring.contract import Contract


class Judgement(NamedTuple):
    verdict: Verdict
    mandatory: bool
    """The operator objects."""
    per_call: bool
    """The objection is the operator's, or may depend on this call's arguments."""


def judge(
    contract: Contract,
    tool: Tool,
    arguments: Json | None,
    of_mandatory_policies: Sequence[Verdict | None] = (),
    of_policies: Sequence[Verdict | None] = (),
) -> Judgement:
    """Without `arguments`, rules on their values are left out."""
    on_values: list[Verdict] = []

    def verdicts(rules: Sequence[Rule], field: str) -> Iterator[Verdict]:
        for position, rule in enumerate(rules):
            if not (rule.when and arguments is None) and (verdict := rule._judge(tool, arguments or {})):
                on_values.extend([verdict] if rule.when else [])
                yield evolve(verdict, source=f"{field}[{position}]")

    mandatory = verdicts(contract.mandatory_rules, "mandatory.approval_rules")
    operator = _objection([*mandatory, *of_mandatory_policies])
    inherited = _objection(verdicts(contract.inherited_rules, "inherited rules"))
    # The spec's rules refine its own gates, as in "refunds ask, but those up to 100 run".
    rules = strictest(verdicts(contract.spec.approval_rules, "approval_rules"))
    own = _own_verdict(tool)
    spec = rules or (own if tool.gated else None)
    return Judgement(
        strictest([operator, inherited, spec, *of_policies]) or own,
        mandatory=operator is not None,
        per_call=_objection([operator, *on_values, *of_policies]) is not None,
    )


def _own_verdict(tool: Tool) -> Verdict:
    asks = tool.effect != "read-only" if tool.gated is None else tool.gated
    source = f"it is {tool.effect}" if tool.gated is None else "it is marked so"
    return Verdict("ask" if asks else "allow", source=tool.why.get("gated", source))


def _objection(verdicts: Iterable[Verdict | None]) -> Verdict | None:
    """The verdict of those who can only tighten."""
    return strictest(verdict for verdict in verdicts if verdict and verdict.decision != "allow")
