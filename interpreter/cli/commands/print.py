"""`cardrules print`."""

from pathlib import Path

import click

from ...shell import command_line
from ...words.text import counted
from ..arguments import FILE, Settings, echo, game_options, load_game, players_option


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
def command(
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
    from ...paper.printout import printout
    from ..outputs import PRINTOUT, Outputs

    if out.suffix.lower() == ".pdf":
        page_name = command_line(out.with_suffix(".html"))
        raise click.ClickException(
            f"this writes a web page, not a PDF. Use --out {page_name}, "
            "open that in a browser, and print it with 'Save as PDF'."
        )
    loaded = load_game(game, variants, settings)
    page, outputs = printout(loaded, players, paper, one_each), Outputs()
    with outputs.file(out, PRINTOUT) as stream:
        stream.write(page.html)
    for warning in page.warnings:
        echo(str(warning), err=True)
    outputs.raise_if_moved()
    pieces = counted(page.cards, "card") + f" and {counted(page.tokens, 'token')}" * (
        page.tokens > 0
    )
    echo(f"Wrote {out}, with {pieces}. Print it at 100% scale, on both sides.")
