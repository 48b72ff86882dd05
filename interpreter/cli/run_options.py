"""The options of the commands that play many games."""

import re
from collections.abc import Callable
from typing import Any

import click

from ..engines.choice import NATIVE, PYTHON
from ..game import new_seed
from .arguments import (
    FILE,
    SEED,
    Command,
    Settings,
    game_options,
    json_flag,
    players_option,
    seats_option,
    typed_text,
)

_SWEEP_VALUES = 50


def _sweep(_: click.Context, __: click.Parameter, text: str | None) -> list[Settings]:
    if text is None:
        return []
    name, _sign, listed = typed_text(text).partition("=")
    values = [value.strip() for value in listed.split(",") if value.strip()]
    if found := re.fullmatch(r" *(-?\d{1,15}) *\.\. *(-?\d{1,15}) *", listed):
        values = list(map(str, range(int(found[1]), int(found[2]) + 1)[: _SWEEP_VALUES + 1]))
    if not 0 < len(values) <= _SWEEP_VALUES:
        raise click.BadParameter(
            f"write OPTION=1..5 or OPTION=a,b, with up to {_SWEEP_VALUES} values"
        )
    return [{name.strip(): value} for value in values]


def games_option(words: str) -> Callable[[Command], Command]:
    return click.option("--games", type=click.IntRange(1, 10**9), metavar="N", help=words)


seed_option = click.option(
    "--seed",
    type=SEED,
    default=lambda: new_seed() % 999_999,
    metavar="N",
    help="Get the same figures again.",
)

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 512), metavar="N", help="How many cores; all by default."
)

scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")

report_option = click.option(
    "--report", type=FILE, metavar="FILE.html", help="Write a page with plots."
)

seconds_option = click.option(
    "--seconds",
    type=click.IntRange(1, 86_400),
    metavar="N",
    help="Take about so long over each game, on two cores; 60 by default. More trains better bots.",
)

_OPTIONS: list[Callable[[Any], Any]] = [
    game_options,
    players_option,
    seats_option,
    click.option("--rotate", is_flag=True, help="Move the bots one seat on for each game."),
    games_option("How many games; by default 1000, or of good play as many as there is time for."),
    seconds_option,
    seed_option,
    click.option(
        "--sweep",
        metavar="OPTION=1..5",
        callback=_sweep,
        help="Run for each value of an option, or of a piece as in knight.cost=1..4.",
    ),
    jobs_option,
    scheduler_option,
    click.option(
        "--engine",
        type=click.Choice([NATIVE, PYTHON]),
        default=NATIVE,
        help="What plays the games; native by default. The figures are the same.",
    ),
    report_option,
    click.option("--csv", type=FILE, help="Write a row a game."),
    json_flag,
]


def run_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def swept(sweep: list[Settings]) -> list[str]:
    return [f"{name}={value}" for change in sweep for name, value in change.items()]
