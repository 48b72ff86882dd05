"""A run's figures with their 95% intervals, as `simulate --json` gives them."""

import math
from typing import Any

from .run import Run
from .statistics import Measure, wilson
from .totals import Key, Usage
from .uses import picks_of


def _figure(name: str, measure: Measure, share: bool = False) -> dict[str, Any]:
    """With no game to measure, there is no figure."""
    return {name: measure.mean if measure.count else None, f"{name}_ci": measure.interval(share)}


def summarise(run: Run) -> dict[str, Any]:
    totals, layout, job = run.totals, run.layout, run.job
    measure = totals.measure
    kinds, forms = layout.with_dummies(job.seats), run.game.program(layout.players).forms
    labels = dict.fromkeys(piece.label for piece in layout.pieces)
    return {
        "game": run.title,
        "players": layout.players,
        "options": run.game.options,
        "seed": job.seed,
        "games": totals.games,
        "finished": totals.finished,
        "failed": totals.games - totals.finished - totals.stalls,
        "cut_off": totals.stalls,
        "interrupted": run.interrupted,
        "given_up": run.given_up,
        "seconds": run.seconds,
        **_figure("mean_decisions", measure("decisions")),
        **_figure("tie_rate", measure("tie"), share=True),
        **_figure("no_winner_rate", measure("no_winner"), share=True),
        "wins_by_rule": layout.wins_by_rule,
        **_figure("mean_choices", measure("choices")),
        **_figure("mean_lead_changes", measure("lead_changes")),
        **_figure("halfway_leader_win_rate", measure("halfway_leader"), share=True),
        "seats": [
            {
                "name": name,
                "bot": "rotating" if job.rotate and seat < layout.players else kinds[seat],
                **_figure("win_rate", measure("wins", seat), share=True),
                **_figure("mean_score", measure("score", seat)),
                "score_sd": math.sqrt(measure("score", seat).variance) if totals.finished else None,
            }
            for seat, name in enumerate(layout.names)
        ],
        "sides": [
            {
                "name": run.side_name(side),
                "seats": list(side),
                **_figure("win_rate", run.side_measure("wins", side[0]), share=True),
                **_figure("mean_score", measure("score", side[0])),
            }
            for side in layout.sides
        ],
        "turn_order": [
            {
                "position": place + 1,
                **_figure("win_rate", measure("position", place), share=True),
                **_figure("side_win_rate", run.side_measure("position", place), share=True),
            }
            for place in range(layout.seats)
        ],
        "sources": [
            {
                "name": name,
                **_figure("mean_points", measure("source", name)),
                **_figure("mean_side_points", run.side_measure("source", name)),
                **_figure("scored_rate", measure("scored", name), share=True),
            }
            for name, _ in layout.sources
        ],
        "measures": [
            {
                "name": name,
                "games": measure("measure", name).count,
                **_figure("mean", measure("measure", name)),
            }
            for name in layout.measures
        ],
        "bots": [
            {
                "name": kind,
                **_figure("win_rate", measure("bot_wins", kind), share=True),
                **_figure("side_win_rate", run.side_measure("bot_wins", kind), share=True),
                **_figure("mean_score", measure("bot_score", kind)),
            }
            for kind in dict.fromkeys(job.seats)
            if len(set(job.seats)) > 1
        ],
        "actions": [
            _usage(run, ("action", name)) for name in dict.fromkeys(form.action for form in forms)
        ],
        "cards": [_usage(run, ("card", label)) for label in labels],
        "cards_by_action": [
            {"action": action, "pick": pick, **_usage(run, ("pick", action, pick, label))}
            for action, pick in picks_of(forms)
            for label in labels
            if ("pick", action, pick, label) in totals.usage
        ],
        "pieces": [_followed(run, *piece) for piece in job.followed],
        "failures": [
            {
                **failure.problem.as_json(),
                "count": failure.count,
                "seeds": [seed for seed, _ in failure.games],
            }
            for failure in totals.failures.values()
        ],
    }


def _usage(run: Run, key: Key) -> dict[str, Any]:
    games, usage = run.totals.finished, run.totals.usage.get(key, Usage())
    return {
        "name": key[-1],
        "uses_per_game": usage.times / games if games else None,
        **_rate("used_rate", usage.games, games, games),
        # Users in one game are not independent, so the interval counts games.
        **_rate("user_win_rate", usage.wins, usage.users, usage.games),
        **_rate("user_side_win_rate", usage.side_wins, usage.users, usage.games),
    }


def _followed(run: Run, component: str, name: str) -> dict[str, Any]:
    """A piece that was changed, beside the others of its component."""
    measure, pieces = run.totals.measure, [p for p in run.layout.pieces if p.kind == component]
    return {
        "name": name,
        "component": component,
        "label": next((piece.label for piece in pieces if piece.name == name), name),
        "other_labels": list(dict.fromkeys(piece.label for piece in pieces if piece.name != name)),
        "ends_in": [
            {
                "name": zone,
                **_figure("rate", measure("ends", component, name, zone), share=True),
                **_figure("others_rate", measure("others_end", component, name, zone), share=True),
            }
            for zone in dict.fromkeys(zone.name for zone in run.layout.zones[:-1])
        ],
    }


def _rate(name: str, part: float, whole: int, games: int) -> dict[str, Any]:
    rate = part / whole if whole else None
    return {name: rate, f"{name}_ci": None if rate is None else wilson(rate, games)}
