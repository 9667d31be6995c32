import click

from .files import ROOT, generate
from .recording import record


@click.command()
@click.option("--allow-breaks", is_flag=True, help="Record even what breaks the public surface.")
def main(allow_breaks: bool) -> None:
    """Write the reference pages, the JSON Schemas and the snapshot of the public surface."""
    record(ROOT, *generate(), allow_breaks=allow_breaks)


main()
