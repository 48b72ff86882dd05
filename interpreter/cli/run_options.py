"""The options of the commands that play many games."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import click

from ..engines.choice import NATIVE, PYTHON
from ..game import new_seed
from ..source.base.problems import printable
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
_END = r"(-?\d{1,15}(?:\.\d{1,4})?)"


class _WholeNumber(click.IntRange):
    name = "whole number"


def read_range(text: str, most: int, flag: str) -> tuple[str, list[str]]:
    """A name and its values. A range has steps of its last digit, so 0..1.0 has eleven values."""
    name, _sign, listed = typed_text(text).partition("=")
    values = [value.strip() for value in listed.split(",") if value.strip()]
    if found := re.fullmatch(rf" *{_END} *\.\. *{_END} *", listed):
        low, high = map(Decimal, found.groups())
        step = Decimal(10) ** -max(len(end.partition(".")[2]) for end in found.groups())
        count = min(math.floor((high - low) / step) + 1, most + 1)
        values = [str(low + number * step) for number in range(count)]
    elif meant := re.fullmatch(r" *(\d[\d.,]*?) *(?:[-–:…]|\.{2,3}|to) *(\d[\d.,]*) *", listed):
        ends = "..".join(end.replace(",", ".") for end in meant.groups())
        message = f"write a range with two dots, and a decimal with one: {name.strip()}={ends}"
        raise click.BadParameter(printable(message), param_hint=flag)
    if not (name.strip() and 0 < len(values) <= most):
        message = f"write OPTION=1..5 or OPTION=a,b, with up to {most:,} values"
        raise click.BadParameter(message, param_hint=flag)
    return name.strip(), values


def _sweep(_: click.Context, __: click.Parameter, text: str | None) -> list[Settings]:
    if text is None:
        return []
    name, values = read_range(text, _SWEEP_VALUES, "'--sweep'")
    return [{name: value} for value in values]


def games_option(words: str) -> Callable[[Command], Command]:
    return click.option("--games", type=_WholeNumber(1, 10**9), metavar="N", help=words)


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
    type=_WholeNumber(1, 86_400),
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
