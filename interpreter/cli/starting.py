"""Starts a game in the terminal: from its beginning, or from a scenario's position."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click

from ..bots.seats import EXPERT, HUMAN
from ..game import Game
from ..language.sections.piece_settings import names_a_piece
from ..lower.unit import Notes
from ..session.match import Match
from ..session.session import onlooker_of
from ..source.base.document import Mapping
from ..source.base.files import read_source
from ..source.base.problems import RulesError, printable
from .arguments import Settings, echo, load_game, seating
from .screen import Screen
from .steps import StepPrinter


class Start(NamedTuple):
    game: Game
    seats: list[str]
    seed: int
    # What has happened already.
    outcomes: Sequence[dict[str, Any]] = ()
    moves: Sequence[dict[str, Any]] = ()


def started(start: Start, names: Sequence[str], steps: StepPrinter | None) -> Match:
    game = replace(start.game, notes=Notes.STEPS) if steps else start.game
    trace = steps.trace if steps else None
    try:
        match = Match(game, start.seats, start.seed, names, start.outcomes, step_trace=trace)
    except RulesError:
        if steps and steps.trace.notes:  # those that led to the failure
            humans = [seat for seat, kind in enumerate(start.seats) if kind == HUMAN]
            layout = steps.trace.layout
            steps.show(Screen(), layout.names, onlooker_of(humans, layout))
        raise
    for record in start.moves:
        match.play_saved(record)
    return match


def from_scenario(
    path: Path,
    case_name: str | None,
    game: str | None,
    variants: Sequence[str],
    settings: Settings,
    players: int | None,
    seats: list[str] | None,
    seed: int | None,
) -> Start:
    """Unless --seats says otherwise, the person has the seat that is to move."""
    from ..checks.scenario import match_from, read_scenario

    options = {name: value for name, value in settings.items() if not names_a_piece(name)}
    if game is None and (variants or len(options) < len(settings)):
        raise click.UsageError("To change a scenario's rules, name the GAME as well.")
    rules = load_game(game, variants, settings).merged if game else None
    merged, cases = read_scenario(read_source(path), path, rules)
    reached = match_from(merged, _case(cases, case_name), options, seed)
    count, actor = len(reached.seats), reached.state.actor
    if {players, len(seats) if seats else None} - {None, count}:
        raise click.UsageError(f"This position has {count} players.")
    if actor is None:
        advice = "Take out its last moves, or give it more to 'play'."
        raise click.ClickException(f"play is over at the end of this case. {advice}")
    usual = [HUMAN if seat == actor else EXPERT for seat in range(count)]
    kinds = seating(reached.game, count, seats or usual, HUMAN, EXPERT)
    return Start(reached.game, kinds, reached.seed, reached.outcomes, reached.moves)


def _case(cases: list[Mapping], wanted: str | None) -> Mapping:
    names = [case.text("name") for case in cases]
    if wanted is None:
        if len(cases) > 1:
            echo(f"This is the first of {len(cases)} cases, '{names[0]}'. --case chooses another.")
        return cases[0]
    numbered = dict(enumerate(names, 1))
    fitting = [n for n, name in numbered.items() if wanted in (name, str(n))]
    fitting = fitting or [n for n, name in numbered.items() if wanted.casefold() in name.casefold()]
    if len(fitting) != 1:
        listed = "".join(f"\n  {n}) {numbered[n]}" for n in fitting or numbered)
        raise click.UsageError(printable(f"Give one of these to --case:{listed}"))
    return cases[fitting[0] - 1]
