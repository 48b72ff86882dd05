"""A bot of your own: cardrules simulate scopa --seats examples/agents/greedy_bot.py,random"""

from interpreter import Move, Turn


def choose(turn: Turn) -> Move:
    """Make the move that takes the most pieces, or else any."""

    def pieces_picked(move: Move) -> int:
        return sum(len(pick) for pick in move.picks.values() if isinstance(pick, list))

    return max(turn.random.sample(turn.moves, len(turn.moves)), key=pieces_picked)
