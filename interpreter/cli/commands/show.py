"""`cardrules show`."""

import click

from ..arguments import Settings, game_options, load_game, players_option


@click.command("show")
@click.argument("game")
@game_options
@players_option
def command(game: str, variants: tuple[str, ...], settings: Settings, players: int | None) -> None:
    """Show a game's rulebook, and its options."""
    from ..screen import Screen

    Screen().rules(load_game(game, variants, settings), players, is_whole=True)
