"""`cardrules list`."""

from itertools import groupby

import click

from ...source.base import bundled
from ...words.text import counted, player_range
from ..arguments import echo


@click.command("list")
@click.option("--players", type=click.IntRange(1), metavar="N", help="Only the games for so many.")
def command(players: int | None) -> None:
    """List the bundled games and their house rules."""
    from ...source.rewrite.headings import games_by_group, heading_of

    names = [n for n in games_by_group() if players is None or players in heading_of(n).counts]
    if players and not names:
        most = max(heading_of(name).counts[-1] for name in bundled.games())
        echo(f"No bundled game is for {counted(players, 'player')}. The most is {most}.")
    for group, games in groupby(names, key=lambda name: heading_of(name).group):
        click.secho(f"\n{group}:", bold=True)
        for name in games:
            game = heading_of(name)
            echo(f"{name:30}{game.name}, {player_range(game.counts)}")
            for variant in bundled.variants_of(name):
                echo(f"  --with {variant:21}{heading_of(variant).name}")
