"""`cardrules schema`."""

from pathlib import Path

import click

from ...source.base import bundled
from ..arguments import echo, refuse_existing


@click.command("schema")
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Write the JSON Schemas, for editors and other checkers."""
    from ...session.saves.atomic import write_text

    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(bundled.SCHEMAS.glob("*.json")):
        target = folder / source.name
        if not (target.is_file() and b'"title": "cardrules ' in target.read_bytes()):
            refuse_existing(target, "It is not one of ours, so choose another folder.")
        write_text(target, source.read_text(encoding="utf-8"))
        echo(f"Wrote {target}")
