"""Asking the person at the terminal. Ctrl-C raises `Dismissed`, and Ctrl-D `EOFError`."""

import sys
import termios
from collections.abc import Collection
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.application import create_app_session
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output.vt100 import Vt100_Output

from forge_cli._display.requests import say_request
from forge_cli._display.streams import say
from forge_cli._display.text import one_line
from forge_cli._forms import CONFIRMED, Field, fields_of, is_confirmation, options_of, reply_from
from forge_core import Answer, InputError, Request
from forge_core.plugin import APPROVAL, QUESTION


class Dismissed(Exception):
    """Ctrl-C at a prompt. A `KeyboardInterrupt` would stop the event loop."""


class MessagePrompt:
    """The prompt of `chat`, with a history."""

    def __init__(self) -> None:
        self._history, self._keys = InMemoryHistory(), KeyBindings()
        self._keys.add("escape", "enter")(lambda event: event.current_buffer.newline(copy_margin=False))

    async def read(self) -> str:
        return await _read("> ", history=self._history, key_bindings=self._keys)


async def ask(request: Request) -> Answer | None:
    """The answer to a request, or None to leave it for later."""
    drop_typed_ahead()
    say_request(request, with_fields=False)
    fields = fields_of(request)
    if request.kind == APPROVAL and request.call:
        return await _approve(request, request.call.name)
    if request.kind != QUESTION:
        return await _go_on(request, request.allow())
    if fields:
        return await _fill_in(request, fields)
    if is_confirmation(request):
        return await _go_on(request, request.reply(reply_from(request, CONFIRMED)))
    return await _reply(request)


async def _reply(request: Request) -> Answer | None:
    options = options_of(request)
    # Beside options such as "5 boxes", a typed 2 could mean two things.
    numbered = not any(option.lstrip()[:1].isdigit() for option in options)
    by_number = {str(number): option for number, option in enumerate(options, 1) if numbered}
    for number, option in enumerate(options, 1):
        say(f"  {f'{number}.' if numbered else '-'} {one_line(option)}")
    empty = "declines" if request.live else "leaves it for later"
    text = await _read(f"Your answer ({'a number, or any text; ' if by_number else ''}empty {empty}): ")
    if text.strip():
        return request.reply(by_number.get(text.strip(), text))
    return request.deny() if request.live else None


async def _go_on(request: Request, agreed: Answer) -> Answer | None:
    choices = {"yes": "[y] yes", "no": "[n] no, decline"} | ({} if request.live else {"later": "[l] later"})
    say("   ".join(choices.values()), dim=True)
    return {"yes": agreed, "no": request.deny()}.get(await _choose("Go on? ", choices))


async def _fill_in(request: Request, fields: Collection[Field]) -> Answer:
    say(f"Ctrl-D {'declines' if request.live else 'leaves it for later'}.", dim=True)
    values = {field.name: await _read_field(field) for field in fields}
    return request.reply({name: value for name, value in values.items() if value is not None})


async def _read_field(field: Field) -> Any:
    if field.description:
        say(field.description, dim=True)
    while True:
        try:
            return field.value_of(await _read(f"{field.title}{field.hint and f' ({field.hint})'}: "))
        except InputError as error:
            say(str(error), fg="red")


async def _approve(request: Request, tool: str) -> Answer | None:
    choices = {"yes": "[y] yes", "always": "[a] always in this session", "no": "[n] no", "later": "[l] later"}
    if request.every_time:
        del choices["always"]
    say("   ".join(choices.values()), dim=True)
    choice = await _choose(f"Allow {one_line(tool)}? ", choices)
    if choice == "no":
        return request.deny((await _read("Reason (optional): ")).strip())
    return None if choice == "later" else request.allow(for_session=choice == "always")


async def confirm(question: str) -> bool:
    drop_typed_ahead()
    return await _choose(f"{question} [y/n] ", ("yes", "no")) == "yes"


async def _choose(question: str, words: Collection[str]) -> str:
    """There is no default, so that a stray Enter decides nothing."""
    while True:
        typed = (await _read(question)).strip().lower()
        for word in words:
            if typed in (word, word[0]):
                return word
        say(f"Type one of {', '.join(word[0] for word in words)}, then Enter.", dim=True)


async def _read(label: str, **options: Any) -> str:
    output = Vt100_Output.from_pty(sys.stderr)
    output.enable_cpr = False  # Only toolbars need it, and some terminals never answer.
    with create_app_session(output=output):
        session: PromptSession[str] = PromptSession(interrupt_exception=Dismissed, **options)
        return await session.prompt_async([("bold", label)], handle_sigint=False)


def drop_typed_ahead() -> None:
    termios.tcflush(sys.stdin, termios.TCIFLUSH)
    clear_typeahead(create_input())
