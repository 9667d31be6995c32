"""`forge worker`."""

import asyncio

import click

from forge_cli import open_runtime, run_until_signalled


@click.command()
@click.option("--concurrency", type=click.IntRange(1), help="Turns at once. [default: 100]")
@click.option("--reserve", type=click.IntRange(0), help="More, for users with none running. [default: 25]")
@click.option("--drain-seconds", type=click.FloatRange(0), help="For a step to end at a stop. [default: 20]")
def worker(**flags: float | None) -> None:
    """Run the turns that servers queue.

    It needs the servers' FORGE_DATABASE_URL, resources and FORGE_SECRET_KEY, and they need
    FORGE_DISPATCH=workers. Flags replace the settings under [workers].
    """
    asyncio.run(_work({name: value for name, value in flags.items() if value is not None}))


async def _work(settings: dict[str, float]) -> None:
    from forge_workers._worker import work

    async with open_runtime() as runtime:
        await run_until_signalled(
            runtime,
            work(runtime, **settings),
            started="Forge is running the turns of {}",
            stopping="Stopping, once the running steps end. A second signal hands the turns over now.",
        )
