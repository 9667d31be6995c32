"""Child threads: another agent's messages, in the same log."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import evolve, frozen

from forge_core._engine.frame import Frame
from forge_core._errors import LimitReached, ModelError, ToolError
from forge_core._history.state import Call
from forge_core._values.messages import user_message
from forge_core._values.spec import AgentSpec
from forge_core.events import ThreadAnswered, ThreadCalled

if TYPE_CHECKING:
    from forge_core._wiring.contract import ToolLike


@frozen
class Errand:
    """One message from a call to a child thread."""

    parent: Frame
    call: Call
    key: str
    thread: str
    message: str
    spec: AgentSpec | Mapping[str, Any] | None
    tools: "Iterable[ToolLike]"
    department: str
    project: str

    async def answer(self) -> str:
        """Bring the child to its answer, from wherever the log left off."""
        run, answers = self.parent.turn, self.parent.state.thread_answers
        if self.thread in (link.thread.id for link in (self.call, *self.call.ancestors())):
            raise ToolError(
                f"The thread {self.thread!r} waits for this call, so it cannot be given a message."
            )
        async with run.thread_locks[self.thread]:
            if self.key not in answers:
                child = self._deliver()
                try:
                    await run.run_thread(child)
                except (LimitReached, ModelError) as error:
                    child.add(ThreadAnswered(self.key, f"The thread failed: {error}"))
                else:
                    child.add(ThreadAnswered(self.key))
        if answers[self.key].outcome != "ok":
            raise ToolError(answers[self.key].text)
        return answers[self.key].text

    def _deliver(self) -> Frame:
        run, state, outer = self.parent.turn, self.parent.state, self.parent.contract
        thread = state.threads.get(self.thread)
        if (source := thread.spec if thread else self.spec) is None:
            raise ToolError(f"There is no thread {self.thread!r}. Give a spec to start it.")
        contract = run.runtime._bind(run.runtime.spec(source), self.tools, providers=outer.providers)
        if not (thread and thread.key == self.key):
            if (
                thread
                and thread.caller
                and not thread.caller.result
                and thread.key not in state.thread_answers
            ):
                raise ToolError(f"The thread {self.thread!r} is still working on an earlier message.")
            called = ThreadCalled(self.key, self.call.id, user_message(self.message, ()))
            if not thread:
                called = evolve(
                    called, spec=contract.spec.data, department=self.department, project=self.project
                )
            run.writer.add(called, self.thread)
        inherited = [*outer.inherited_rules, *outer.spec.approval_rules]
        contract = evolve(contract, inherited_rules=inherited)
        return Frame(run, state.threads[self.thread], contract, self.parent)
