"""A run's figures with their 95% intervals, as `simulate --json` gives them."""

import math
from typing import Any

from .run import Run
from .statistics import Measure, wilson
from .totals import Usage


def _figure(name: str, measure: Measure, share: bool = False) -> dict[str, Any]:
    return {name: measure.mean, f"{name}_ci": measure.interval(share)}


def summarise(run: Run) -> dict[str, Any]:
    totals, layout, job = run.totals, run.layout, run.job
    measure = totals.measure
    cut_off = sum(f.count for f in totals.failures.values() if f.problem.code == "never-ends")
    kinds = layout.with_dummies(job.seats)
    return {
        "game": run.title,
        "players": layout.players,
        "options": run.game.options,
        "seed": job.seed,
        "games": totals.games,
        "finished": totals.finished,
        "failed": totals.games - totals.finished - cut_off,
        "cut_off": cut_off,
        "interrupted": run.interrupted,
        "seconds": run.seconds,
        **_figure("mean_decisions", measure("decisions")),
        **_figure("tie_rate", measure("tie"), share=True),
        **_figure("mean_choices", measure("choices")),
        **_figure("mean_lead_changes", measure("lead_changes")),
        "seats": [
            {
                "name": name,
                "bot": "rotating" if job.rotate and seat < layout.players else kinds[seat],
                **_figure("win_rate", measure("wins", seat), share=True),
                **_figure("mean_score", measure("score", seat)),
                "score_sd": math.sqrt(measure("score", seat).variance),
            }
            for seat, name in enumerate(layout.names)
        ],
        "turn_order": [
            {"position": place + 1, **_figure("win_rate", measure("position", place), share=True)}
            for place in range(layout.seats)
        ],
        "sources": [
            {"name": name, **_figure("mean_points", measure("source", index))}
            for index, (name, _) in enumerate(layout.sources)
        ],
        "bots": [
            {
                "name": kind,
                **_figure("win_rate", measure("bot_wins", kind), share=True),
                **_figure("mean_score", measure("bot_score", kind)),
            }
            for kind in dict.fromkeys(job.seats)
            if len(set(job.seats)) > 1
        ],
        "actions": _usage(
            run, "action", [form.action for form in run.game.program(layout.players).forms]
        ),
        "cards": _usage(run, "card", [piece.label for piece in layout.pieces]),
        "failures": [
            {
                **failure.problem.as_json(),
                "count": failure.count,
                "seeds": [seed for seed, _ in failure.games],
            }
            for failure in totals.failures.values()
        ],
    }


def _usage(run: Run, kind: str, names: list[str]) -> list[dict[str, Any]]:
    games, rows = max(run.totals.finished, 1), []
    for name in dict.fromkeys(names):
        usage = run.totals.usage.get((kind, name), Usage())
        wins = usage.wins / usage.users if usage.users else None
        rows.append(
            {
                "name": name,
                "uses_per_game": usage.times / games,
                "used_rate": usage.games / games,
                "used_rate_ci": wilson(usage.games / games, games),
                "user_win_rate": wins,
                # Users in one game are not independent, so the interval counts games.
                "user_win_rate_ci": None if wins is None else wilson(wins, usage.games),
            }
        )
    return rows
