"""A move, its save and an undo cost no more late in a game than early, and lose nothing."""

import asyncio
import json
import os
from hashlib import shake_128
from pathlib import Path
from random import Random

import pytest

import interpreter
from interpreter.runtime.core.chance import Draws
from interpreter.runtime.state import State
from interpreter.session import workers
from interpreter.session.checkpoints import BETWEEN
from interpreter.session.match import Match
from interpreter.session.saves import disk, room
from interpreter.session.saves.disk import SaveChanged, SaveFile
from interpreter.session.saves.record import read_record, record_of, restore
from interpreter.session.table import Pace, Table

from ..helpers import ROOT, awaited, whole_view

SAVE = Path("game.json")


def long_match(moves, length=5_000):
    game = interpreter.load(ROOT / "benchmarks/games/long.yaml", options={"rounds": length})
    return advanced(Match(game, ["human", "human"], 1), moves)


def advanced(match, moves, file=None):
    for _ in range(moves):
        match.play(Random(len(match.played)).choice(match.state.legal))
        if file:
            file.write()
    return match


def saved(match):
    file = SaveFile(SAVE, match)
    file.write()
    return file


def reopened():
    return restore(read_record(SAVE), "the save")


def calls_of(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or real(*given))
    return calls


def test_the_save_is_plain_json_after_every_move_and_is_seldom_written_whole(monkeypatch):
    file = saved(match := long_match(room.LONG - 5))
    whole = calls_of(monkeypatch, disk, "write_save")
    for _ in range(700):
        advanced(match, 1, file)
        assert json.loads(SAVE.read_bytes()) == record_of(match) and not file.behind
    assert 5 < len(whole) < 12
    assert whole_view(reopened().state) == whole_view(match.state)


def test_no_write_crosses_a_page_of_the_disk(monkeypatch):
    file, writes = saved(match := long_match(room.LONG)), calls_of(monkeypatch, room.Room, "fill")
    advanced(match, 400, file)
    assert len(writes) > 400
    assert all(s // room.PAGE == (s + len(text) - 1) // room.PAGE for *_, s, text in writes)


def test_a_kill_between_a_move_and_its_chance_loses_nothing(monkeypatch):
    file = saved(match := long_match(room.LONG))

    def killed_after_a_shuffle(_):
        if match.outcomes_since(len(match.played) - 1):
            raise SystemExit

    monkeypatch.setattr(os, "fsync", killed_after_a_shuffle)
    with pytest.raises(SystemExit):
        advanced(match, 60, file)
    assert len(read_record(SAVE)["chance"]) == len(match.outcomes) - 1
    assert record_of(reopened()) == record_of(match)


def test_chance_that_is_missing_from_before_the_last_move_is_damage():
    record = record_of(long_match(50))  # the pack was last shuffled at move 43
    record["chance"].pop()
    with pytest.raises(interpreter.RulesError, match="do not fit"):
        restore(record, "the save")


def test_a_failed_write_is_made_good_by_the_next(monkeypatch):
    file = saved(match := long_match(room.LONG))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: os.close(-1))
        with pytest.raises(OSError, match="Bad file"):
            advanced(match, 1, file)
    assert file.behind
    advanced(match, 2, file)
    assert read_record(SAVE) == record_of(match) and not file.behind


def test_an_undo_another_seat_and_the_end_all_reach_the_file():
    file = saved(match := long_match(room.LONG + 5, length=room.LONG + 8))
    match.go_back(room.LONG + 4)
    match.play(match.state.legal[0])
    advanced(match, 1, file)
    assert read_record(SAVE) == record_of(match)
    match.seats[1] = "random"
    advanced(match, 1, file)
    assert read_record(SAVE) == record_of(match)
    advanced(match, 1, file)
    assert match.state.over and " " * 100 not in SAVE.read_text("utf-8")


@pytest.mark.parametrize("second_saves_first", [False, True])
def test_of_two_windows_the_first_to_move_goes_on(second_saves_first):
    first = saved(long_match(room.LONG))
    second = saved(reopened())
    winner, loser = (second, first) if second_saves_first else (first, second)
    advanced(winner.match, 2, winner)
    with pytest.raises(SaveChanged):
        advanced(loser.match, 1, loser)
    assert read_record(SAVE) == record_of(winner.match)


@pytest.mark.parametrize("back", [1, 30, 333, 600])
def test_going_back_gives_the_game_as_it_was_and_replays_little(back, monkeypatch):
    match, earlier = long_match(600), long_match(600 - back)
    replayed = calls_of(monkeypatch, State, "play")
    match.go_back(600 - back)
    assert len(replayed) <= max(BETWEEN, back)
    for each in (match, earlier):
        advanced(each, 50)
    assert whole_view(match.state) == whole_view(earlier.state)
    assert record_of(match)["chance"] == record_of(earlier)["chance"]
    scenes = [[(s.kind, s.start, s.end) for s in m.story.scenes][-50:] for m in (match, earlier)]
    assert scenes[0] == scenes[1]


def test_after_an_undo_a_resumed_game_meets_the_chance_of_its_seed():
    resumed = restore(record_of(long_match(300)), "the save")
    resumed.go_back(255)
    fresh = long_match(255)
    for match in (resumed, fresh):
        for _ in range(60):
            match.play(match.state.legal[-1])
    assert whole_view(resumed.state) == whole_view(fresh.state)


def test_a_resumed_game_has_its_latest_scenes_each_with_its_own_table():
    match = long_match(450)
    resumed = restore(record_of(match), "the save")
    tables = [[scene.table.view(0) for scene in m.story.scenes] for m in (match, resumed)]
    assert tables[0] == tables[1] != []


def test_a_bots_luck_at_a_late_move_needs_none_of_the_earlier():
    draws = Draws(7)
    for move in (10**12 + 3, 5, 64, 63):
        stream = shake_128(f"7 bots/{move // 64 + 1}".encode()).digest(8 * (move % 64 + 1))
        assert draws.at(move) == int.from_bytes(stream[-8:], "little")


def test_what_is_noted_of_secrets_does_not_pile_up():
    secrets = long_match(1_500).state.watch().secrets
    assert len(secrets.opened) + len(secrets.placed) < 1_000


def test_an_undo_is_worked_out_away_from_the_event_loop(monkeypatch):
    def rewound(match, moves, real=Match.rewound):
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        return real(match, moves)

    async def undo():
        table = Table(match, SAVE, {}, pool, Pace(0, 0))
        match.has_company = False
        await table.undo(1, table.version)

    monkeypatch.setattr(Match, "rewound", rewound)
    match, pool = long_match(10), workers.WorkerPool(1)
    awaited(undo())
    pool.stop()
    assert len(read_record(SAVE)["moves"]) == 9


def test_a_worker_is_sent_only_the_latest_moves_of_a_game_that_it_knows(monkeypatch):
    match, pool, sent = long_match(150), workers.WorkerPool(1), []

    async def run(work, latest):
        sent.append(len(latest.record["moves"]))
        return work(latest)

    def ask():
        return awaited(pool.run_on(match, lambda latest: workers._caught_up(latest).moves))

    monkeypatch.setattr(pool, "run", run)
    assert ask() == match.moves
    advanced(match, 2)
    assert ask() == match.moves
    match.go_back(140)
    match.play(match.state.legal[-1])
    assert ask() == match.moves
    match.go_back(10)
    match.play(match.state.legal[0])
    advanced(match, 120)
    assert ask() == match.moves
    pool.stop()
    assert sent == [100, 150, 100, 100, 100, 131]
