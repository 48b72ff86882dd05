"""Watches a few random games, to see where each component's cards should be traded."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from ...game import Game
from ...runtime.core.layout import Layout
from ...runtime.state import State
from ...source.base.problems import RulesError
from .trading import Market

_GAMES, _MOST_MOVES = 12, 1_500


class _Survey:
    """It counts for each component."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # By the names of zones: how many pieces were first picked from a player's own, and how
        # many picks were from a common one that the player could see.
        self.own: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.common: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # Of the pieces that a player could have picked and did not: by how many more went to
        # another player before that player's next pick, than stayed.
        self.passed_on: Counter[str] = Counter()

    def watch(self, state: State, random: Random, most_moves: int) -> None:
        layout, picked, left = self.layout, set[int](), dict[int, list[int]]()
        while not state.over and len(state.history) < most_moves:
            seat, move = state.actor or 0, random.choice(state.legal)
            for piece in move.pieces():
                zone, kind = layout.zones[state.at[piece]], layout.pieces[piece].kind
                if zone.owner is None and zone.sees >> seat & 1:
                    self.common[kind][zone.name] += 1
                elif zone.owner == seat and piece not in picked:
                    picked.add(piece)
                    self.own[kind][zone.name] += 1
                    for other in left.pop(seat, ()):
                        owner = layout.zones[state.at[other]].owner
                        self.passed_on[layout.pieces[other].kind] += (
                            1 if owner not in (seat, None) else -1
                        )
                    left[seat] = [p for p in state.zones[state.at[piece]] if p not in move.pieces()]
            state.play(move)


def markets_of(game: Game, players: int) -> dict[str, Market]:
    """For each component that has several faces. Dice have none."""
    layout, random, moves = game.program(players).layout, Random(0), 0
    survey = _Survey(layout)
    for seed in range(_GAMES):
        with suppress(RulesError):
            survey.watch(state := game.start(players, seed), random, _MOST_MOVES - moves)
            moves += len(state.history)
    markets = {c.name: _market(survey, c.name, c.start) for c in game.rules.components}
    return {name: market for name, market in markets.items() if len(market.faces) > 1}


def _market(survey: _Survey, component: str, start: str) -> Market:
    """A card is traded in the zone that players first play it from, such as a hand.

    Where cards are taken instead, from a row or a hand that is passed on, the one that is being
    taken is traded. One that is never picked is traded wherever its player has it.
    """
    layout, faces = survey.layout, defaultdict[int, list[int]](list)
    for number, piece in enumerate(layout.pieces):
        if piece.kind == component and not piece.sides:
            faces[layout.face_numbers[number]].append(number)
    order = {face: place for place, face in enumerate(faces)}
    picks = survey.own[component] or survey.common[component]
    names = [name for name, _ in picks.most_common(1)]
    names = names or [zone.name for zone in layout.zones if zone.owner is not None]
    is_taken = survey.passed_on[component] > 0 if survey.own[component] else bool(picks)
    unseen = [zone.name for zone in layout.zones[:-1] if zone.sees == layout.mask([])]
    return Market(
        list(faces.values()),
        [order.get(face, -1) for face in layout.face_numbers],
        [zone.name in names for zone in layout.zones],
        [zone.name in (start, *names, *unseen) for zone in layout.zones],
        is_taken,
    )
