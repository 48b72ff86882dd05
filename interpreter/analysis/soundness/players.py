"""Who played, and how good they are."""

from ...bots.seats import RANDOM, SEARCH
from ...words.text import FigureTable, counted
from ..players.ladder import Match, Step
from ..players.seating import Players, described, playouts_of, who_plays
from .remarks import Remark


def steps_of(players: Players, skill: Match | None) -> list[Step]:
    """Good play against random play, and then each rival's match, with its winner first."""
    steps = [match.step for match in players.matches]
    steps = [step if step.gain > 0 else step.turned() for step in steps]
    return [s for s in [*([skill.step] if skill else []), *steps] if s.has_enough_games]


def of_players(players: Players) -> list[Remark]:
    sentences = [who_plays(players)]
    if not players.quick:
        sentences.append("No bot could learn this game here, so there were no experiments.")
    elif players.pace.often_stalls:
        sentences.append(
            "Bots that learnt the game would not end it, so no plans were tried, nor cards traded."
        )
    elif not players.are_quick:
        sentences.append(
            f"It beat the bots that learnt the game ('{players.quick}'). But it is slow, so it was "
            "they that tried plans and traded cards."
        )
    for step in (match.step for match in players.matches):
        if step.is_clear and players.are_quick:
            why = "is too slow to give close figures"
            if players.pace.has_secret_rounds and playouts_of(step.first):
                why = "does not treat seats alike when they choose together"
            sentences.append(
                f"They lose to {described(step.first, players)}, but that {why}. Strong players "
                "may find the game different."
            )
    if players.are_quick and not any(m.first.startswith(SEARCH) for m in players.matches):
        sentences.append("The game is too long to try a bot that looks ahead, which may be better.")
    return list(map(Remark, sentences))


def ladder_table(steps: list[Step], players: Players) -> FigureTable:
    def name(kind: str) -> str:
        names = {RANDOM: "a random player", players.quick: "a learned bot"}
        return names.get(kind) or described(kind, players)

    rows = [
        [
            name(kind) if kind == step.first else f"  against {name(kind)}",
            f"{'wins' if step.is_share else 'scores'} {step.worded(result)}",
            f"in {counted(step.run.totals.finished, 'game')}" * (kind == step.first),
        ]
        for step in steps
        for kind, result in ((step.first, step.of_first), (step.second, step.of_second))
    ]
    note = "Each figure is for one seat, though a bot may have had several." * (steps[0].rivals > 1)
    return FigureTable("Their matches", ["", "", ""], rows, note)
