"""Masks email addresses and card numbers in what users and tools tell the model."""

import re
from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

from attrs import evolve, frozen

from forge_core import AgentSpec, Reply, ToolContext, ToolResult, UserMessage, hookimpl
from forge_core.plugin import CallModel, Context, ContextManager, Message, ModelRequest, Section, ToolWrapper

M = TypeVar("M", bound=Message)
Kind = Literal["email", "card"]
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63})+")
_CARD = re.compile(
    r"(?<![0-9])([0-9]{13,19}|[0-9]{4}([ -][0-9]{4}){3}|[0-9]{4}[ -][0-9]{6}[ -][0-9]{5})(?![0-9])"
)


@frozen
class Settings:
    kinds: tuple[Kind, ...] = ("email", "card")


SETTINGS = Section("config", "redact", Settings)


@hookimpl
def forge_spec_sections() -> list[Section[Settings]]:
    return [SETTINGS]


@hookimpl
def forge_context_managers(spec: AgentSpec) -> list[ContextManager]:
    settings = spec.get(SETTINGS)
    return [Redactor(settings.kinds)] if settings else []


# The context plugin cuts long texts short, and half a value matches no pattern. So these two mask first.
@hookimpl(optionalhook=True)
def forge_context_user_messages(spec: AgentSpec) -> list[Callable[[UserMessage], UserMessage]]:
    settings = spec.get(SETTINGS)
    return [Redactor(settings.kinds).masked] if settings else []


@hookimpl
def forge_tool_wrappers(spec: AgentSpec) -> list[ToolWrapper]:
    settings = spec.get(SETTINGS)
    return [Redactor(settings.kinds).run_tool] if settings else []


class Redactor(ContextManager):
    """A message is always masked alike, so each request still begins with the one before."""

    def __init__(self, kinds: tuple[Kind, ...]) -> None:
        self._kinds = kinds

    async def prompt(self, context: Context) -> str:
        return "Text such as [email] or [card] stands for a value that you cannot see. Never guess it."

    async def call_model(self, context: Context, request: ModelRequest, proceed: CallModel) -> Reply:
        return await proceed(evolve(request, messages=tuple(map(self.masked, request.messages))))

    consult = call_model  # What plugins ask on their own, such as a summary, is masked alike.

    async def run_tool(
        self, context: ToolContext, proceed: Callable[[], Awaitable[ToolResult]]
    ) -> ToolResult:
        result = await proceed()
        return result if context.nested else self.masked(result)  # A script may work on the real values.

    def masked(self, message: M) -> M:
        if isinstance(message, Reply):  # A provider may have signed it.
            return message
        text = _EMAIL.sub("[email]", message.text) if "email" in self._kinds else message.text
        if "card" in self._kinds:
            text = _CARD.sub(lambda found: "[card]" if _passes_luhn(found[0]) else found[0], text)
        # The same object if nothing changed, because providers keep its encoding on it.
        return message if text == message.text else evolve(message, text=text)


def _passes_luhn(number: str) -> bool:
    """Cards have this check digit, and nine in ten other numbers do not."""
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0
