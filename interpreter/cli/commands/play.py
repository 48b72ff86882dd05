"""`cardrules play`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...bots.seats import EXPERT, HUMAN, thinks
from ...game import new_seed
from ...shell import command_line
from ...source.base.problems import printable
from ..arguments import (
    FILE,
    SEED,
    Settings,
    game_options,
    load_game,
    note_if_not_native,
    players_option,
    refuse_existing,
    seating,
    seats_option,
    trace_flag,
    typed_text,
)

if TYPE_CHECKING:
    pass


@click.command("play")
@click.argument("game", required=False)
@game_options
@players_option
@seats_option
@click.option("--names", metavar="NAME,…", default="", help="The players' names.")
@click.option("--seed", type=SEED, metavar="N", help="Play the same deal and dice again.")
@click.option("--save", type=FILE, help="Save here, not in the usual folder.")
@click.option(
    "--from",
    "scenario",
    type=FILE,
    metavar="SCENARIO",
    help="Play on from a scenario's position: by its own rules, unless GAME is given.",
)
@click.option("--case", metavar="NAME", help="With --from: the case's name or number.")
@trace_flag
def command(
    game: str | None,
    variants: tuple[str, ...],
    settings: Settings,
    players: int | None,
    seats: list[str] | None,
    names: str,
    seed: int | None,
    save: Path | None,
    scenario: Path | None,
    case: str | None,
    trace: bool,
) -> None:
    """Play a game, by default as one human against bots."""
    from ...session.saves.disk import SaveChanged, usual_path, write_save
    from ..starting import Start, from_scenario, started
    from ..steps import StepPrinter
    from ..terminal_game import TerminalGame

    if scenario:
        start = from_scenario(scenario, case, game, variants, settings, players, seats, seed)
    elif game is None or case:
        raise click.UsageError("--case needs --from." if game else "Name a GAME, or give --from.")
    else:
        loaded = load_game(game, variants, settings)
        kinds = seating(loaded, players, seats, HUMAN, EXPERT)
        start = Start(loaded, kinds, new_seed() if seed is None else seed)
    kinds, steps = start.seats, StepPrinter() if trace else None
    given = [printable(name.strip()) for name in typed_text(names).split(",")] if names else []
    if len(given) > len(kinds):
        raise click.UsageError(f"--names lists {len(given)}, but there are {len(kinds)} players.")
    match = started(start, given, steps)
    if save:
        advice = f"Choose another name, or go on with: cardrules resume {command_line(save)}"
        refuse_existing(save, advice)
        with suppress(SaveChanged):  # made in this very instant, which the game will tell
            write_save(save, match)
    if any(map(thinks, kinds)):
        note_if_not_native("plays the bots more slowly, and expert as search")
    TerminalGame(match, save or (usual_path(match) if match.humans else None), steps).run()
