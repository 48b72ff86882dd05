"""Checks that the native engine does all that the Python engine does, move for move."""

from collections.abc import Callable
from random import Random

from interpreter import PlayError, State, Turn
from interpreter.analysis.ledger import RANDOM_GAMES
from interpreter.analysis.uses import number_uses
from interpreter.bots.halving import SEARCH, Budget
from interpreter.bots.random_games import random_move, start_game
from interpreter.bots.seats import Bots
from interpreter.bots.techniques import Techniques
from interpreter.bots.turn import imagine
from interpreter.runtime.core.chance import Chance, digits_of, seed_of
from interpreter.runtime.core.machine import Machine
from interpreter.runtime.core.running import make_move, position_of
from interpreter.runtime.core.scores import leaders_of, points_by_seat, scores_of
from interpreter.runtime.core.subset import FAULTS, Entry, keep

FAILS = "fails"


def everything(machine: Machine) -> object:
    legal = [machine.legal[index] for index in range(len(machine.legal))]
    return (position_of(machine), legal, machine.over, machine.opener, machine.work_left)


def outcome(machine: Machine) -> object:
    depth = machine.depth
    try:
        scores = scores_of(machine)
        return (scores, points_by_seat(machine), leaders_of(machine, scores))
    except FAULTS:
        machine.depth = depth  # as the game goes on here
        return FAILS


def play_and_report(
    machine: Machine, run: list[int], number: int, most: int, report: Callable[[object], None]
) -> bool:
    try:
        draws = start_game(machine, run, number, keep())
        for made in range(most):
            report((everything(machine), outcome(machine)))
            if machine.over:
                break
            make_move(machine, random_move(machine, draws, made))
    except FAULTS:
        report(FAILS)
    return True


REPORTED_GAME = Entry(play_and_report, Chance)


def plain(value):
    return tuple(map(plain, value)) if isinstance(value, tuple | list | range) else value


def python_reports(program, seed, most):
    """By way of a State and of Bots, as `play` goes."""
    bots = Bots(["random"] * program.layout.players, seed)
    try:
        state = State(program, seed, Chance(seed), program.layout.names)
        for _ in range(most):
            yield plain((everything(state), outcome(state.unwatched_copy())))
            if state.over:
                break
            state.play(bots.choose(state))
    except PlayError:
        yield FAILS


def check_game(program, run, number, most=300):
    """Gives the last report. The native code is called directly, so Python cannot stand in."""
    native = []
    program.natively(REPORTED_GAME)(digits_of(run), number, most, native.append)
    expected = list(python_reports(program, seed_of(run, number), most))
    for made, (ours, theirs) in enumerate(zip(native, expected, strict=False)):
        assert (made, ours) == (made, theirs)
    assert len(native) == len(expected)
    return native[-1]


def has_ended(report):
    return report == FAILS or report[0][2]


def on_both_engines(program, entry, *arguments):
    native = program.natively(entry)(*arguments)
    assert native == entry.function(Machine.blank(program), *arguments)
    return native


def check_ledger(program, run, first, stop):
    names, _ = number_uses(program, range(len(program.at))[:3])
    return on_both_engines(program, RANDOM_GAMES, names, digits_of(run), first, stop)


def check_search(program, seed, decisions, playouts):
    """At each of a random game's first decisions. Gives the moves that the search preferred."""
    state, rng, found = State(program, seed, Chance(seed), program.layout.names), Random(seed), []
    while not state.over and len(state.history) < decisions:
        moves = Turn(state, rng).moves[:6]
        _, deals = imagine(Turn(state, rng), moves)
        budget = Budget(playouts, len(moves), min(len(moves), 2), True)
        techniques = Techniques(win_weight=rng.choice([1.0, 4.0]))
        verdict = on_both_engines(program, SEARCH, deals, budget, techniques, rng.getrandbits(60))
        found.append(verdict.arms[0].index)
        state.play(rng.choice(state.legal))
    return found
