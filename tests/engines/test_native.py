"""The native engine gives what the Python engine gives."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import interpreter
from interpreter.analysis.ledger import LEAD_GAMES, RANDOM_GAMES
from interpreter.bots.halving import SEARCH
from interpreter.bots.search import Search
from interpreter.bots.turn import imagine
from interpreter.checks.validate import validate
from interpreter.engines.choice import NATIVE, PYTHON
from interpreter.engines.failures import OutOfRoom
from interpreter.engines.native import library, linker
from interpreter.runtime.core import limits
from interpreter.runtime.core.chance import Chance
from interpreter.runtime.core.machine import Machine
from interpreter.runtime.core.running import renew_budget
from interpreter.runtime.core.subset import Entry

from ..helpers import (
    COMMAND,
    GAMES,
    RULESETS,
    loaded,
    pack_game,
    source,
    tiny_game,
    trials,
)
from ..source.hostile import HOSTILE
from .both import FAILS, check_game, check_ledger, check_search

TWINS = (
    "format: 1\nname: Twins\nplayers: {min: 2, dummies: {name: Ghost, up_to: 3}}\n"
    "components: {cards: {start: deck, every: {value: 1..VALUES}, defaults: {count: COPIES}}}\n"
    "zones: {deck: {seen_by: nobody}, table: {seen_by: all}, hand: {each: player, seen_by: owner},"
    " grid: {seen_by: nobody, columns: 2}}\n"
    "variables: {marked: {holds: pieces}}\nscoring: {points: {held: sum(hand by value)}}\n"
    "actions:\n"
    "  mark: {pick: {card: table}, do: {add: {marked: card}}}\n"
    "  take: {pick: {a: table, more: {from: table, count: COUNT}}, do: {move: more, to: hand}}\n"
    "  grab: {pick: {card: table}, do: {move: card, to: hand}}\n"
    "  lift: {pick: {two: {from: grid, count: 2}}, do: {swap: [first(two), last(two)]}}\n"
    "play:\n- {shuffle: deck}\n- {draw: 4, from: deck, to: grid}\n- {move: deck, to: table}\n"
    "- {turns: mark}\n- {turns: grab, together: true}\n- {turns: lift}\n- {turns: take}\n"
    "- {draw: 1, from: seat(1).hand, to: table}\n- {swap: [table, deck]}\n"
)


def twins(values, copies, count):
    return (
        TWINS.replace("VALUES", str(values))
        .replace("COPIES", str(copies))
        .replace("COUNT", str(count))
    )


def hidden_dice(more):
    return tiny_game(
        "[{roll: die, as: one}, {roll: die, times: 2, as: two}, " + more + "{turns: guess}]",
        "variables:\n  one: {start: 0, seen_by: nobody}\n"
        "  same: {start: 0, one_of: 0..6, seen_by: nobody}\n"
        "  two: {holds: numbers, seen_by: nobody}\n"
        "actions:\n  guess:\n    pick: {n: [0, 3, 10]}\n"
        "    do: [{reveal: one}, {reveal: two}, {if: n is one + sum(two), score: 1, as: held}]",
    )


def counting(start, step):
    return tiny_game(
        f"{{repeat: 40, do: [{{turns: go}}, {{set: {{n: '{step}'}}}}, "
        f"{{score: n, as: held, to: seat(1)}}]}}",
        f"variables: {{n: {start}}}\nactions: {{go: {{pick: {{m: 1..3}}}}}}",
    )


# Each takes a way through the steps or the library that the bundled games do not.
UNUSUAL = {
    "identical pieces": twins(3, 6, "0..2"),
    "very many ways to take identical pieces": twins(3, 20, 5),
    "hundreds of pieces": twins(100, 3, 0),
    "fractions that are rounded": counting(1, "n / 7 + 1 / 3"),
    "large fractions": counting(999_999_999_999, "n * 2 / 3 - round_up(n / 11) + n mod (7 / 2)"),
    "negative numbers": counting(-7, "(n * 5 - 3) mod -11 + round_down(n / 4) + abs(n) mod 3"),
    "a sum whose terms pass 64 bits": tiny_game(
        "[{turns: go}, {set: {n: 'count(sums(each(1..9999 by 0 - n), 1))'}}]",
        "variables: {n: 1000000000000000}\nactions: {go: {}}",
    ),
    "a frame with many values": tiny_game(
        "[{let: {"
        + ", ".join(f"v{n}: count(deck) + {n}" for n in range(60))
        + "}}, {repeat: 2, do: {turns: go}}, "
        + ", ".join(f"{{add: {{n: v{n}}}}}" for n in range(60))
        + "]",
        "variables: {n: 0}\nactions: {go: {}}",
    ),
    "a body that is cut into several functions": tiny_game(
        "[{repeat: 3, do: [{turns: go}, {let: {before: n}}, {while: n < before + 500, do: ["
        + "{add: {n: sum(deck by value) mod 4}}, {if: n is 999, end: game}, " * 5
        + "{add: {n: count(deck where value > n mod 6)}}, " * 150
        + "]}]}]",
        "variables: {n: 0}\nactions: {go: {pick: {a: 1..2, b: 1..2, c: ["
        + "count(deck where value > a + b), " * 150
        + "]}}}",
    ),
    "picks of several things, in a game that fills memory": tiny_game(
        "{repeat: 9, do: {turns: go}}",
        "variables: {n: 0}\nactions: {go: {do: {set: {n: 'item(1..19000 + n, 2) + count(some)'}},"
        " pick: {card: deck, some: {from: 1..card.value + 3, count: [4, 0, 9, n, 1, 4]}}}}",
    ),
    "hidden dice": hidden_dice(""),
    "a hidden die in two variables": hidden_dice("{set: {same: one}}, "),
    "picks from a hidden hand": pack_game(
        "actions: {steal: {pick: {card: next(player).hand}, do: [{move: card, to: table}, "
        "{score: card.value, as: won}]}}\n"
        "play: [{shuffle: deck}, {deal: 3, from: deck, to: hand}, {turns: steal}]"
    ),
}


def programs_of(game):
    return [game.program(players) for players in game.player_counts]


def figures(cli, *arguments, engine, status=0):
    """All that a run prints and writes, but for how long it took."""
    flags = ["--seed", 3, "--jobs", 1, "--json", "--csv", "rows.csv", "--engine", engine]
    result = cli(*arguments, *flags, status=status)
    printed = json.loads(result.stdout, object_hook=lambda found: found | {"seconds": 0})
    return printed, result.stderr, Path("rows.csv").read_text(encoding="utf-8")


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", RULESETS)
def test_the_engines_agree_after_every_move_of_every_bundled_game(name):
    programs = programs_of(loaded(name))
    deals = [(0, 7), (10**40, 123_456_789)]
    fewest_and_most = programs[:: max(len(programs) - 1, 1)]
    for program in trials(fewest_and_most, programs) if name in GAMES else programs[:1]:
        for run, number in trials(deals[1:], deals):
            assert check_game(program, run, number) != FAILS


@pytest.mark.sampled(9)
@pytest.mark.parametrize("name", GAMES)
def test_they_note_the_same_and_search_to_the_same_moves(name):
    program = loaded(name).program()
    ledger = check_ledger(program, 5, LEAD_GAMES - 2, LEAD_GAMES + 2)
    assert (len(ledger.numbers), len(ledger.lead_changes)) == (4, 2)
    assert any(any(check_search(program, seed, 8, 12)) for seed in range(5))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", UNUSUAL)
@pytest.mark.parametrize("optimise", [True, False])
def test_they_agree_on_unusual_rules(monkeypatch, name, optimise):
    monkeypatch.setattr(library.machine, "MOST_LARGE_SUMS", 10**9)
    program = interpreter.load(source(UNUSUAL[name])).compile(2, optimise).program
    ends = [check_game(program, 1, number) for number in range(3)]
    assert (FAILS in ends) == ("64 bits" in name)
    if FAILS not in ends:
        assert check_search(program, 1, 5, 8)


@pytest.mark.parametrize(
    "arguments",
    [
        "simulate euchre --set hands=1 --games 1100",
        "simulate bitwa-na-morzu --players 2 --seats search:20,random --rotate --games 10",
        "simulate liars-dice --seats search:10,search:20 --games 10",
        "compare leduc-poker --set max_bets=1 --players 3 --seats random --games 300",
    ],
)
def test_a_run_gives_the_same_figures_on_either_engine(cli, arguments):
    native, python = (figures(cli, *arguments.split(), engine=e) for e in (NATIVE, PYTHON))
    assert native == python


@pytest.mark.parametrize(
    ("engine", "uses"), [("native", {RANDOM_GAMES, SEARCH}), ("python", set())]
)
def test_the_flag_chooses_the_engine_and_native_is_the_default(
    cli, monkeypatch, write, engine, uses
):
    used, real = set(), linker.link
    monkeypatch.setattr(linker, "link", lambda *given: used.add(given[-1]) or real(*given))
    game = write(
        "new.yaml", tiny_game("{turns: go}", f"actions: {{go: {{pick: {{{engine}: 1..3}}}}}}")
    )
    flags = ["--games", 4, "--jobs", 1, *(["--engine", engine] * (engine == "python"))]
    cli("simulate", game, *flags)
    cli("simulate", game, "--seats", "search:10,random", *flags)
    assert used == uses


@pytest.mark.parametrize(("more", "is_native"), [("", True), ("{set: {same: one}}, ", False)])
def test_a_search_rolls_hidden_dice_again_and_is_not_told_them(more, is_native):
    game = interpreter.load(source(hidden_dice(more)))
    turns = [interpreter.Turn(game.start(2, seed), Random(0)) for seed in range(8)]
    handed = [imagine(turn, turn.moves)[1] for turn in turns]
    assert len({repr((deals.known, deals.plan)) for deals in handed}) == 1
    assert (handed[0].known is not None) == is_native
    # Three dice make 10 in 27 ways out of 216, and 3 in one.
    assert {Search()(turn).picks["n"] for turn in turns} == {10}


def test_a_failure_in_native_code_is_told_with_its_line_and_seed(cli, write):
    text = tiny_game(
        "[{shuffle: deck}, {turns: go}, {set: {n: 1 / (top(deck).value - 2)}}]",
        "variables: {n: 0}\nactions: {go: {}}",
    )
    arguments = "simulate", write("rare.yaml", text), "--games", 60
    native, python = (figures(cli, *arguments, engine=e, status=1) for e in (NATIVE, PYTHON))
    assert native == python
    (failure,) = native[0]["failures"]
    assert (failure["code"], failure["line"]) == ("divide-by-zero", 13)
    assert 0 < failure["count"] < 30
    again = "play", "rare.yaml", "--seats", "random,random", "--seed", failure["seeds"][0]
    assert "divide-by-zero" in cli(*again, status=1).stderr


@pytest.mark.parametrize("name", HOSTILE)
def test_both_refuse_a_hostile_file_at_the_same_move(name):
    try:
        program = interpreter.load(source(HOSTILE[name])).program()
    except interpreter.RulesError:
        return  # before either engine meets it
    if name == "decisions":
        assert check_ledger(program, 0, 0, 1).failed == [0]
    else:
        assert check_game(program, 0, 1) == FAILS


@pytest.mark.parametrize(("rounds", "status"), [(10, 0), (40, 0), (97, 1)])
def test_terms_in_a_wide_circle_fail_on_both_engines_or_on_neither(cli, write, rounds, status):
    """Each term is long and used twice, so none is inlined."""
    padding = f"sum([{'m, ' * 60} m])"
    terms = "".join(f"  t{n}(m): if m >= 0 then t{n + 1}(m) else {padding}\n" for n in range(12))
    others = " + ".join(f"t{n}(-1)" for n in range(1, 12))
    text = tiny_game(
        f"[{{turns: go}}, {{set: {{n: t0(n)}}}}, {{set: {{n: {others}}}}}]",
        f"variables: {{n: 0}}\nactions: {{go: {{}}}}\nterms:\n{terms}"
        f"  t12(m): if m > {rounds} then 0 else 1 + t0(m + 1)",
    )
    arguments = "simulate", write("circle.yaml", text), "--games", 3
    native, python = (figures(cli, *arguments, engine=e, status=status) for e in (NATIVE, PYTHON))
    assert native == python


def test_a_long_game_frees_what_it_no_longer_holds():
    """Each move makes 160 kB of lists, so the game makes 3 GB of them."""
    text = tiny_game(
        "{repeat: 9999, do: {turns: go}}",
        "variables: {kept: {holds: numbers}}\nactions: {go: {pick: {m: 1..3}, "
        "do: {set: {kept: 'first(1..m + 19000, m) + first(kept, 5)'}}}}",
    )
    ledger = check_ledger(interpreter.load(source(text)).program(), 0, LEAD_GAMES, LEAD_GAMES + 1)
    assert ledger.decisions == [19_998]


def test_what_passes_the_cap_on_memory_is_left_to_python(cli, write):
    text = tiny_game(
        "[{turns: go}, {repeat: 2000, do: {set: {n: 'item(1..19000 + n, 2)'}}}]",
        "variables: {n: 0}\nactions: {go: {}}",
    )
    with pytest.raises(OutOfRoom):
        check_ledger(interpreter.load(source(text)).program(), 0, 0, 1)
    summary, *_ = figures(cli, "simulate", write("big.yaml", text), "--games", 2, engine="native")
    assert summary["finished"] == 2


def test_games_of_little_but_large_fractions_are_left_to_python(cli, write):
    """Each of their sums is a call to Python, which costs more than Python's playing them."""
    text = counting(100, "n * 1.03")
    program = interpreter.load(source(text)).program()
    assert len(check_ledger(program, 0, LEAD_GAMES, LEAD_GAMES + 5).numbers) == 5
    with pytest.raises(OutOfRoom):
        check_ledger(program, 0, LEAD_GAMES, LEAD_GAMES + 500)
    arguments = "simulate", write("interest.yaml", text), "--games", 60
    assert figures(cli, *arguments, engine=NATIVE) == figures(cli, *arguments, engine=PYTHON)
    assert validate(source(text)).trials[2] <= 600


