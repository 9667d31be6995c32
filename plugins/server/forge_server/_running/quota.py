"""A limit on how many of something are open at once."""

from collections import Counter
from collections.abc import Callable

from attrs import define, field

from forge_server._http.errors import Refusal


@define
class Quota:
    what: str
    in_all: int
    per_user: int
    _held: Counter[str] = field(factory=Counter, init=False)
    _total: int = field(default=0, init=False)

    def require_room(self, user: str) -> None:
        if self._held[user] >= self.per_user:
            message = f"You have {self.per_user:,} {self.what}, which is the limit. Wait for one to end."
        elif self._total >= self.in_all:
            message = f"The server has {self.in_all:,} {self.what}, which is its limit. Try again soon."
        else:
            return
        raise Refusal(429, message, headers={"Retry-After": "1"})

    def take(self, user: str, places: int = 1) -> Callable[[], None]:
        """Even past the limit. The result gives them back."""
        self._count(user, places)
        return lambda: self._count(user, -places)

    def _count(self, user: str, change: int) -> None:
        self._total += change
        self._held[user] += change
        if not self._held[user]:
            del self._held[user]
