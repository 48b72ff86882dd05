"""Who wins: whether a seat or a place has an edge, and whether a lone side has a chance."""

import math
from typing import NamedTuple

from ..run import Run
from ..statistics import ERROR_RATE, FEWEST_GAMES, Measure, doubt, reach
from .remarks import SELDOM, Remark, share

# A smaller edge than the first is no fault. If the second could be missed, the games are too few.
_SLIGHT, _TOO_COARSE = 0.01, 0.03
_MOSTLY = 0.5


class Seat(NamedTuple):
    """A seat, or a place in the turn order."""

    name: str
    wins: Measure
    even: float

    @property
    def edge(self) -> float:
        return self.wins.mean - self.even

    @property
    def largest_edge(self) -> float:
        """That would fit the games."""
        return max(abs(end - self.even) for end in self.wins.interval(share=True) or [0, 1])


def _place(number: int) -> str:
    if number < 2:
        return ("Whoever starts", "Whoever follows the starter")[number]
    return f"Whoever sits {number} after the starter"


def _is_never_won(run: Run) -> bool:
    return not any(run.side_measure("wins", side[0]).mean for side in run.layout.sides)


def seats_of(run: Run, with_repeats: bool = False) -> list[Seat]:
    """Those to test. Of two, one mirrors the other. A dummy is not meant to win its share."""
    layout = run.layout
    if len(layout.sides) < 2 or _is_never_won(run):
        return []
    sides = layout.player_sides
    by_seat = {run.side_name(side): run.side_measure("wins", side[0]) for side in sides}
    by_place = {_place(n): run.side_measure("position", n) for n in range(len(layout.sides))}
    # Where the same seat always starts, places are seats.
    is_repeat = list(by_place.values()) == list(by_seat.values())
    groups = [by_place] if is_repeat and not with_repeats else [by_place, by_seat]
    return [
        Seat(name, wins, sum(other.mean for other in group.values()) / len(group))
        for group in groups
        for name, wins in list(group.items())[: 1 if len(group) == 2 else None]
        if len(group) > 1
    ]


def suspect_seats(run: Run) -> list[Seat]:
    return [s for s in seats_of(run) if abs(s.edge) > max(doubt(ERROR_RATE, s.wins), _SLIGHT)]


def confirmed_seats(run: Run, fresh: Run | None) -> list[tuple[Seat, Seat]]:
    """Each with its fresh games. The players' habits are the same in both runs, so the fresh test
    shares its error rate among all the seats, and not just the suspects."""
    if fresh is None or fresh.totals.finished < FEWEST_GAMES:
        return []
    again = {seat.name: seat for seat in seats_of(fresh)}
    return [
        (seat, other)
        for seat in suspect_seats(run)
        if (other := again.get(seat.name))
        and seat.edge * other.edge > 0
        and abs(other.edge) > doubt(ERROR_RATE / len(again), other.wins)
    ]


def largest_edge(run: Run) -> float | None:
    return max((seat.largest_edge for seat in seats_of(run)), default=None)


def of_seats(run: Run, fresh: Run | None, second_opinion: Run | None = None) -> list[Remark]:
    """`second_opinion` is of a player who has beaten those of the run."""
    layout, seats, confirmed = run.layout, seats_of(run), confirmed_seats(run, fresh)
    if not seats:
        return []
    remarks = [_edge(*pair) for pair in confirmed]
    if second_opinion:  # it settles whether a warning is held back, whatever its size
        pairs = confirmed_seats(run, second_opinion)
        seconded = [seat for seat, other in pairs if other.edge / seat.edge > 0.5]
        sizes = [math.inf if seat in seconded else 0 for seat, _ in confirmed]
        remarks = [own._replace(size=size) for own, size in zip(remarks, sizes, strict=True)]
    others = [seat for seat in seats if seat.name not in [own.name for own, _ in confirmed]]
    if not remarks:
        first = seats[0]
        figures = f"{first.name} wins {share(first.wins)}, and an even share is {first.even:.0%}."
        remarks.append(Remark(f"No seat has an edge that these games can confirm. {figures}"))
    if others:
        most = max(seat.largest_edge for seat in others)
        whose = "another seat's" if confirmed else "a seat's"
        missed = f"{whose} edge of up to {100 * most:.1f} wins in 100 games"
        remarks[-1] = remarks[-1]._replace(needs_more_games=most > _TOO_COARSE, missed=missed)
    else:
        most = max(reach(seat.wins, True) for seat in seats)
        missed = f"a further {100 * most:.1f} wins in 100 games of a seat's edge"
        remarks[-1] = remarks[-1]._replace(missed=missed)
    for seat in range(layout.players, layout.seats):
        wins = run.side_measure("wins", seat)
        remarks.append(Remark(f"{layout.names[seat]}, who plays at random, wins {share(wins)}."))
    return remarks


def _edge(seat: Seat, fresh: Seat) -> Remark:
    kind = "an advantage" if seat.edge > 0 else "a handicap"
    sentence = (
        f"{seat.name} has {kind}: {share(seat.wins)} of wins, where an even share is "
        f"{seat.even:.0%}. In {fresh.wins.count:,} fresh games it was {share(fresh.wins)}."
    )
    return Remark(sentence, True, size=abs(fresh.edge))


def is_lopsided(run: Run) -> bool:
    """Whether a game that is won by a rule is never won; or, with one side, always."""
    if not run.layout.wins_by_rule or run.totals.finished < FEWEST_GAMES:
        return False
    if len(run.layout.sides) > 1:
        return _is_never_won(run)
    return not SELDOM < run.side_measure("wins", 0).mean < 1 - SELDOM


def is_mostly_tied(run: Run) -> bool:
    ties = run.totals.measure("tie")
    return ties.count >= FEWEST_GAMES and ties.mean - reach(ties, True) > _MOSTLY


def of_winning(run: Run, fresh: Run | None) -> list[Remark]:
    """For a game that is seldom won outright, or that has nobody to beat."""
    if is_mostly_tied(run) and fresh and is_mostly_tied(fresh):
        return [
            Remark(
                f"Most games between good players are tied: {share(run.totals.measure('tie'))}.",
                True,
                size=0,
            )
        ]
    layout, wins = run.layout, run.side_measure("wins", 0)
    is_sure = is_lopsided(run) and fresh is not None and is_lopsided(fresh)
    if len(layout.sides) > 1:
        never = f"Nobody won any of {run.totals.finished:,} games. Check 'wins_if' and 'loses_if'."
        return [Remark(never, True)] if is_sure else []
    if not layout.wins_by_rule:
        score = run.totals.measure("score", 0)
        half = f"{doubt(ERROR_RATE, score):.2f}"
        missed = f"an error of up to {half} points in the score"
        return [Remark(f"Good play scores {score.mean:.2f} (± {half}).", missed=missed)]
    most = reach(wins, True)
    missed = f"an error of up to {100 * most:.1f} in 100 in how often it is won"
    if not is_sure:
        return [Remark(f"Good play wins {share(wins)}.", False, (), most > _TOO_COARSE, missed)]
    if wins.mean > SELDOM:
        return [Remark(f"Good play almost always wins: {wins.mean:.0%} of games.", True)]
    cause = "The game is too hard, or it takes a plan or signals that the bots do not find."
    sentence = f"Good play almost never wins: {wins.mean:.0%} of games. {cause}"
    return [Remark(sentence, True, missed=missed, size=SELDOM)]
