"""`cardrules new`."""

import os
from pathlib import Path

import click

from ...shell import command_line
from ...source.base import bundled
from ...words.text import capital, listing
from ..arguments import Settings, echo, game_options, load_game, refuse_existing, typed_text

_SCHEMA_FILE = "ruleset.schema.json"


_SCHEMA_LINE = "# yaml-language-server: $schema="


@click.command("new")
@click.argument("name")
@click.option("--from", "base", metavar="GAME", help="Start a variant of this game.")
@click.option("--copy", is_flag=True, help="With --from: the whole game, as it is written.")
@game_options
def command(
    name: str, base: str | None, copy: bool, variants: tuple[str, ...], settings: Settings
) -> None:
    """Start a rule file of your own.

    It writes NAME.yaml: a tiny game, a variant with --from, or a game to edit with --copy.
    """
    from ...export.copy import copy_of
    from ...export.starter import as_cited, new_game, new_variant

    if not Path(name).stem.strip(". "):
        raise click.UsageError("Give the new file a name.")
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = capital(typed_text(path.stem).replace("-", " ").replace("_", " "))
    if base is None and (variants or settings or copy):
        raise click.UsageError("--copy, --with and --set need --from.")
    refuse_existing(path)
    if base is None:
        text = new_game(title)
    elif copy:
        text = copy_of(load_game(base, variants, settings), title, path.parent)
    else:
        extends = [typed_text(as_cited(reference, path.parent)) for reference in (base, *variants)]
        text = new_variant(title, load_game(base, variants, settings), extends)
    if not text.startswith(_SCHEMA_LINE):
        text = f"{_SCHEMA_LINE}{_SCHEMA_FILE}\n{text}"
    with path.open("x", encoding="utf-8", errors="replace") as stream:
        stream.write(text)
    if not os.path.lexists(schema_path := path.with_name(_SCHEMA_FILE)):
        schema_path.write_bytes((bundled.SCHEMAS / _SCHEMA_FILE).read_bytes())
    echo(f"Wrote {path}. Edit it, then run:")
    for command in ("validate", "play"):
        echo(f"  cardrules {command} {command_line(path)}")
    if base and copy:
        _advise_on_copy(base, path)


def _advise_on_copy(base: str, path: Path) -> None:
    from ...export.variant import bundled_in

    echo("To keep just what you changed:")
    echo(f"  cardrules diff {command_line(base, path)} --as-variant")
    if parts := bundled_in(load_game(str(path)), bundled.parts()):
        echo(f"Some of its rules are in {listing(parts)}, in {bundled.RULESETS / 'parts'}.")
        echo("To change one of those, copy its entry into your file, under the same heading.")
