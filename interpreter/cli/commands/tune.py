"""`cardrules tune`."""

from typing import Any

import click

from ..arguments import FILE, game_options, json_flag, players_option
from ..run_options import jobs_option, scheduler_option, seconds_option, seed_option


@click.command("tune")
@click.argument("game")
@click.argument("more", nargs=-1, metavar="")
@click.option(
    "--vary",
    multiple=True,
    required=True,
    metavar="NAME=RANGE",
    help="An option or a piece's value that may change: bonus=0..10, knight.cost=2,4,6.",
)
@click.option(
    "--goal",
    "goals",
    multiple=True,
    default=["fair"],
    metavar="GOAL",
    help="fair, equal-cards, or a figure such as minutes=20 or MEASURE=3..5; fair by default.",
)
@click.option("--out", type=FILE, metavar="FILE.yaml", help="Write a variant with the values.")
@game_options
@players_option
@seconds_option
@seed_option
@jobs_option
@scheduler_option
@json_flag
def command(more: tuple[str, ...], vary: tuple[str, ...], **flags: Any) -> None:
    """Find the values with which a game meets a goal.

    It looks for the smallest change that does so under good play.
    Give --vary for each value, and --goal for each goal. It takes a few minutes.
    """
    from ..tuning import Tuning

    Tuning(ranges=[*vary, *more], **flags).carry_out()
