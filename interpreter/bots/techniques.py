"""The parts of the search that can be turned off, so that a benchmark can measure each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Techniques:
    tree: bool = True
    policy: bool = True
    pooling: bool = True
    by_action: bool = True
    strategy: bool = True
    mixing: bool = True
    stopping_early: bool = True
    # With a learned player: whether deals are weighed by how likely they make the others' moves.
    reading: bool = True
    # With one too: whether a move must do clearly better to displace one that it likes more.
    trusting: bool = True
    # And whether a playout counts for less and less, beside what the player expected along the way.
    fading: bool = False
    # What a win counts for beside the lead in points, where every playout reaches the end.
    win_weight: float = 1.0