def work_for_ever(machine: Machine, begun: Callable[[], None]) -> int:
    begun()
    while True:
        machine.work_left = limits.WORK - 1
        renew_budget(machine)


def test_ctrl_c_stops_native_code_and_leaves_it_fit_for_use():
    program, handler = loaded("kuhn-poker").program(), signal.getsignal(signal.SIGINT)
    native, senders = program.natively(Entry(work_for_ever, Chance)), []
    send = f"import os; os.kill({os.getpid()}, {signal.SIGINT.value})"
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            native(lambda: senders.append(subprocess.Popen([sys.executable, "-c", send])))
        senders[-1].wait()
    assert signal.getsignal(signal.SIGINT) is handler


def test_threads_do_not_share_a_machine():
    program = loaded("re-dei-sette-mari").program()
    with ThreadPoolExecutor(4) as pool:
        ledgers = list(pool.map(lambda run: check_ledger(program, run % 2, 0, 40), range(8)))
    assert ledgers[0] == ledgers[2] != ledgers[1]


def test_without_wasmtime_python_serves_with_a_notice(write, tmp_path):
    write("broken/wasmtime.py", "raise OSError('no build for this processor')")
    broken = os.environ | {"PYTHONPATH": str(tmp_path / "broken")}

    def run(*arguments, env):
        return subprocess.run(
            [*COMMAND, *arguments], env=env, capture_output=True, text=True, check=True
        )

    games = [
        "simulate",
        "kuhn-poker",
        "--seats",
        "search:10,random",
        "--games",
        "20",
        "--seed",
        "1",
        "--csv",
    ]
    usual, slow = run(*games, "a.csv", env=None), run(*games, "b.csv", env=broken)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    assert usual.stderr == ""
    assert "no build for this processor" in slow.stderr
    check = run("validate", "kuhn-poker", env=broken)
    assert "Tried 600 random games" in check.stdout
    assert "plays fewer trial games" in check.stderr


def test_validate_finds_a_fault_that_one_game_in_thousands_has():
    text = tiny_game(
        "[{turns: go}, {roll: die, times: 5, as: faces}, {set: {n: 1 / (sum(faces) - 30)}}]",
        "variables: {n: 0}\nactions: {go: {}}",
    )
    verdict = validate(source(text))
    assert [p.code for p in verdict.problems if p.severity == "error"] == ["divide-by-zero"]
    assert verdict.trials[2] > 600
