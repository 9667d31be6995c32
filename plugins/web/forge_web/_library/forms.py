"""What a posted form holds."""

from urllib.parse import parse_qs

from attrs import frozen

from forge_server import Refusal

MAX_FIELDS = 5000


@frozen
class Form:
    _values: dict[str, list[str]]

    @classmethod
    def of(cls, body: bytes) -> "Form":
        try:
            return cls(parse_qs(body.decode(errors="replace"), max_num_fields=MAX_FIELDS))
        except ValueError:
            raise Refusal(413, f"The form has more than {MAX_FIELDS:,} fields. Send fewer.") from None

    def all(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "").replace("\r\n", "\n").removeprefix("\ufeff")

    def line(self, name: str) -> str:
        return self.text(name).strip()

    def version(self, name: str) -> int:
        if not ((text := self.line(name)).isdecimal() and len(text) < 10):
            raise Refusal(400, f"{name}: this must be the number of a version. Load the page again.")
        return int(text)
