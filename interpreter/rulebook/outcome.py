"""Who has won, and why if the scores do not say."""

from typing import NamedTuple

from ..game import Game
from ..runtime.core.scores import tie_breaks_of_side
from ..runtime.state import State
from ..source.base.document import listed
from ..words.text import listing, number_text
from .phrases import Phrases
from .vocabulary import Vocabulary


class Outcome(NamedTuple):
    headline: str
    tie_break: str = ""


def outcome(game: Game, state: State) -> Outcome:
    """Of a game that is over."""
    layout, winners = state.layout, state.winners
    names = listing([state.names[seat] for seat in winners])
    if layout.wins_by_rule:
        losers = [name for seat, name in enumerate(state.names) if seat not in winners]
        if not (winners and losers):
            return Outcome(f"The game is {'won' if winners else 'lost'}.")
        if len(losers) == 1 < len(winners):
            return Outcome(f"{losers[0]} loses.")
        return Outcome(f"{names} {'win' if len(winners) > 1 else 'wins'}.")
    scores = state.scores
    level = [side for side in layout.sides if scores[side[0]] == scores[winners[0]]]
    is_shared = len(winners) > len(layout.teams[winners[0]])
    verb = "share the win" if is_shared else "win" if len(winners) > 1 else "wins"
    if sum(map(len, level)) == len(winners):
        return Outcome(f"{names} {verb}.")
    return Outcome(f"{names} {verb} on the tie-break.", _tie_break(game, state, level))


def _tie_break(game: Game, state: State, level: list[tuple[int, ...]]) -> str:
    def name(side: tuple[int, ...]) -> str:
        return " with ".join(state.names[seat] for seat in side)

    keys = state.look(lambda: {side: tie_breaks_of_side(state, side[0]) for side in level})
    score = number_text(state.scores[level[0][0]])
    sentences = [f"{listing(list(map(name, level)))} are level on {score}."]
    written = listed(game.merged.document.section("scoring").get("tie_breaks"))
    for index, node in enumerate(written):
        figures = [f"{name(side)} has {number_text(keys[side][index])}" for side in level]
        sentences.append(f"By {Phrases(Vocabulary(game)).measure(node)}, {listing(figures)}.")
        highest = max(keys[side][index] for side in level)
        level = [side for side in level if keys[side][index] == highest]
        if len(level) == 1:
            break
    return " ".join(sentences)
