"""Checks that two games which differ only in what a seat cannot know look the same to it.

The evaluator says what each seat has been shown. The engine's own knowledge plays no part in that.
"""

from collections import Counter
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from interpreter import Game, State, Turn
from interpreter.bots.turn import imagine
from interpreter.explain.why import Questions
from interpreter.lower.unit import Notes
from interpreter.runtime.core.chance import Chance
from interpreter.runtime.knowledge.step_trace import StepTrace
from interpreter.runtime.presenting.scenes import Story
from interpreter.web.table.drawings import Drawings
from interpreter.web.table.scenes import scenes_json
from interpreter.web.table.targets import Targets

from ..bots.observing import check_recall, given_to_expert, observed
from ..helpers import trials
from .agreement import Enough, attempt
from .evaluator import Evaluator
from .functions import Failure

MOST_DECISIONS, CHANGES = 10, 6


class Altered(Chance):
    """The seed's own chance, but for one shuffle, roll or lot."""

    __slots__ = ("left", "salt")

    def __init__(self, seed, nth, salt):
        super().__init__(seed)
        self.left, self.salt = nth, salt

    def copy(self):
        twin = super().copy()
        twin.left, twin.salt = self.left, self.salt
        return twin

    def shuffle(self, pieces, name):
        super().shuffle(pieces, name)
        self.left -= 1
        if self.left == -1 and len(pieces) > 1:
            a, b = Random(self.salt).sample(range(len(pieces)), 2)
            pieces[a], pieces[b] = pieces[b], pieces[a]

    def choose(self, kind, items, name):
        index = self.below(len(items))
        self.left -= 1
        return items[(index + (self.left == -1)) % len(items)]


class Moment(NamedTuple):
    sights: list
    move: tuple
    index: int


class Stage(NamedTuple):
    """A game at a decision, with the scenes that led there."""

    game: Game
    state: State
    scenes: list
    chance: Chance

    def shown_to(self, seat):
        return scenes_json(self.state, self.scenes, seat, Drawings(self.game, {}))

    def told_to(self, seat):
        """What `why` says of each piece, and `--trace` of each step so far."""
        return self.state.actor == seat and whys(self.game, self.state), self.steps_seen_by(seat)

    def steps_seen_by(self, seat):
        trace, layout = StepTrace(), self.state.layout
        state = with_step_notes(self.game).start_watched(
            layout.players, 0, self.chance, step_trace=trace
        )
        for move in self.state.history:
            state.play(state.legal[state.legal.index(move)])
        return [
            (note.place, {k: v.text(layout, layout.names, seat) for k, v in note.values.items()})
            for note in trace.notes
            if note.audience >> seat & 1
        ]


@lru_cache(maxsize=1)
def with_step_notes(game):
    return replace(game, notes=Notes.STEPS)


def whys(game, state):
    """For each place on the table, as a page names them."""
    questions, targets = Questions(game, state), Targets(state)
    names = [
        f"{z}.{place}" for z, here in enumerate(state.zones[:-1]) for place in range(len(here))
    ]
    return [questions.about_piece(targets.piece_called(name)) for name in names], questions.limits()


def course(game, chance, choose):
    """What each seat had been shown at each decision, and the move that was then made."""
    moments = []

    def decide(seat, moves):
        index = choose(len(moments), moves)
        moments.append(Moment([sights[:] for sights in evaluator.sights], moves[index], index))
        if len(moments) == MOST_DECISIONS:
            raise Enough
        return index

    evaluator = Evaluator(game, game.player_counts[0], chance.copy(), decide)
    with suppress(Enough, Failure):
        evaluator.play()
    return moments


def stages_of(game, chance, moments):
    program, story = game.program(game.player_counts[0]), Story()
    state = State(program, 0, chance, program.layout.names, watched=True, follower=story)
    for number, moment in enumerate(moments):
        yield Stage(game, state.copy(), [copy(scene) for scene in story.scenes], chance)
        if number + 1 < len(moments):
            state.play(state.legal[moment.index])


