import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import interpreter
from interpreter.checks.validate import validate
from interpreter.game import load, load_text
from interpreter.source.base import bundled
from interpreter.source.base.files import source_from_text

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "interpreter"]
GAMES = list(bundled.games())
RULESETS = [*GAMES, *bundled.variants()]
# Seconds to wait. It only ends a test that hangs, so the busiest machine must not reach it.
PATIENCE = 300
FIRST_GAMES = ["bitwa-na-morzu", "re-dei-sette-mari"]
# Tables, and games in this process that are given no seed, draw theirs from this. So a test cannot
# fail by the luck of the deal, and `DEALS=7 tests/run` tries others.
DEALS = int(os.environ.get("DEALS", "0"))
IS_THOROUGH = bool(os.environ.get("THOROUGH"))


def loaded(name):
    """A bundled game, which tests/sharing.py keeps for the next test."""
    return interpreter.load(name)


def trials(quick, thorough):
    """How many cases to try. The second is for `tests/run --thorough`."""
    return thorough if IS_THOROUGH else quick


def awaited(coroutine):
    with ThreadPoolExecutor(1) as thread:  # Playwright may have left an event loop in this one
        return thread.submit(asyncio.run, coroutine).result()


def interrupt(process, how):
    """Signal a process at its prompt, and wait for it to end.

    Python sees a signal that comes just before it starts to read only when the read returns.
    """
    process.send_signal(how)
    with suppress(BrokenPipeError):
        os.write(process.stdin.fileno(), b"\n")
    process.wait(PATIENCE)


def positions(state, seed=0, most=None):
    """Plays at random, giving the state before each move and at the end."""
    rng = Random(seed)
    yield state
    while not state.over and len(state.history) != most:
        state.play(rng.choice(state.moves()))
        yield state


def played(state, seed=0, most=None):
    *_, last = positions(state, seed, most)
    return last


def problems_of(*arguments, **keywords):
    with pytest.raises(interpreter.RulesError) as caught:
        interpreter.load(*arguments, **keywords)
    return caught.value.problems


def zone(view, key):
    return next(zone["pieces"] for zone in view["zones"] if zone["key"] == key)


def names_in(view, key):
    return [piece.get("name") for piece in zone(view, key)]


def play(state, *moves):
    for text in moves:
        state.play(next(move for move in state.moves() if str(move) == text))
    return state


def tiny_game(steps, declarations="", players=2):
    """Six numbered cards in a hidden deck, and whatever a test adds."""
    return (
        f"format: 1\nname: Tiny\nplayers: {players}\n"
        "components:\n  cards: {start: deck, every: {value: 1..6}, name: 'c{value}'}\n"
        "  die: {faces: 1..6}\n"
        "zones:\n  deck: {seen_by: nobody}\n  table: {seen_by: all}\n"
        "  hand: {each: player, seen_by: owner}\n  sleeve: {each: player, seen_by: owner}\n"
        f"scoring: {{points: {{held: sum(hand by value)}}}}\nplay: {steps}\n{declarations}\n"
    )


def pack_game(text, players=2):
    """The standard pack, a hand each, a table, points awarded in play, and what a test adds."""
    zones = (
        ""
        if "zones:" in text
        else "zones: {hand: {each: player, seen_by: owner}, table: {seen_by: all}}\n"
    )
    scoring = "" if "scoring:" in text else "scoring: {points: {won: {about: Won.}}}\n"
    return (
        f"format: 1\nname: Pack\ninclude: standard-deck\nplayers: {players}\n"
        f"{zones}{scoring}{text}\n"
    )


def many_effects(cards, places):
    listed = "".join(
        f"      c{n}: {{effect: [{{add: {{total: {n}}}}}, {{if: total > {n}, ask: go}}]}}\n"
        for n in range(cards)
    )
    return (
        f"format: 1\nname: Many\nplayers: 1\ncomponents:\n  cards:\n    start: deck\n"
        f"    list:\n{listed}"
        "zones: {deck: {seen_by: all}}\nvariables: {total: 0}\nactions: {go: {}}\n"
        "scoring: {points: {all: total}}\nplay:\n  for: player\n  in: players\n  do:\n"
        + "".join(f"  - resolve: 'item(deck, {cards - n})'\n" for n in range(places))
    )


def many_auras(cards):
    """Each card changes the others, and has a trigger that reads what they have changed."""
    listed = "".join(
        f"      c{n}: {{power: {n % 5}, gives: {{to: 'field where power > {n % 4}', power: 1}},\n"
        f"        whenever: {{after: go, if: it.power > {n % 7}, do: {{score: 1, as: won}}}}}}\n"
        for n in range(cards)
    )
    return (
        "format: 1\nname: Auras\nplayers: 2\n"
        f"components:\n  cards:\n    start: deck\n    while_in: field\n    list:\n{listed}"
        "zones:\n  deck: {seen_by: nobody}\n  hand: {each: player, seen_by: owner}\n"
        "  field: {each: player, seen_by: all}\n"
        "actions: {go: {pick: {card: hand}, do: {move: card, to: field}}}\n"
        "play: [shuffle: deck, {deal: 7, from: deck, to: hand}, {turns: go, until: no(hand)}]\n"
        "scoring: {points: {won: {about: Won.}}}\n"
    )


def source(text):
    return source_from_text("game.yaml", text)


def start(text, seed=1):
    return interpreter.load(source(text)).start(seed=seed)


def as_an_old_save(text):
    """The start of the game, with the meaning that its rules have in a save of format 1."""
    return load_text(load(source(text)).text, {}, save_format=1).start(seed=1)


def reported(text, *codes):
    """What `validate` says, of these codes or else of all but that it lacks uses and moves."""
    problems = validate(source(text)).problems
    return [p for p in problems if (p.code in codes if codes else not _is_a_lack(p))]


def _is_a_lack(problem):
    return problem.code in ("unused", "no-moves") and problem.severity == "warning"


def write_exactly(name, data):
    """Text or bytes, with line ends as they are. None leaves the file missing."""
    if data is not None:
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def log_of(state, seat=0):
    return state.view(seat)["log"]


def variable(view, name, owner=None):
    return next(v for v in view["variables"] if (v["name"], v["owner"]) == (name, owner))


def whole_view(state):
    return state.view_for(state.layout.referee)
