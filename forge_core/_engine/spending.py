"""Calling a provider, with the price of its reply and the turn's budgets."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from forge_core._engine.frame import Frame
from forge_core._errors import ConfigError, LimitReached, ModelError
from forge_core._values.messages import Reply, Usage
from forge_core._wiring.models import ModelRequest, Provider, ReplyStream

if TYPE_CHECKING:
    from forge_core._engine.context import Context


async def call_provider(
    context: "Context", request: ModelRequest, stream: ReplyStream, *, consulting: bool = False
) -> Reply:
    """Every model call goes through here, so none escapes a budget or a cancel."""
    frame = context._frame
    turn, providers = frame.turn, frame.contract.providers
    if turn.explaining:
        raise ModelError("A plugin wants to call a model, which explaining never does.")
    _check_budgets(frame, request.full_model)
    if (rehearsal := turn.runtime._rehearsal) and (
        rehearsed := await rehearsal.reply(context, request, consulting=consulting)
    ):
        return evolve(rehearsed, model=request.full_model)
    provider = await turn.runtime._provider(providers, request.provider)
    if providers.models(request.provider):
        try:
            request = evolve(request, model=providers.model_id(request.provider, request.model))
        except ValueError as error:
            raise ConfigError(str(error)) from error
    await turn.checkpoint()
    proceed: Callable[[], Awaitable[Reply]] = partial(_priced_reply, frame, provider, request, stream)
    for tracer in reversed(frame.contract.tracers):
        proceed = partial(tracer.call_provider, context, request, proceed)
    return await proceed()


async def _priced_reply(
    frame: Frame, provider: Provider, request: ModelRequest, stream: ReplyStream
) -> Reply:
    reply = await provider.reply(request, stream)
    if not isinstance(reply, Reply):
        raise ModelError(f"The provider {request.provider!r} gave {reply!r}, not a Reply.")
    usage = reply.usage
    if usage.cost is None and usage != Usage():
        usage = evolve(usage, cost=frame.contract.providers.price(request.full_model, usage))
    return evolve(reply, model=request.full_model, usage=usage)


def _check_budgets(frame: Frame, model: str) -> None:
    """A thread's budgets cover the threads below it too."""
    if frame.parent:
        _check_budgets(frame.parent, model)
    limits, spent = frame.contract.spec.limits, frame.thread.usage
    if limits.token_budget and spent.total >= limits.token_budget:
        raise _over(frame, "token_budget", f"{spent.total:,} tokens of its {limits.token_budget:,}")
    if limits.cost_budget and (spent.cost or 0) >= limits.cost_budget:
        raise _over(frame, "cost_budget", f"${spent.cost:.4g} of its ${limits.cost_budget:g}")
    if limits.cost_budget:
        frame.contract.providers._require_price(model, frame.contract.spec)


def _over(frame: Frame, budget: str, amounts: str) -> LimitReached:
    spender = f"In this turn, {frame.thread.id}" if frame.parent else "The turn"
    return LimitReached(budget, f"{spender} used {amounts}. Resume to go on, or raise config.{budget}.")
