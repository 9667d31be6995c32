"""A session's events in memory, with the state and the summary that they fold to."""

import asyncio

from attrs import evolve

from forge_core import events
from forge_core._data.json import Json
from forge_core._data.text import shorten
from forge_core._errors import StoreError
from forge_core._history.codec import Codec
from forge_core._history.state import State
from forge_core._history.store import LogEntry, LogQuery, SessionInfo, Store
from forge_core._values.messages import Usage
from forge_core.events import Event

ENTRIES_WITHOUT_A_BREAK = 200
"""A long log would otherwise hold up every other session."""


class Log:
    def __init__(self, session: str, store: Store, codec: Codec) -> None:
        self.session, self.store, self.codec = session, store, codec
        self.forget()

    def forget(self) -> None:
        """Drop everything; `catch_up` loads it again."""
        self.events: list[Event] = []
        self.stored = 0
        """How many of the events the store has. The rest are on their way to it."""
        self.size = 0
        """Of the entries, in characters."""
        self.state = State()
        self.info = SessionInfo(id=self.session)
        self.parents: dict[str, str] = {}
        """Each turn's parent."""
        self.turns_by_key: dict[str, str] = {}
        """Since the session was started or forked."""
        self.call_ids: set[str] = set()
        """Of the model's calls, on every branch."""
        self.usage = Usage()
        """Of every branch, since the session was started or forked."""
        self._last: LogEntry | None = None

    async def catch_up(self) -> None:
        """Take what others have appended."""
        # Reading our last entry again shows whether the session was deleted and its name reused.
        entries = await self.store.read(self.session, LogQuery(after=max(len(self.events) - 1, 0)))
        if self._last and (not entries or entries[0] != self._last):
            self.forget()
            entries = await self.store.read(self.session, LogQuery())
        for entry in entries[1 if self._last else 0 :]:
            self.load(entry)
            if entry.seq % ENTRIES_WITHOUT_A_BREAK == 0:
                await asyncio.sleep(0)

    def load(self, entry: LogEntry) -> Event:
        """Take the next entry, which the store has."""
        try:
            self.take(entry, self.codec.decode(entry))
        except StoreError:
            raise
        except Exception as error:
            self.forget()
            raise StoreError(
                f"Event {entry.seq} of the session {self.session!r} is damaged. Restore a backup."
            ) from error
        self.stored = entry.seq
        return self.events[-1]

    def take(self, entry: LogEntry, event: Event) -> None:
        if isinstance(event, events.TurnStarted):
            self.parents[event.turn] = event.parent
            if event.key:
                self.turns_by_key[event.key] = event.turn
            if event.parent != self.state.turn:
                self.state = State.fold(self.lineage(event.parent))
        elif isinstance(event, events.ModelReplied):
            self.call_ids.update(call.id for call in event.reply.calls)
            self.usage += event.reply.usage
        elif isinstance(event, events.ModelConsulted):
            self.usage += event.usage
        elif isinstance(event, events.SessionForked):
            self.usage, self.turns_by_key = Usage(), {}
        self.state.apply(event)
        self.events.append(event)
        self.info = _summarize(self.info, event)
        self._last, self.size = entry, self.size + len(entry.data)

    def calls_that_may_have_run(self) -> set[str]:
        """On any branch. A fork closes as unknown what it leaves to its original."""
        started = {event.call_id for event in self.events if isinstance(event, events.ToolStarted)}
        results = (event.result for event in self.events if isinstance(event, events.ToolFinished))
        return started | {result.call_id for result in results if result.outcome == "unknown"}

    def lineage(self, turn: str) -> list[Event]:
        """The events of a turn, its ancestors and the session itself."""
        ancestry = {""}
        while turn:
            ancestry.add(turn)
            turn = self.parents[turn]
        return [event for event in self.events if event.turn in ancestry]


def _summarize(info: SessionInfo, event: Event) -> SessionInfo:
    match event:
        case events.SessionStarted(_, spec, user, department, project):
            info = evolve(info, user=user, department=department, project=project, created=event.at)
            return evolve(info, agent=spec.get("name", ""), model=spec["model"]["name"], updated=event.at)
        case events.SpecChanged(spec):
            return evolve(info, agent=spec.get("name", ""), model=spec["model"]["name"])
        case events.SessionForked():
            return evolve(info, created=event.at, updated=event.at, archived=False, shared=False)
        case events.SessionDescribed(title, metadata, shared):
            given: Json = {"title": title, "metadata": metadata, "shared": shared}
            return evolve(
                info, updated=event.at, **{key: new for key, new in given.items() if new is not None}
            )
        case events.SessionArchived():
            return evolve(info, archived=True)
        case events.TurnStarted():
            return evolve(info, status="running", archived=False, updated=event.at)
        case events.TurnEnded(status):
            return evolve(info, status=status, updated=event.at)
        case events.UserSaid(message) if not info.title:
            return evolve(info, title=shorten(" ".join(message.text.strip()[:200].split()), 80))
    return info