def whole(state):
    """All of a state, and of a game that goes on from it."""
    found = [repr((state.zones, state.slots, state.frame, state.stack, state.sealed, state.legal))]
    for _ in range(3):
        found.append(attempt(lambda: state.view_for(state.layout.referee)))
        if state.legal:
            attempt(lambda: state.play(state.legal[0]))
    return found


def as_seen(state, seat):
    view = attempt(lambda: state.view(seat))
    moves = [str(move) for move in Turn(state, Random(0)).moves] if state.actor == seat else None
    resampled = attempt(lambda: state.resample(seat, 1))
    if resampled == "fails":
        return view, moves, None
    again = attempt(lambda: resampled.copy().view(seat))
    assert again == view or "fails" in (again, view)
    return view, moves, whole(resampled), moves and searched(state)


def searched(state):
    """All that a search or a learned player is handed, with a deal that it might ask for."""
    turn = Turn(state, Random(0))
    _, deals = imagine(turn, turn.moves)
    check_recall(state)
    handed = repr((deals.known, deals.plan, deals.known or deals.reworked(1)))
    return handed, attempt(lambda: observed(state)), given_to_expert(state)


def check_secrecy(game, seed, warns):
    """`warns()` says whether the validator warns of a leak. Gives counts of what was compared."""
    rng, counts = Random(seed), Counter()
    first = course(game, Chance(seed), lambda number, moves: rng.randrange(len(moves)))
    ours = list(stages_of(game, Chance(seed), first)) if first else []
    for _ in range(CHANGES if first else 0):
        changes_a_move = rng.random() < 0.3
        changed = rng.randrange(len(first)) if changes_a_move else None
        chance = Altered(
            seed, 10**9 if changes_a_move else rng.choice([0, 0, rng.randrange(8)]), rng.random()
        )

        def choose(number, moves, changed=changed):
            wanted = first[min(number, len(first) - 1)]
            alike = [n for n, move in enumerate(moves) if move[0] == wanted.move[0]] or [0]
            if number == changed:
                return rng.choice(alike)
            return (
                moves.index(wanted.move)
                if wanted.move in moves
                else min(alike, key=lambda n: abs(n - wanted.index))
            )

        second = course(game, chance, choose)
        theirs = list(stages_of(game, chance, second)) if second else []
        for seat in range(game.player_counts[0]):
            counts += compare(seat, list(zip(first, second, ours, theirs, strict=False)), warns)
    return counts


def lists_a_piece_twice(state):
    lists = [state.slots[v.slot] for v in state.layout.piece_variables if v.shape.depth]
    return any(len(set(pieces)) < len(pieces) for pieces in lists)


def compare(seat, moments, warns):
    counts, last = Counter(), None
    for one, other, *stages in moments:
        ours, theirs = (stage.state for stage in stages)
        if (ours.actor, ours.is_offering) != (theirs.actor, theirs.is_offering):
            break  # one game has stopped for a reaction; test_reactions.py compares those
        if one.sights[seat] != other.sights[seat]:
            meant = [[(s.meant, s.routes) for s in moment.sights[seat]] for moment in (one, other)]
            if meant[0] == meant[1] and as_seen(ours, seat)[:2] != as_seen(theirs, seat)[:2]:
                assert warns(), f"seat {seat} can tell after {len(ours.history)} moves, unwarned"
                counts["leaks that are warned of"] += 1
            break
        if (ours.zones, ours.slots, ours.history) != (theirs.zones, theirs.slots, theirs.history):
            last, last_stages = (ours, theirs), stages
    if (
        last
        and any(map(lists_a_piece_twice, last))
        and as_seen(last[0], seat) != as_seen(last[1], seat)
    ):
        assert warns(), f"seat {seat} can tell which piece is listed twice, unwarned"
        counts["leaks that are warned of"] += 1
    elif last:
        assert as_seen(last[0], seat) == as_seen(last[1], seat)
        assert last_stages[0].shown_to(seat) == last_stages[1].shown_to(seat)
        if len(last[0].history) % trials(3, 1) == 0:
            told = [stage.told_to(seat) for stage in last_stages]
            assert told[0] == told[1]
        counts["pairs that look alike"] += 1
    return counts
