"""Random play against figures from independent implementations, 200,000 games each."""

import json
import math

import pytest

GAMES = 20_000
# Game, players, mean score, its standard deviation if published, and the share of shared wins.
FIGURES = [
    ("bitwa-na-morzu", 2, 9.88, None, 0.0176),
    ("bitwa-na-morzu", 3, 9.82, 3.51, 0.017),
    ("bitwa-na-morzu", 4, 10.85, 3.17, 0.041),
    ("re-dei-sette-mari", 2, 24.98, 11.2, 0.0014),
    ("re-dei-sette-mari", 3, 15.22, 10.0, 0.0028),
    ("re-dei-sette-mari", 4, 10.51, 8.7, 0.0045),
]


def near_share(share):
    return pytest.approx(share, abs=3.5 * math.sqrt(share * (1 - share) / GAMES))


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("game", "players", "mean", "deviation", "ties"), FIGURES)
def test_random_play_matches(cli, game, players, mean, deviation, ties):
    flags = ["--players", players, "--games", GAMES, "--seed", 1, "--jobs", 1, "--json"]
    summary = json.loads(cli("simulate", game, *flags).stdout)
    seats = summary["seats"][:players]
    error = seats[0]["score_sd"] / math.sqrt(GAMES * players)
    assert sum(s["mean_score"] for s in seats) / players == pytest.approx(
        mean, abs=3.5 * error + 0.005
    )
    assert summary["tie_rate"] == near_share(ties)
    if deviation:
        assert sum(s["score_sd"] for s in seats) / players == pytest.approx(deviation, rel=0.015)
    else:
        dummy = summary["seats"][2]
        assert dummy["name"] == "Dziadek"
        assert dummy["win_rate"] == near_share(0.324)
        assert dummy["mean_score"] == pytest.approx(9.83, abs=3.5 * error * math.sqrt(2))
