"""The commands for one game in the terminal: play, resume and replay."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..bots.seats import EXPERT, HUMAN, is_built_in, thinks
from ..game import new_seed
from ..shell import command_line
from ..source.problems import RulesError, printable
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
    typed_text,
)

if TYPE_CHECKING:
    from ..saves.match import Match


@click.command()
@click.argument("game")
@game_options
@players_option
@seats_option
@click.option("--names", metavar="NAME,…", default="", help="The players' names.")
@click.option("--seed", type=SEED, metavar="N", help="Play the same deal and dice again.")
@click.option("--save", type=FILE, help="Save here, not in the usual folder.")
def play(
    game: str,
    variants: tuple[str, ...],
    settings: Settings,
    players: int | None,
    seats: list[str] | None,
    names: str,
    seed: int | None,
    save: Path | None,
) -> None:
    """Play a game, by default as one human against bots."""
    from ..saves.disk import SaveChanged, usual_path, write_save
    from ..saves.match import Match
    from .terminal_game import TerminalGame

    loaded = load_game(game, variants, settings)
    kinds = seating(loaded, players, seats, HUMAN, EXPERT)
    given = [printable(name.strip()) for name in typed_text(names).split(",")] if names else []
    if len(given) > len(kinds):
        raise click.UsageError(f"--names lists {len(given)}, but there are {len(kinds)} players.")
    match = Match(loaded, kinds, new_seed() if seed is None else seed, given)
    if save:
        advice = f"Choose another name, or go on with: cardrules resume {command_line(save)}"
        refuse_existing(save, advice)
        with suppress(SaveChanged):  # made in this very instant, which the game will tell
            write_save(save, match)
    if any(map(thinks, kinds)):
        note_if_not_native("plays the bots more slowly, and expert as search")
    TerminalGame(match, save or (usual_path(match) if match.humans else None)).run()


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
@click.option(
    "--scenario", type=FILE, metavar="FILE.yaml", help="Write a finished game as a scenario."
)
def replay(file: Path | None, seat: int | None, everything: bool, scenario: Path | None) -> None:
    """Go through a saved game step by step.

    By default it is shown as its one human saw it.
    """
    from ..saves.record import read_record, restore

    file = file or _latest_save()
    record = read_record(file)
    match = restore(record, str(file))
    if scenario:
        _export(match, scenario)
        return
    layout = match.state.layout
    if seat and (everything or seat > layout.seats):
        raise click.UsageError(f"Give either --all, or a --seat from 1 to {layout.seats}.")
    usual = match.humans[0] if len(match.humans) == 1 else layout.spectator
    viewer = layout.referee if everything else seat - 1 if seat else usual
    try:
        _step_through(match, viewer)
    except (KeyboardInterrupt, EOFError):
        echo()


def _step_through(saved: "Match", viewer: int) -> None:
    from ..export.outcome import outcome
    from ..saves.match import Match
    from .display import show_result, show_table
    from .news import show_news
    from .screen import Screen

    match = Match(saved.game, saved.seats, saved.seed, saved.names, saved.outcomes)
    screen, moves = Screen(), saved.state.history
    stepping, lines_shown = sys.stdin.isatty(), 0
    for number, move in enumerate(moves, 1):
        lines_shown = show_news(screen, match, viewer, lines_shown)
        if stepping:
            show_table(screen, match.state.view_for(viewer))
            typed = input(f"\nMove {number} of {len(moves)}. Enter, 'end' or 'quit' > ").strip()
            if typed in ("quit", "q"):
                return
            stepping = typed != "end"
        match.play(move)
    show_news(screen, match, viewer, lines_shown)
    show_table(screen, view := match.state.view_for(viewer))
    if match.state.over:
        show_result(screen, view, outcome(match.game, match.state))


def _export(match: "Match", path: Path) -> None:
    from ..export.scenario import check_readable, scenario_text
    from ..saves.atomic import write_text

    if not match.state.over:
        raise click.ClickException("only a finished game can become a scenario. Resume it first.")
    rules = path.with_name(f"{path.stem}-rules.yaml")
    refuse_existing(path)
    refuse_existing(rules)
    scenario = scenario_text(match, typed_text(rules.name))
    try:
        check_readable(scenario, match.game.text)
    except RulesError as error:
        reason = printable(error.problems[0].message)
        raise click.ClickException(f"this game's scenario could not be run: {reason}.") from None
    write_text(rules, match.game.text)
    write_text(path, scenario)
    echo(f"Wrote {path}, and its rules as {rules}. Run it with 'cardrules test'.")
