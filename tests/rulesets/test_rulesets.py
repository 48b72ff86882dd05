"""What must hold for every file in rulesets/."""

import json
import os
import re
import subprocess
from collections import Counter

import pytest

import interpreter
from interpreter.game import load_text
from interpreter.source.base import bundled
from interpreter.source.base.files import read_source
from interpreter.source.base.problems import Problems
from interpreter.source.formats.schema import check_schema
from interpreter.source.formats.yaml_reader import read_yaml

from ..helpers import (
    COMMAND,
    GAMES,
    ROOT,
    RULESETS,
    loaded,
    played,
    positions,
    trials,
)

each_ruleset = pytest.mark.parametrize("name", RULESETS)


@pytest.mark.parametrize("path", sorted(bundled.RULESETS.rglob("*.yaml")), ids=lambda p: p.stem)
def test_fits_the_schema(path):
    problems = Problems()
    check_schema(read_yaml(read_source(path), problems), "ruleset", problems)
    assert problems.in_order() == []


@pytest.mark.sampled(14)
@each_ruleset
def test_validates_without_a_warning(cli, name):
    assert "no problems found" in cli("validate", "--strict", name).output


@pytest.mark.thorough
@pytest.mark.parametrize("name", ["crazy-eights", "scopa"])
def test_all_of_a_games_house_rules_stack(cli, name):
    stack = [word for variant in bundled.variants_of(name) for word in ("--with", variant)]
    assert len(stack) >= 6
    assert "no problems found" in cli("validate", "--strict", name, *stack).output


@pytest.mark.sampled(8)
@each_ruleset
def test_games_end_and_no_piece_is_lost_or_doubled(name):
    game = loaded(name)
    for players in game.player_counts:
        for seed in range(3):
            state = game.start(players, seed)
            for _ in positions(state, seed, most=20_000):
                held = sorted(piece for zone in state.zones for piece in zone)
                assert held == list(range(len(state.layout.pieces)))
                assert len(set(map(str, state.moves()))) == len(state.moves())
            assert (state.over, state.actor, state.moves()) == (True, None, ())
            assert all(state.at[piece] == n for n, zone in enumerate(state.zones) for piece in zone)
            assert state.winners or state.layout.wins_by_rule


@pytest.mark.sampled(8)
@each_ruleset
def test_a_copy_is_independent_and_has_the_same_future(name):
    state = played(loaded(name).start(seed=1), most=1)
    before = state.view(0)
    copy = played(state.copy(), 5, most=150)
    assert state.view(0) == before != copy.view(0)
    assert played(state, 5, most=150).view(0) == copy.view(0)


@pytest.mark.sampled(8)
@each_ruleset
def test_an_illegal_move_changes_nothing(name):
    state = loaded(name).start(seed=2)
    later = [move for s in positions(state.copy(), most=60) for move in s.moves()]
    before = state.view(0), state.moves()
    for wrong in [None, "pass", 0, *[move for move in later if move not in state.moves()][:20]]:
        with pytest.raises(interpreter.IllegalMove):
            state.play(wrong)
    assert (state.view(0), state.moves()) == before
    assert played(state, most=60).view(0) == played(loaded(name).start(seed=2), most=60).view(0)


@pytest.mark.sampled(8)
@each_ruleset
def test_a_view_is_plain_data_and_looking_changes_nothing(name):
    watched = loaded(name).start(seed=3)
    seat = watched.layout.players - 1
    for _ in positions(watched, most=80):
        view = watched.view(seat)
        assert json.loads(json.dumps(view)) == view
    assert played(loaded(name).start(seed=3), most=80).view(seat) == view


@pytest.mark.sampled(6)
@pytest.mark.parametrize("name", RULESETS)
def test_the_merged_rules_play_alike_as_one_file(name):
    game = loaded(name)
    again = load_text(game.text, {})
    assert played(again.start(seed=4), most=80).view(0) == played(game.start(seed=4), most=80).view(
        0
    )


def test_a_seed_repeats_across_processes():
    games = trials(GAMES[::6], GAMES)
    script = (
        "from tests.helpers import *\n"
        f"for name in {games}: print(played(loaded(name).start(seed=7), most=100).view(0))"
    )
    outputs = [
        subprocess.check_output(
            [COMMAND[0], "-Xutf8", "-c", script],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": salt},
        )
        for salt in "12"
    ]
    assert outputs[0] == outputs[1]
    assert outputs[0].count(b"\n") == len(games)


def test_shuffles_are_even():
    game = loaded("kuhn-poker")
    deals = Counter(str(game.start(2, seed).zones) for seed in range(6000))
    assert len(deals) == 6
    assert sum((count - 1000) ** 2 / 1000 for count in deals.values()) < 20.5  # χ², 5 d.f., 0.1%


def test_the_interpreter_names_no_game_and_none_of_the_first_games_cards():
    words = "bitwa|sette.mari|dziadek|galleon|sloop|kraken|tornado|euchre|scopa|rummy|poker|trumps"
    files = [path for path in (ROOT / "interpreter").rglob("*") if path.suffix in (".py", ".js")]
    assert files
    files = [path for path in files if path.name != "__init__.py"]  # whose examples play games
    assert [path.name for path in files if re.search(words, path.read_text("utf-8"), re.I)] == []
