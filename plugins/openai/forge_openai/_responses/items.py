"""A reply's items, put together from events whose indexes and ids cannot be trusted."""

from typing import Any

from attrs import define, field

from forge_model_http._encoding import Json


@define(eq=False)
class Item:
    kind: str
    index: object = None
    data: Json = field(factory=dict)
    pieces: list[str] = field(factory=list)
    """Of a message's text, of reasoning, or of a call's arguments."""
    done: bool = False

    @property
    def text(self) -> str:
        return "".join(self.pieces)


class Items:
    def __init__(self) -> None:
        self.all: list[Item] = []

    def open(self, kind: str, index: object = None) -> Item:
        self.all.append(item := Item(kind, index))
        return item

    def find(self, kind: str, index: object, id: object, call_id: object = None) -> Item:
        """The unfinished item that an event is about: by id, by index, the latest, or else a new one."""
        candidates = [
            item
            for item in reversed(self.all)
            if item.kind == kind and not item.done and _agree(call_id, item.data.get("call_id"))
        ]
        if len(candidates) > 1:
            candidates = [item for item in candidates if id and item.data.get("id") == id] or candidates
            candidates = [item for item in candidates if item.index == index] or candidates
        return candidates[0] if candidates else self.open(kind, index)

    def has_finished(self, data: Json) -> bool:
        return bool(data.get("id")) and any(item.done and item.data == data for item in self.all)

    def align(self, output: list[Any]) -> list[tuple[Item, Json]]:
        """Pair the items of a whole response with those streamed, and take on their order."""
        unpaired, pairs = self.all, []
        for data in filter(None, output):
            candidates = [item for item in unpaired if item.kind == data["type"]]
            same_id = [item for item in candidates if item.data.get("id") == data.get("id")]
            if item := next(iter(same_id or candidates), None):
                unpaired = [other for other in unpaired if other is not item]
            pairs.append((item or Item(data["type"]), data))
        paired = [item for item, _ in pairs]
        self.all = [*self.all, *(item for item in paired if item not in self.all)] if unpaired else paired
        return pairs


def _agree(one: object, other: object) -> bool:
    return not (one and other) or one == other
