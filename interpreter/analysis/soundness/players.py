"""Who played, and how good they are."""

from ...bots.seats import SEARCH
from ...words.text import FigureTable, number_text
from ..players.audition import TRAININGS, Players
from ..players.ladder import Match, Step
from .remarks import Remark


def steps_of(players: Players, skill: Match | None) -> list[Step]:
    """Good play against random play, and then each rival's match, with its winner first."""
    steps = [match.step for match in players.matches]
    steps = [step if step.gain > 0 else step.turned() for step in steps]
    return [s for s in [*([skill.step] if skill else []), *steps] if s.has_enough_games]


def _described(kind: str, players: Players) -> str:
    if kind in players.game.strategies:
        return f"the strategy '{kind}'"
    return f"'{kind}', which looks ahead"


def who_plays(players: Players) -> str:
    if not players.are_quick:
        return f"Good play is {_described(players.kind, players)}, in every seat."
    seconds = number_text(float(players.quick.partition(":")[2]))
    return (
        f"Good play is {TRAININGS} bots that each learnt the game for about {seconds} "
        f"second{'s' * (seconds != '1')} ('{players.quick}'). They took turns, and each ± allows "
        "for how far they disagree."
    )


def of_players(players: Players) -> list[Remark]:
    sentences = [who_plays(players)]
    if not players.quick:
        sentences.append("No bot could learn this game here, so there were no experiments.")
    elif players.pace.often_stalls:
        sentences.append(
            "The bots that learnt the game would not end it, so there were no experiments."
        )
    elif not players.are_quick:
        sentences.append(
            f"It beat the bots that learnt the game ('{players.quick}'). But it is slow, so it was "
            "they that tried plans and traded cards."
        )
    for step in (match.step for match in players.matches):
        if step.is_clear and players.are_quick:
            sentences.append(
                f"They lose to {_described(step.first, players)}, but that is too slow to give "
                "close figures. Strong players may find the game a little different."
            )
    if players.are_quick and not any(m.first.startswith(SEARCH) for m in players.matches):
        sentences.append("The game is too long to try a bot that looks ahead, which may be better.")
    return list(map(Remark, sentences))


def ladder_table(steps: list[Step]) -> FigureTable:
    rows = [
        [
            f"{step.first} against {step.second}",
            f"{step.run.totals.finished:,}",
            *(
                step.worded(own) + " points" * (not step.is_share)
                for own in (step.of_first, step.of_second)
            ),
        ]
        for step in steps
    ]
    second = "each of the second" if steps[0].rivals > 1 else "the second"
    return FigureTable("Their matches", ["", "games", "the first wins", second], rows)
