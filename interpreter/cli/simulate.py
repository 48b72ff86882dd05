"""The commands that play many games: simulate, compare and balance."""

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


def _precision(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    if text is None:
        return None
    number = text.strip().removesuffix("%").replace(",", ".")
    if not (re.fullmatch(r"[0-9]*\.?[0-9]+", number) and 0.05 <= float(number) <= 50):
        raise click.BadParameter("give percentage points from 0.05 to 50, such as 1 for ± 1%")
    return float(number)


def _games_option(words: str) -> Callable[[Command], Command]:
    return click.option("--games", type=click.IntRange(1, 10**9), metavar="N", help=words)


_seed_option = click.option(
    "--seed",
    type=SEED,
    default=lambda: new_seed() % 999_999,
    metavar="N",
    help="Get the same figures again.",
)
_jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 512), metavar="N", help="How many cores; all by default."
)
_scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on this Dask cluster."
)

_OPTIONS: list[Callable[[Any], Any]] = [
    game_options,
    players_option,
    seats_option,
    click.option("--rotate", is_flag=True, help="Move the bots one seat on for each game."),
    _games_option("How many games; 1000 by default."),
    _seed_option,
    click.option(
        "--sweep",
        metavar="OPTION=1..5",
        callback=_sweep,
        help="Run for each value of an option, or of a piece as in knight.cost=1..4.",
    ),
    _jobs_option,
    _scheduler_option,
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


def _swept(sweep: list[Settings]) -> list[str]:
    return [f"{name}={value}" for change in sweep for name, value in change.items()]


@click.command()
@click.argument("game")
@_run_options
def simulate(
    game: str, variants: tuple[str, ...], settings: Settings, sweep: list[Settings], **flags: Any
) -> None:
    """Play many games, and say what they show.

    The seats are random unless --seats says otherwise.
    """
    from .experiment import Experiment
    from .runs import Subject

    changes = [settings | change for change in sweep or [{}]]
    subjects = [
        Subject(load_game(game, variants, c), as_arguments(game, variants, c)) for c in changes
    ]
    Experiment(**flags).simulate(subjects, _swept(sweep))


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@_run_options
@click.option("--paired", is_flag=True, help="Play A and B on the same deals.")
@click.option(
    "--precision",
    metavar="POINTS",
    callback=_precision,
    help="Play until each change in a share is known to so many percentage points.",
)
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
    from .experiment import Experiment
    from .runs import pair_of

    pairs = [pair_of(a, b, variants, settings | change) for change in sweep or [{}]]
    Experiment(**flags).compare([subject for pair in pairs for subject in pair], _swept(sweep))


@click.command()
@click.argument("game")
@click.argument("changed", required=False)
@game_options
@players_option
@_games_option("How many games of good play; by default, what takes under a minute.")
@_seed_option
@_jobs_option
@_scheduler_option
@json_flag
def balance(
    game: str, changed: str | None, variants: tuple[str, ...], settings: Settings, **flags: Any
) -> None:
    """Say whether a game, or a change to it, is sound under good play.

    A change is a second game, or else --with or --set.
    """
    from .runs import Subject, pair_of
    from .study import study_balance

    if changed is None and not variants and not settings:
        study_balance([Subject(load_game(game), as_arguments(game, (), {}))], **flags)
    else:
        study_balance(pair_of(game, changed, variants, settings), **flags)
