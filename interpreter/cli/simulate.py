"""The commands that play many games: simulate and compare."""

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
    as_arguments,
    game_options,
    json_flag,
    load_game,
    load_pair,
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


_OPTIONS: list[Callable[[Any], Any]] = [
    game_options,
    players_option,
    seats_option,
    click.option("--rotate", is_flag=True, help="Move the bots one seat on for each game."),
    click.option(
        "--games",
        type=click.IntRange(1, 10**9),
        default=1000,
        metavar="N",
        help="How many games; 1000 by default.",
    ),
    click.option(
        "--seed",
        type=SEED,
        default=lambda: new_seed() % 999_999,
        metavar="N",
        help="Get the same figures again.",
    ),
    click.option(
        "--sweep", metavar="OPTION=1..5", callback=_sweep, help="Run for each value of an option."
    ),
    click.option(
        "--jobs", type=click.IntRange(1, 512), metavar="N", help="How many cores; all by default."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."),
    click.option(
        "--engine",
        type=click.Choice([NATIVE, PYTHON]),
        default=NATIVE,
        help="What plays the games; native by default. The figures are the same.",
    ),
    click.option("--report", type=FILE, metavar="FILE.html", help="Write a page with plots."),
    click.option("--csv", type=FILE, help="Write a row a game."),
    json_flag,
]


def _run_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("game")
@_run_options
def simulate(
    game: str, variants: tuple[str, ...], settings: Settings, sweep: list[Settings], **flags: Any
) -> None:
    """Play many games, and say what they show.

    The seats are random unless --seats says otherwise.
    """
    from .experiment import Experiment, Subject

    changes = [settings | change for change in sweep or [{}]]
    subjects = [
        Subject(load_game(game, variants, c), as_arguments(game, variants, c)) for c in changes
    ]
    Experiment(**flags).simulate(subjects, bool(sweep))


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@_run_options
def compare(
    a: str,
    b: str | None,
    variants: tuple[str, ...],
    settings: Settings,
    sweep: list[Settings],
    **flags: Any,
) -> None:
    """Simulate games A and B, and say what changed.

    --with and --set change both. Without B, they make B out of A.
    """
    from .experiment import Experiment, Subject

    subjects = []
    for change in sweep or [{}]:
        old, new = load_pair(a, b, variants, settings | change)
        subjects += [
            Subject(
                old, as_arguments(a, variants, settings | change) if b else as_arguments(a, (), {})
            ),
            Subject(new, as_arguments(b or a, variants, settings | change)),
        ]
    Experiment(**flags).compare(subjects, bool(sweep))
