"""`forge eval`, and `forge eval record`. The rest is imported once one of them runs."""

import json
import re
from pathlib import Path

import click

from forge_cli import actor_for, command_line, pass_runtime, printable, say
from forge_core import InputError, Runtime

_AGENT_HELP = "A spec file, or a saved agent as NAME or NAME@VERSION."
_LIVE_TRIALS = 3


class _RunsByDefault(click.Group):
    """`forge eval PATH` is `forge eval run PATH`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = (
            args[:2]
            if args[:1] == ["--config"]
            else [word for word in args[:1] if word.startswith("--config=")]
        )
        rest = args[len(own) :]
        return super().parse_args(ctx, args if rest and rest[0] in self.commands else [*own, "run", *rest])


@click.group("eval", cls=_RunsByDefault)
def evals() -> None:
    """Record conversations as regression tests, and run them."""


@evals.command(
    epilog="`forge eval record SESSION` makes a case. Exit status: 0 passed, 1 failed, 2 bad input."
)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-a", "--agent", "agents", multiple=True, metavar="AGENT", help=f"{_AGENT_HELP} Repeat it to compare."
)
@click.option(
    "-m", "--model", "models", multiple=True, metavar="MODEL", help="With --live. Repeat it to compare."
)
@click.option("--live", is_flag=True, help="Call the model, in place of its recorded replies.")
@click.option(
    "--trials", type=click.IntRange(1, 1000), metavar="N", help=f"With --live. [default: {_LIVE_TRIALS}]"
)
@click.option(
    "--concurrency", type=click.IntRange(1, 100), default=4, metavar="N", help="Trials at once. [default: 4]"
)
@click.option(
    "--pass-rate",
    type=float,
    metavar="SHARE",
    help="With --live: the share of a case's trials that must pass. [default: 1]",
)
@click.option("--accept", is_flag=True, help="Write today's prompt, tools and decisions into the cases.")
@click.option("--no-servers", is_flag=True, help="Start no MCP server: take its tools from the case.")
@click.option(
    "--junit", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Write JUnit XML."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@pass_runtime
async def run(
    runtime: Runtime,
    paths: tuple[Path, ...],
    agents: tuple[str, ...],
    models: tuple[str, ...],
    live: bool,
    trials: int | None,
    concurrency: int,
    pass_rate: float | None,
    accept: bool,
    no_servers: bool,
    junit: Path | None,
    as_json: bool,
) -> int:
    """Run the cases in these files and folders, by default ./evals. Recorded results stand in for tools."""
    from forge_evals import _reports
    from forge_evals._loading import DEFAULT_FOLDER, find_cases, load_case
    from forge_evals._running import Runner, Variant
    from forge_evals._stage import open_stage

    if not live and (models or trials or pass_rate is not None):
        raise InputError("--model, --trials and --pass-rate need --live: offline, no model is called.")
    if pass_rate is not None and not 0 < pass_rate <= 1:
        raise InputError("--pass-rate is a share above 0, up to 1. For 80%, give 0.8.")
    if accept and (live or no_servers or len(agents) > 1):
        raise InputError(
            "--accept takes what one agent has offline. Leave out --live, --no-servers and a second -a."
        )
    if junit:
        _empty(junit)
    cases = {path: load_case(path) for path in find_cases(paths or [DEFAULT_FOLDER])}
    variants = [
        *dict.fromkeys(Variant(agent, model) for agent in agents or [None] for model in models or [None])
    ]
    async with open_stage(runtime, offline=not live, servers=not no_servers) as stage:
        runner = Runner(
            stage=stage,
            trials=trials or (_LIVE_TRIALS if live else 1),
            concurrency=concurrency,
            pass_rate=1 if pass_rate is None else pass_rate,
            accepting=accept,
            progress=lambda line: say(line, dim=True) if live else None,
        )
        if live:
            say(
                f"Running {len(cases) * len(variants) * runner.trials} trials, {concurrency} at a time.",
                dim=True,
            )
        results = await runner.run(cases, variants)
    if junit:
        junit.write_bytes(_reports.as_junit(results))
    if as_json:
        click.echo(json.dumps(_reports.as_json(results)))
    else:
        _reports.print_report(results, live=live)
    if any(result.differences for result in results):
        say("If the differences are meant, --accept writes them into the cases.", dim=True)
    return int(any(result.status in ("failed", "differs") for result in results))


def _empty(report: Path) -> None:
    """Before trials cost anything; and so that a run that breaks off leaves no earlier run's report."""
    if report.suffix.lower() in (".yaml", ".yml", ".json", ".toml"):
        raise InputError(f"--junit would overwrite {report}. Name the report: --junit report.xml")
    try:
        report.parent.mkdir(parents=True, exist_ok=True)
        report.write_bytes(b"")
    except OSError as error:
        raise InputError(f"{report} cannot be written: {error.strerror}. Choose another path.") from error


@evals.command()
@click.argument("id", metavar="SESSION")
@click.option(
    "-a", "--agent", metavar="AGENT", help=f"What the case tests. {_AGENT_HELP} [default: the session's]"
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="[default: evals/SESSION.yaml]",
)
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
@pass_runtime
async def record(runtime: Runtime, id: str, agent: str | None, output: Path | None, force: bool) -> None:
    """Write a session's current branch as a case. It lists the tools of the agent's MCP servers."""
    from forge_evals import _recording
    from forge_evals._agents import as_seen_from, resolve, saved_name
    from forge_evals._loading import DEFAULT_FOLDER, SUFFIXES, load_case
    from forge_evals._running import Runner, Variant
    from forge_evals._stage import open_stage
    from forge_evals._writing import write_case

    path = output or DEFAULT_FOLDER / (re.sub(r"[^\w-]+", "_", id)[:60] + SUFFIXES[0])
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"A case is a YAML file. End {str(path)!r} with .yaml.")
    if path.exists() and not force:
        raise InputError(f"{path} exists. Choose another file with -o, or replace it with --force.")
    session = await actor_for(runtime).open_session(id)
    async with open_stage(runtime, offline=True, servers=True) as stage:
        if agent is not None:
            await resolve(stage.runtime, agent)
        case, remarks = await _recording.record(stage, session)
        if name := (agent and as_seen_from(path.parent, agent)) or await saved_name(
            stage.runtime, session.spec
        ):
            case.agent = name
        else:
            remarks.append(
                "The case holds a copy of the session's spec. To test a spec file, give it with -a."
            )
        write_case(case, path)
        [result] = await Runner(stage=stage).run({path: load_case(path)}, [Variant()])
    click.echo(printable(str(path)))
    for remark in remarks:
        say(remark)
    if result.status != "passed":
        say("The case does not pass with the agent as it is now.", fg="yellow")
    say(
        f"Read it for private data before you share it. To run it: {command_line('eval', str(path))}",
        dim=True,
    )
