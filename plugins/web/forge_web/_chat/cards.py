"""What a session waits for, as cards; and a card's form as the answer."""

import re
from contextlib import suppress
from typing import Any

from attrs import frozen
from litestar.datastructures import FormMultiDict

from forge_core import Answer, InputError, Request
from forge_core.plugin import APPROVAL, QUESTION, parse_json
from forge_web._chat.fields import Field, fields_of, typed, values_of
from forge_web._chat.parts import element_id


@frozen
class Card:
    """`chat/cards.html` has a macro for each `kind`."""

    request: Request
    has_view: bool = False
    """A UI tree in the conversation answers it."""

    @property
    def id(self) -> str:
        return element_id("request", self.request.id, self.request.seal)

    @property
    def kind(self) -> str:
        request, details = self.request, self.request.details
        if request.kind == APPROVAL:
            return "approval"
        if request.kind == "sign_in" and "server" in details:
            return "sign_in"
        if request.kind != QUESTION:
            return "other"
        if self.has_view:
            return "view"
        if "client_tool" in details:
            return "client_tool"
        if self.fields is not None:
            return "form"
        return "link" if self.url else "question"

    @property
    def fields(self) -> list[Field] | None:
        return fields_of(self.request.details.get("schema"))

    @property
    def options(self) -> list[str]:
        options = self.request.details.get("options")
        return [option for option in options if isinstance(option, str)] if isinstance(options, list) else []

    @property
    def url(self) -> str:
        url = str(self.request.details.get("url"))
        return url if re.match(r"(?i)https?://", url) else ""

    @property
    def complaint(self) -> str:
        """Why a view's last answer was refused. The line after that is for clients that draw no views."""
        return self.request.text.rpartition("\n")[0]

    def answer(self, form: FormMultiDict) -> Answer:
        """The form's `answer` is the button that was pressed."""
        match form.get("answer"):
            case "allow":
                return self.request.allow()
            case "allow_session":
                return self.request.allow(for_session=True)
            case "deny":
                return self.request.deny(typed(form.get("reason", "")))
            case "done":
                return self.request.reply("Done")
            case "reply":
                return self.request.reply(self._reply(form))
        if option := {f"option-{at}": text for at, text in enumerate(self.options)}.get(
            str(form.get("answer"))
        ):
            return self.request.reply(option)
        raise InputError("Choose one of the card's answers.")

    def _reply(self, form: FormMultiDict) -> Any:
        if self.kind == "form":
            return values_of(self.fields or (), form)
        if not (text := typed(form.get("text", ""))):
            raise InputError("Type an answer first, or decline.")
        with suppress(ValueError):
            if self.kind == "client_tool":
                return parse_json(text)
        return text
