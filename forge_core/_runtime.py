"""The runtime: plugins, resources and a store, composed."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, Self, TypeVar

from forge_core._data.json import Json
from forge_core._data.text import suggest
from forge_core._engine.desk import Desk
from forge_core._engine.explaining import Explanation, explain
from forge_core._engine.handle import LOCAL_USER, Handle
from forge_core._engine.office import Office
from forge_core._engine.output import format_for
from forge_core._errors import ConfigError, SessionNotFound, describe
from forge_core._history.codec import Codec
from forge_core._history.log import Log
from forge_core._history.memory_store import MemoryStore
from forge_core._history.records import Records
from forge_core._history.store import LogQuery, SessionInfo, SessionQuery, Store
from forge_core._session import Session
from forge_core._values.names import checked_name, checked_scope
from forge_core._values.spec import AgentSpec
from forge_core._wiring.choosing import dispatcher_named, store_opener
from forge_core._wiring.contract import Contract, ToolLike, as_tools, bind, check_models, read_mandatory
from forge_core._wiring.dispatch import Dispatcher
from forge_core._wiring.extensions import Tracer
from forge_core._wiring.models import Provider
from forge_core._wiring.plugins import Plugins
from forge_core._wiring.providers import Providers
from forge_core._wiring.rehearsal import Rehearsal
from forge_core._wiring.resources import Resources, Source
from forge_core._wiring.spec_reader import SpecReader
from forge_core.events import Event, SessionStarted

T = TypeVar("T")


class Runtime:
    """Runs sessions. Building one opens nothing; closing it closes what was opened since.

    Args:
        plugins: Modules or objects with hooks; in a dict, to name them.
        discover: Whether to load the installed plugins too.
        resources: A `forge.toml`, or the data that it would hold.
        store: A URL such as `sqlite:///agent.db`, or a store. The default is in memory.
        providers: Ready providers by name, which replace those of the resources.
        dispatch: What has other processes run the turns, such as `workers`. By default they run here.
        rehearsal: What stands in for tools, and perhaps for models, so that turns have no effect.
    """

    plugins: Plugins
    resources: Resources
    providers: Providers
    records: Records
    """Plugins' data that belongs to no session."""
    durable: bool
    """Whether sessions and records outlive this process."""
    dispatch: str | None

    def __init__(
        self,
        *,
        plugins: Iterable[object] | Mapping[str, object] = (),
        discover: bool = True,
        resources: Source | None = None,
        store: str | Store | None = None,
        providers: Mapping[str, Provider] | None = None,
        dispatch: str | None = None,
        rehearsal: Rehearsal | None = None,
    ) -> None:
        if rehearsal and dispatch:
            raise ConfigError("dispatch: another process would run a rehearsal's turns for real.")
        self._rehearsal = rehearsal
        self.plugins = Plugins(plugins, discover)
        self.resources = Resources(resources, self.plugins)
        self._mandatory = read_mandatory(self.resources, self.plugins)
        offline = bool(rehearsal and rehearsal.offline)
        self.providers = Providers(self.plugins, self.resources, providers or {}, offline)
        self._specs = SpecReader(self.plugins)
        self._codec = Codec(self.plugins.collect("forge_event_types", type), self.resources.secrets)
        self._open_store = store_opener(
            MemoryStore() if store is None else store, self.plugins, self.resources
        )
        self.records = Records(self.store)
        self.durable = not isinstance(store, MemoryStore | None)
        self.dispatch = dispatch
        self._dispatcher_type = dispatcher_named(dispatch, self.plugins) if dispatch else None
        tracers = self.plugins.collect("forge_tracers", Tracer, resources=self.resources)
        self._tracers = [] if rehearsal else list(tracers)
        self._by_loop: dict[asyncio.AbstractEventLoop, Office] = {}

    def spec(self, source: AgentSpec | Source, /, **overrides: Any) -> AgentSpec:
        """Check a spec from a file or from data, with some keys replaced, and resolve its models' names.

        A `model` that is given as a bare name replaces only the name, and keeps the params.
        """
        return self._specs.load(source, overrides, self.providers)

    def check(self, spec: AgentSpec, *, tools: Iterable[ToolLike] = ()) -> None:
        """Raise `ConfigError` if the spec names something that this runtime lacks. Each turn checks too."""
        self._bind(spec, tools)

    async def explain(
        self,
        spec: AgentSpec | Source,
        *,
        user: str | None = None,
        department: str | None = None,
        project: str | None = None,
        tools: Iterable[ToolLike] = (),
    ) -> Explanation:
        """The prompt and tools that a new session would have. It lists tools, but calls no model."""
        checked, scope = self.spec(spec), checked_scope(user=user, department=department, project=project)
        started = SessionStarted("explain", checked.data, scope.pop("user", LOCAL_USER), **scope)
        return await explain(self, bind(self, checked, tools), started)

    async def session(
        self,
        id: str | None = None,
        spec: AgentSpec | Source | None = None,
        *,
        user: str | None = None,
        department: str | None = None,
        project: str | None = None,
        tools: Iterable[ToolLike] = (),
        output_type: Any = None,
        answerer: str = "",
    ) -> Session:
        """Open a session, which keeps the spec that it started with; or, given a `spec`, begin a new one.

        `tools` and `output_type` are Python objects, so give them again in each process.
        `answerer` is logged with the answers that `resume` is given, if they are not the user's own.
        """
        scope, handed = checked_scope(user=user, department=department, project=project), as_tools(tools)
        if handed and self.dispatch:
            raise ConfigError("tools: another process runs the turns. Give it these tools through a plugin.")
        overrides = {} if output_type is None else {"response_format": format_for(output_type)}
        checked = None if spec is None else self.spec(spec, **overrides)
        desk = await self._desk(id)
        async with desk.lock:
            await desk.refresh()
        if not desk.log.events and checked is None:
            known = [info.id for info in await self.sessions(user=user or LOCAL_USER)]
            raise SessionNotFound(f"There is no session {id!r}. {suggest(desk.log.session, known)}")
        handle = Handle(self, desk, checked, scope, handed, output_type, answerer)
        handle.check_scope()
        return Session(handle)

    async def sessions(
        self,
        *,
        user: str | None = None,
        archived: bool = False,
        status: str | None = None,
        oldest_first: bool = False,
        after: tuple[float, str] | None = None,
        limit: int = 100,
    ) -> Sequence[SessionInfo]:
        """Stored sessions, the last updated first. The next page is `after` an `(updated, id)`."""
        query = SessionQuery(
            user=user, archived=archived, status=status, oldest_first=oldest_first, after=after, limit=limit
        )
        return await (await self.store()).sessions(query)

    async def session_info(self, id: str) -> SessionInfo | None:
        """A stored session's summary, without loading its log."""
        query = SessionQuery(id=checked_name("session", id), archived=None)
        return next(iter(await (await self.store()).sessions(query)), None)

    async def events(
        self,
        session: str,
        *kinds: type[Event],
        after: int = 0,
        before: int | None = None,
        last: int | None = None,
    ) -> Sequence[Event]:
        """Some of a session's stored events, on every branch, without loading the rest.

        Those of any `kinds` that are given, between two sequence numbers; or only the `last` so many of them.
        """
        query = LogQuery(after=after, before=before, types=[kind.type for kind in kinds], last=last)
        entries = await (await self.store()).read(session, query)
        return [self._codec.decode(entry) for entry in entries]

    async def delete_session(self, id: str) -> None:
        """Delete a session, even one whose log cannot be loaded."""
        await (await self._desk(id)).delete(self._clean_up)

    async def get(self, open: Callable[["Runtime"], AbstractAsyncContextManager[T]]) -> T:
        """A service that is opened on first use and closed with the runtime, such as a connection pool."""
        return await self._here().services.get(open, partial(open, self))

    async def provider(self, name: str) -> Provider:
        """A provider, opened on first use. Raises `ConfigError` if it is unknown or not set up."""
        return await self._provider(self.providers, name)

    def set_live_resources(self, sections: Mapping[str, Mapping[str, Json | str]]) -> None:
        """Replace the tables that are added to the resources, such as `{"providers": {"acme": {...}}}`.

        They read no variables, and the file's win a clash of names. Running turns keep what they began with.
        Text in place of a table says why that name cannot be used.
        """
        resources = self.resources.with_live(sections)
        providers = Providers(self.plugins, resources, self.providers.handed, self.providers._offline)
        providers.screen = self.providers.screen
        self.providers, self.resources = providers, resources

    async def store(self) -> Store:
        return await self._here().services.get("store", self._open_store)

    def hide(self, secret: str) -> None:
        """Keep a secret that was obtained at run time, such as a token, out of every log from now on."""
        self.resources.secrets._add(secret)

    async def dispatcher(self) -> Dispatcher | None:
        """Opened on first use. None if turns run here."""
        await self.store()  # First, so that it closes last.
        return await self.get(self._dispatcher_type.open) if self._dispatcher_type else None

    async def interrupt(self, *, within: float = 0) -> None:
        """Stop the running turns, and stop watching others'. They can be resumed as after a crash.

        For `within` seconds, each may finish the model call or the tool calls that it is in.
        """
        await self._here().interrupt(within)

    async def aclose(self) -> None:
        """Interrupt the running turns, and close every service."""
        await self.interrupt()
        try:
            await self._here().services.aclose()
        finally:
            self._by_loop.pop(asyncio.get_running_loop(), None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _clean_up(self, session: str) -> None:
        for clean in self.plugins.collect("forge_session_cleaners", Callable):
            try:
                await clean(self, session)
            except Exception as error:
                logging.getLogger("forge").warning(f"Cleaning up after {session!r}: {describe(error)}")

    def _here(self) -> Office:
        loop = asyncio.get_running_loop()
        return self._by_loop.get(loop) or self._by_loop.setdefault(loop, Office(self._tracers))

    async def _provider(self, providers: Providers, name: str) -> Provider:
        key = ("provider", name, providers._fingerprints.get(name))
        try:
            return await self._here().services.get(key, partial(providers._open, name))
        except ValueError as error:
            raise ConfigError(str(error)) from error

    def _bind(
        self,
        spec: AgentSpec,
        tools: Iterable[ToolLike],
        output_type: Any = None,
        providers: Providers | None = None,
    ) -> Contract:
        check_models(providers or self.providers, spec)
        return bind(self, spec, tools, output_type, providers)

    async def _desk(self, id: str | None) -> Desk:
        id = secrets.token_hex(6) if id is None else checked_name("session", id)
        here, store = self._here(), await self.store()
        desk = here.desks.get(id) or here.desks.setdefault(id, Desk(Log(id, store, self._codec), here))
        here.keep(desk)
        return desk
