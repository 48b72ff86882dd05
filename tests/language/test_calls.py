"""Terms, phases, actions and effects are procedures, whose frames are part of the state."""

import pickle
import subprocess
import sys

import pytest

import interpreter
from interpreter.lower.segments import all_ops

from ..helpers import (
    PATIENCE,
    ROOT,
    RULESETS,
    loaded,
    log_of,
    many_effects,
    pack_game,
    play,
    played,
    positions,
    reported,
    source,
    start,
    tiny_game,
    whole_view,
)


@pytest.mark.parametrize(
    ("terms", "use", "value"),
    [
        ("{product(n): if n <= 1 then 1 else n * product(n - 1)}", "product(10)", "3628800"),
        ("{even(n): n is 0 or odd(n - 1), odd(n): n > 0 and even(n - 1)}", "even(7)", "no"),
        ("{down(n): 'if n is 0 then [] else down(n - 1) + [n]'}", "down(3)", "1, 2 and 3"),
        ("{down(n): 'if n > 0 then [n] + down(n - 1) else []'}", "down(3)", "3, 2 and 1"),
        (
            "{player.last_one: if seat is 2 then player else next(player).last_one}",
            "seat(1).last_one",
            "Player 2",
        ),
        ("{half(n): if n < 1 then n else half(n / 2)}", "half(3)", "0.75"),
        (
            "{high(some): 'if count(some) < 2 then first(some) else high(some except "
            "lowest(some by value))'}",
            "high(first(cards, 4)).value",
            "5",
        ),
    ],
)
def test_a_term_may_use_itself(terms, use, value):
    assert log_of(start(pack_game(f"terms: {terms}\nplay: [{{say: '{{{use}}}'}}]"))) == [value]


@pytest.mark.parametrize(
    "more",
    [
        "terms: {t: t + 1}\nplay: [{say: '{t}'}]",
        "terms: {t(n): if n > 0 then t(n - 1) else t(n + 1)}\nplay: [{say: '{t(1)}'}]",
        "phases: {a: [{shuffle: deck}, b], b: [a]}\nplay: a",
    ],
)
def test_one_that_can_never_stop_is_refused(more):
    assert [problem.code for problem in reported(pack_game(more))] == ["cycle"]


def test_a_phase_may_stop_itself_with_an_end():
    phase = "phases: {a: [{if: count(table) is 3, end: a}, {draw: 1, from: deck, to: table}, a]}"
    assert len(start(pack_game(f"{phase}\nplay: a")).zones[-2]) == 3


DOWN = {
    "term": "terms: {down(n): if n is 1 then 1 else 1 + down(n - 1)}\n"
    "play: [{score: down(DEPTH), to: players, as: won}]",
    "phase": "phases: {down(n): [{score: 1, to: players, as: won}, {if: n > 1, "
    "then: down(n - 1)}]}\n"
    "play: down(DEPTH)",
    "action": "actions: {go: {do: [{score: 1, to: players, as: won}, {if: score < DEPTH, "
    "ask: go}]}}\n"
    "play: [{ask: go, who: seat(1)}]",
    "effect": "components: {cards: {defaults: {effect: [{score: 1, to: players, as: won}, "
    "{if: seat(1).score < DEPTH, resolve: it}]}}}\nplay: [{resolve: top(deck)}]",
}


@pytest.mark.parametrize("kind", DOWN)
def test_the_depth_is_as_stated(kind):
    assert played(start(pack_game(DOWN[kind].replace("DEPTH", "100")))).scores == [100, 100]
    with pytest.raises(interpreter.PlayError, match="past the limit of 100 levels"):
        played(start(pack_game(DOWN[kind].replace("DEPTH", "101"))))


TOWER = pack_game(
    "actions: {go: {pick: {n: 1..2}, do: {say: '{n}'}}}\nplay: level(3)\n"
    "phases:\n  level(left):\n  - {for: m, in: '[left, left * 10]', do: [{if: m is 2, "
    "ask: go, who: seat(1)}, {say: '{m}'}]}\n"
    "  - {if: left > 1, then: level(left - 1)}\n  - say: 'out of {left}'"
)


def test_each_call_keeps_its_own_names_across_a_decision_and_a_copy():
    state = start(TOWER)
    twin = play(state.copy(), "go 2")
    ending = ["2", "20", "1", "10", "out of 1", "out of 2", "out of 3"]
    assert log_of(twin) == ["3", "30", "Player 1: go 2", "2", *ending]
    assert log_of(play(state, "go 1")) == ["3", "30", "Player 1: go 1", "1", *ending]


def test_an_end_and_a_next_turn_reach_through_calls():
    text = pack_game(
        "variables: {n: 0}\nactions: {go: {do: [{add: {n: 1}}, dive(3), {say: Never}]}}\n"
        "phases: {dive(d): [{if: d > 0, then: dive(d - 1)}, {next_turn: player}, {end: turn}]}\n"
        "play: {turns: go, until: n is 3}"
    )
    assert log_of(played(start(text))) == ["Player 1: go"] * 3


def test_effects_are_compiled_once_however_many_steps_resolve_them():
    def size(cards, places):
        game = interpreter.load(source(many_effects(cards, places)))
        assert played(game.start()).scores == [sum(range(cards - places, cards))]
        segments = game.compile(1).lowered.segments
        return sum(1 for segment in segments for _ in all_ops(segment.body))

    assert size(1000, 20) < 10.5 * size(100, 20)
    assert size(100, 20) < 1.1 * size(100, 2)


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", RULESETS)
def test_states_and_moves_pickle(name):
    state = played(loaded(name).start(seed=1), most=1)
    state.view(0)
    for original in (state, state.resample(state.actor, 1)):
        twin, move = pickle.loads(pickle.dumps((original, original.moves()[-1])))
        assert (move, str(move)) == (original.moves()[-1], str(original.moves()[-1]))
        assert whole_view(twin) == whole_view(original)
        twin.play(move)
        (ours := original.copy()).play(move)
        assert whole_view(played(twin, most=30)) == whole_view(played(ours, most=30))


def test_a_pickled_state_plays_on_in_another_process():
    *_, state = positions(start(TOWER), most=0)
    code = (
        "import pickle, sys; s = pickle.load(sys.stdin.buffer); s.play(s.moves()[0]); "
        "print(s.view(0)['log'][-1])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=pickle.dumps(state),
        capture_output=True,
        cwd=ROOT,
        timeout=PATIENCE,
        check=True,
    )
    assert done.stdout.strip() == b"out of 3"


def test_a_long_chain_of_terms_does_not_fill_the_stack():
    terms = "".join(f"  t{n}: t{n - 1} + count(table)\n" for n in range(1, 3001))
    uses = ", ".join(f"{{set: {{n: t{n}}}}}" for n in range(0, 3001, 10))
    text = tiny_game(f"[{uses}]", f"variables: {{n: 0}}\nterms:\n  t0: 1\n{terms}")
    assert start(text).slots[0] == 1
