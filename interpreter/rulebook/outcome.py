"""Who has won, and why if the scores do not say."""

from typing import NamedTuple

from ..game import Game
from ..runtime.core.scores import tie_breaks_of_side
from ..runtime.state import State
from ..source.base.document import listed
from ..words.text import listing, number_text, say
from .phrases import Phrases
from .vocabulary import Vocabulary


class Outcome(NamedTuple):
    headline: str
    tie_break: str = ""


def outcome(game: Game, state: State) -> Outcome:
    """Of a game that is over."""
    layout, winners = state.layout, state.winners
    names = listing([state.names[seat] for seat in winners])
    wins = say("{players} win" if len(winners) > 1 else "{player} wins", names)
    if layout.wins_by_rule:
        losers = [name for seat, name in enumerate(state.names) if seat not in winners]
        if not (winners and losers):
            return Outcome(say("The game is won." if winners else "The game is lost."))
        if len(losers) == 1 < len(winners):
            return Outcome(say("{losers} loses.", losers[0]))
        return Outcome(f"{wins}.")
    scores = state.scores
    level = [side for side in layout.sides if scores[side[0]] == scores[winners[0]]]
    is_shared = len(winners) > len(layout.teams[winners[0]])
    wins = say("{players} share the win", names) if is_shared else wins
    if sum(map(len, level)) == len(winners):
        return Outcome(f"{wins}.")
    return Outcome(say("{ala_wins} on the tie-break.", wins), _tie_break(game, state, level))


def _tie_break(game: Game, state: State, level: list[tuple[int, ...]]) -> str:
    def name(side: tuple[int, ...]) -> str:
        return say(" with ").join(state.names[seat] for seat in side)

    keys = state.look(lambda: {side: tie_breaks_of_side(state, side[0]) for side in level})
    score = number_text(state.scores[level[0][0]])
    sentences = [say("{name} are level on {score}.", listing(list(map(name, level))), score)]
    written = listed(game.merged.document.section("scoring").get("tie_breaks"))
    for index, node in enumerate(written):
        figures = [say("{side} has {figure}", name(s), number_text(keys[s][index])) for s in level]
        measure = Phrases(Vocabulary(game)).measure(node)
        sentences.append(say("By {measure}, {figures}.", measure, listing(figures)))
        highest = max(keys[side][index] for side in level)
        level = [side for side in level if keys[side][index] == highest]
        if len(level) == 1:
            break
    return " ".join(sentences)
