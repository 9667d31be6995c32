"""Calling a provider, with the price of its reply and the turn's budgets."""

from attrs import evolve

from forge_core._engine.scope import Scope
from forge_core._errors import ConfigError, LimitReached, ModelError
from forge_core._values.messages import Reply, Usage
from forge_core._wiring.models import ModelRequest, ReplyStream


async def call_provider(scope: Scope, request: ModelRequest, stream: ReplyStream) -> Reply:
    """Every model call goes through here, so none escapes a budget or a cancel."""
    run, providers = scope.run, scope.contract.providers
    if run.explaining:
        raise ModelError("A plugin wants to call a model, which explaining never does.")
    _check_budgets(scope, request.full_model)
    provider = await run.runtime._provider(providers, request.provider)
    if providers.models(request.provider):
        try:
            request = evolve(request, model=providers.model_id(request.provider, request.model))
        except ValueError as error:
            raise ConfigError(str(error)) from error
    await run.checkpoint()
    reply = await provider.reply(request, stream)
    if not isinstance(reply, Reply):
        raise ModelError(f"The provider {request.provider!r} gave {reply!r}, not a Reply.")
    usage = reply.usage
    if usage.cost is None and usage != Usage():
        usage = evolve(usage, cost=providers.price(request.full_model, usage))
    return evolve(reply, model=request.full_model, usage=usage)


def _check_budgets(scope: Scope, model: str) -> None:
    """A thread's budgets cover the threads below it too."""
    if scope.parent:
        _check_budgets(scope.parent, model)
    limits, spent = scope.contract.spec.limits, scope.thread.usage
    if limits.token_budget and spent.total >= limits.token_budget:
        raise _over(scope, "token_budget", f"{spent.total:,} tokens of its {limits.token_budget:,}")
    if limits.cost_budget and (spent.cost or 0) >= limits.cost_budget:
        raise _over(scope, "cost_budget", f"${spent.cost:.4g} of its ${limits.cost_budget:g}")
    if limits.cost_budget:
        scope.contract.providers.require_price(model, scope.contract.spec)


def _over(scope: Scope, budget: str, amounts: str) -> LimitReached:
    spender = f"In this turn, {scope.thread.id}" if scope.parent else "The turn"
    return LimitReached(budget, f"{spender} used {amounts}. Resume to go on, or raise config.{budget}.")
