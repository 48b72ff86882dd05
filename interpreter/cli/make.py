"""The commands that write files: new, print and schema."""

import os
from pathlib import Path

import click

from ..runtime.wording import capital, counted
from ..shell import command_line
from ..source import bundled
from .arguments import (
    FILE,
    Settings,
    check_output,
    echo,
    game_options,
    load_game,
    players_option,
    refuse_existing,
    typed_text,
)

_SCHEMA_FILE = "ruleset.schema.json"


@click.command()
@click.argument("name")
@click.option("--from", "base", metavar="GAME", help="Start a variant of this game.")
@game_options
def new(name: str, base: str | None, variants: tuple[str, ...], settings: Settings) -> None:
    """Write NAME.yaml: a tiny game, or a variant with --from."""
    from ..export.starter import as_cited, new_game, new_variant

    if not Path(name).stem.strip(". "):
        raise click.UsageError("Give the new file a name.")
    path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    title = capital(typed_text(path.stem).replace("-", " ").replace("_", " "))
    if base is None and (variants or settings):
        raise click.UsageError("--with and --set need --from.")
    refuse_existing(path)
    if base is None:
        text = new_game(title)
    else:
        game = load_game(base, variants, settings)
        extends = [typed_text(as_cited(reference, path.parent)) for reference in (base, *variants)]
        options = {name: game.options[name] for name in settings if name in game.options}
        text = new_variant(title, game, extends, options)
    with path.open("x", encoding="utf-8", errors="replace") as stream:
        stream.write(f"# yaml-language-server: $schema={_SCHEMA_FILE}\n{text}")
    if not os.path.lexists(schema_path := path.with_name(_SCHEMA_FILE)):
        schema_path.write_bytes((bundled.SCHEMAS / _SCHEMA_FILE).read_bytes())
    echo(f"Wrote {path}. Edit it, then run:")
    for command in ("validate", "play"):
        echo(f"  cardrules {command} {command_line(path)}")


@click.command("print")
@click.argument("game")
@game_options
@players_option
@click.option("--out", required=True, type=FILE, metavar="FILE.html", help="The page to write.")
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option("--one-each", is_flag=True, help="One of each card, to check the design.")
def print_game(
    game: str,
    variants: tuple[str, ...],
    settings: Settings,
    players: int | None,
    out: Path,
    paper: str,
    one_each: bool,
) -> None:
    """Write a rule sheet and cards to cut out.

    There are cards for any number of players, unless --players says how many.
    """
    from ..export.paper import printout
    from ..saves.atomic import write_text

    if out.suffix.lower() == ".pdf":
        page_name = command_line(out.with_suffix(".html"))
        raise click.ClickException(
            f"this writes a web page, not a PDF. Use --out {page_name}, "
            "open that in a browser, and print it with 'Save as PDF'."
        )
    loaded = load_game(game, variants, settings)
    check_output(out, loaded)
    page = printout(loaded, players, paper, one_each)
    write_text(out, page.html)
    for warning in page.warnings:
        echo(str(warning), err=True)
    pieces = counted(page.cards, "card") + f" and {counted(page.tokens, 'token')}" * (
        page.tokens > 0
    )
    echo(f"Wrote {out}, with {pieces}. Print it at 100% scale, on both sides.")


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def schema(folder: Path) -> None:
    """Write the JSON Schemas, for editors and other checkers."""
    from ..saves.atomic import write_text

    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(bundled.SCHEMAS.glob("*.json")):
        target = folder / source.name
        if not (target.is_file() and b'"title": "cardrules ' in target.read_bytes()):
            refuse_existing(target, "It is not one of ours, so choose another folder.")
        write_text(target, source.read_text(encoding="utf-8"))
        echo(f"Wrote {target}")
