"""The commands for one game in the terminal: play, resume and replay."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..bots.seats import EXPERT, HUMAN, is_built_in, thinks
from ..game import new_seed
from ..runtime.wording import counted
from ..shell import command_line
from ..source.problems import printable
from .arguments import (
    FILE,
    SEED,
    Settings,
    check_seats,
    echo,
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
    from ..saves.match import Match


@click.command()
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
def play(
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
    from ..saves.disk import SaveChanged, usual_path, write_save
    from .starting import Start, from_scenario, started
    from .steps import StepPrinter
    from .terminal_game import TerminalGame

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


def _latest_save() -> Path:
    from ..saves.disk import saves_folder

    saves = sorted(saves_folder().glob("*.json"), key=lambda path: path.stat().st_mtime_ns)
    if not saves:
        raise click.ClickException(f"there is no saved game in {saves_folder()}. Name a file.")
    return saves[-1]


@click.command()
@click.argument("file", type=FILE, required=False)
@seats_option
def resume(file: Path | None, seats: list[str] | None) -> None:
    """Go on with a saved game, by default the last one played."""
    from ..saves.record import read_record, restore
    from .terminal_game import TerminalGame

    file = file or _latest_save()
    match = restore(read_record(file), str(file))
    check_seats(match.game, seats)
    if seats and len(seats) != len(match.seats):
        raise click.UsageError(
            f"This game has {len(match.seats)} players, but --seats lists {len(seats)}."
        )
    # A save may come from a stranger, so it cannot make us run the Python that it names.
    if not seats and not all(is_built_in(k, match.game.strategies) for k in match.seats):
        listed = printable(",".join(match.seats))
        raise click.ClickException(
            f"'{file}' seats a bot of its own ({listed}). Say who plays with --seats."
        )
    match.seats = seats or match.seats
    TerminalGame(match, file).run()


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--seat", type=click.IntRange(1), metavar="N", help="Watch as this seat, from 1.")
@click.option("--all", "everything", is_flag=True, help="Show everything, hidden or not.")
@click.option("--scenario", type=FILE, metavar="FILE.yaml", help="Write the game as a scenario.")
@click.option("--moves", type=click.IntRange(0), metavar="N", help="Stop after this many moves.")
@trace_flag
def replay(
    file: Path | None,
    seat: int | None,
    everything: bool,
    scenario: Path | None,
    moves: int | None,
    trace: bool,
) -> None:
    """Go through a saved game step by step.

    By default it is shown as its one human saw it.
    """
    from ..saves.record import read_record, restore
    from .questions import export_scenario

    file = file or _latest_save()
    match = restore(read_record(file), str(file))
    if moves is not None:
        if moves > len(match.played):
            raise click.UsageError(f"This game has only {counted(len(match.played), 'move')}.")
        match.go_back(moves)
    if scenario:
        echo(export_scenario(match, scenario))
        return
    layout = match.state.layout
    if seat and (everything or seat > layout.seats):
        raise click.UsageError(f"Give either --all, or a --seat from 1 to {layout.seats}.")
    usual = match.humans[0] if len(match.humans) == 1 else layout.spectator
    viewer = layout.referee if everything else seat - 1 if seat else usual
    try:
        _step_through(match, viewer, trace)
    except (KeyboardInterrupt, EOFError):
        echo()


def _step_through(saved: "Match", viewer: int, trace: bool) -> None:
    from ..export.outcome import outcome
    from .display import show_result, show_table
    from .news import show_news
    from .screen import Screen
    from .starting import Start, started
    from .steps import StepPrinter

    steps = StepPrinter() if trace else None
    start = Start(saved.game, saved.seats, saved.seed, saved.outcomes)
    match, screen = started(start, saved.names, steps), Screen()
    stepping, lines_shown = sys.stdin.isatty(), 0
    for number, record in enumerate(saved.moves, 1):
        lines_shown = show_news(screen, match, viewer, lines_shown, steps=steps)
        if stepping:
            show_table(screen, match.state.view_for(viewer))
            question = f"\nMove {number} of {len(saved.moves)}. Enter, 'end' or 'quit' > "
            if (typed := input(question).strip()) in ("quit", "q"):
                return
            stepping = typed != "end"
        match.play_saved(record)
    show_news(screen, match, viewer, lines_shown, steps=steps)
    show_table(screen, view := match.state.view_for(viewer))
    if match.state.over:
        show_result(screen, view, outcome(match.game, match.state))
