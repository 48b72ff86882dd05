"""`cardrules replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...words.text import counted
from ..arguments import FILE, echo, trace_flag

if TYPE_CHECKING:
    from ...session.match import Match
from ..arguments import latest_save


@click.command("replay")
@click.argument("file", type=FILE, required=False)
@click.option("--seat", type=click.IntRange(1), metavar="N", help="Watch as this seat, from 1.")
@click.option("--all", "everything", is_flag=True, help="Show everything, hidden or not.")
@click.option("--scenario", type=FILE, metavar="FILE.yaml", help="Write the game as a scenario.")
@click.option("--moves", type=click.IntRange(0), metavar="N", help="Stop after this many moves.")
@trace_flag
def command(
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
    from ...session.saves.record import read_record, restore
    from ..questions import export_scenario

    file = file or latest_save()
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
    from ...rulebook.outcome import outcome
    from ..display import show_result, show_table
    from ..news import show_news
    from ..screen import Screen
    from ..starting import Start, started
    from ..steps import StepPrinter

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
