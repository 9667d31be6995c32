"""Writing the generated files, unless that would record a break."""

import json
from collections.abc import Mapping
from pathlib import Path

import click

from .files import SNAPSHOT
from .surface import Surface, additions, breaks, dump


def record(root: Path, files: Mapping[str, str], surface: Surface, *, allow_breaks: bool) -> None:
    snapshot = root / SNAPSHOT
    if not (snapshot.exists() or allow_breaks):
        raise click.ClickException(f"{SNAPSHOT} is missing, so breaks cannot be found. Restore it from git.")
    old = json.loads(snapshot.read_bytes()) if snapshot.exists() else {}
    broken = breaks(old, surface)
    for line in broken:
        click.echo(f"Break: {line}", err=True)
    if broken and not allow_breaks:
        raise click.ClickException("Nothing was written. Undo these breaks, or add --allow-breaks.")
    for name, text in {**files, SNAPSHOT: dump(surface)}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    click.echo(f"Recorded {len(additions(old, surface))} additions and {len(broken)} breaks.")
