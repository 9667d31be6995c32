"""Running cases against one or more agents."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import define, field, frozen

from forge_core import AgentSpec, ConfigError, InputError, Usage
from forge_evals._accepting import accept
from forge_evals._agents import resolve
from forge_evals._case import Case
from forge_evals._checks import failures_of, idle_checks
from forge_evals._comparing import shown
from forge_evals._differences import differences_of
from forge_evals._loading import load_case
from forge_evals._stage import Stage
from forge_evals._trial import Trial, play


@frozen
class Variant:
    """What replaces each case's agent, or that agent's model."""

    agent: str | None = None
    model: str | None = None

    @property
    def name(self) -> str:
        return " with ".join(filter(None, (self.agent, self.model)))


@define(kw_only=True)
class Result:
    """Of one case with one variant. Each finding is counted once for each trial that had it."""

    path: Path
    variant: Variant
    pass_rate: float
    """What it needs."""
    trials: int = 0
    passed: int = 0
    usage: Usage = Usage()
    seconds: float = 0
    failures: Counter[str] = field(factory=Counter)
    differences: Counter[str] = field(factory=Counter)
    accepted: Counter[str] = field(factory=Counter)
    notes: Counter[str] = field(factory=Counter)

    @property
    def title(self) -> str:
        return f"{self.path} ({self.variant.name})" if self.variant.name else str(self.path)

    @property
    def status(self) -> str:
        if not self.trials:
            return "skipped"
        if self.passed / self.trials >= self.pass_rate:
            return "passed"
        return "failed" if self.failures else "differs"


@frozen
class _Job:
    result: Result
    case: Case
    spec: AgentSpec


@frozen(kw_only=True)
class Runner:
    stage: Stage
    trials: int = 1
    concurrency: int = 1
    pass_rate: float = 1
    accepting: bool = False
    progress: Callable[[str], None] = lambda line: None

    async def run(self, cases: dict[Path, Case], variants: Sequence[Variant]) -> list[Result]:
        """Every agent is checked before any trial starts."""
        jobs = [await self._job(path, case, variant) for path, case in cases.items() for variant in variants]
        runnable = [
            job for job in jobs if not self.stage.offline or any(turn.replies for turn in job.case.turns)
        ]
        if not runnable:
            raise InputError("No case has recorded replies, so none can run offline. Add --live.")
        queue = iter([job for _ in range(self.trials) for job in runnable])

        async def work() -> None:
            for job in queue:
                await self._try(job)

        workers = [asyncio.create_task(work()) for _ in range(self.concurrency)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.wait(workers)
        return [job.result for job in jobs]

    async def _job(self, path: Path, case: Case, variant: Variant) -> _Job:
        runtime = self.stage.runtime
        if variant.agent is not None:
            spec = await resolve(runtime, variant.agent, variant.model)
        elif case.agent is None:
            raise ConfigError(f"{path}: the case names no agent. Add `agent:`, or give one with -a.")
        else:
            try:
                spec = await resolve(runtime, case.agent, variant.model, path.parent)
            except (ConfigError, InputError) as error:
                raise ConfigError(f"{path}: agent: {error}") from error
        runtime.check(spec)
        return _Job(Result(path=path, variant=variant, pass_rate=self.pass_rate), case, spec)

    async def _try(self, job: _Job) -> None:
        stage, result, began = self.stage, job.result, time.monotonic()
        try:
            trial = await play(stage, job.case, job.spec)
        except (ConfigError, InputError) as error:
            raise ConfigError(f"{result.path}: {error}") from error
        differences = [*differences_of(trial, stage.mask)] if stage.offline else []
        if self.accepting and (differences or trial.stand_in.setups.keys() - job.case.baseline.keys()):
            accept(trial, result.path, stage.mask)
            result.accepted.update(stage.mask(differences) or ["The case now has a baseline."])
            trial = await play(stage, load_case(result.path), job.spec)
            differences = [*differences_of(trial, stage.mask)]
        failures = [*failures_of(trial)]
        for counts, found in (
            (result.failures, failures),
            (result.differences, differences),
            (result.notes, _notes(trial)),
        ):
            counts.update(dict.fromkeys(stage.mask(found), 1))
        result.trials += 1
        result.passed += not (failures or differences)
        result.usage += trial.usage
        self.progress(f"{result.title}: trial {result.trials} {'failed' if failures else 'passed'}")
        result.seconds += time.monotonic() - began


def _notes(trial: Trial) -> list[str]:
    unrecorded = [
        f"No result is recorded for {shown(call)}, so the model was told that nothing ran."
        for played in trial.played
        for call in played.calls
        if call.id in trial.stand_in.unrecorded
    ]
    warnings = (f"Warning: {warning}" for warning in trial.warnings)
    return [*unrecorded, *idle_checks(trial), *trial.notes, *warnings]
