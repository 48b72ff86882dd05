"""That two states which a seat cannot tell apart resample alike is tested in test_secrets.py."""

from collections import Counter

import pytest

from ..helpers import RULESETS, loaded, names_in, play, played, positions, trials


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", RULESETS)
def test_the_seat_sees_no_change_and_the_game_plays_on(name):
    game = loaded(name)
    for players in {game.player_counts[0], game.player_counts[-1]}:
        state = game.start(players, 1)
        for number, _ in enumerate(positions(state, most=trials(90, 130))):
            if number > trials(1, 4) and number % trials(29, 9):
                continue
            for seat in {state.actor or 0, number % players}:
                before = [zone[:] for zone in state.zones]
                other = state.resample(seat, number)
                assert other.view(seat) == state.view(seat)
                assert other.moves() == state.moves() or seat != state.actor
                assert sorted(p for zone in other.zones for p in zone) == list(range(len(state.at)))
                assert other.seed is None
                played(other, most=40)
                assert state.zones == before


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", RULESETS)
def test_different_seeds_give_different_games(name):
    state = played(loaded(name).start(seed=1), most=1)
    seat, referee = state.actor, state.layout.referee
    futures = {str(played(state.resample(seat, n), most=40).view_for(referee)) for n in range(12)}
    assert len(futures) > 1


@pytest.mark.parametrize("name", ["bitwa-na-morzu", "goofspiel"])
def test_pieces_stay_in_their_owners_set_and_ships_apart_from_tokens(name):
    state = played(loaded(name).start(3, 1), most=5)
    homes = {
        "ships": ("hand", "sea"),
        "tokens": ("supply", "sea"),
        "bids": ("hand",),
        "prizes": ("deck",),
    }
    for seed in range(40):
        other = state.resample(state.actor, seed)
        for piece, info in enumerate(state.layout.pieces):
            if other.at[piece] != state.at[piece]:
                zone = state.layout.zones[other.at[piece]]
                assert (zone.owner, zone.name in homes[info.kind]) == (info.owner, True)


def test_a_ship_laid_face_down_could_be_any_of_the_six():
    state = loaded("bitwa-na-morzu").start(3, 1)
    first = state.actor
    play(state, "lay sloop with big sail")
    laid = Counter(
        name
        for seed in range(600)
        for name in names_in(state.resample(state.actor, seed).view(first), f"p{first + 1}.sea")
    )
    assert len(laid) == 12
    assert all(65 < count < 135 for count in laid.values())


def test_cards_that_a_seat_passed_stay_with_their_receiver():
    state = loaded("hearts").start(4, 1)
    passed = state.moves()[0].picks["three"]
    for _ in range(4):
        state.play(state.moves()[0])
    hands = [set(names_in(state.resample(0, seed).view(1), "p2.hand")) for seed in range(30)]
    assert set.intersection(*hands) == set(passed)


def test_hidden_dice_are_rolled_afresh_but_ones_own_are_kept():
    state = loaded("liars-dice").start(2, 1)

    def cups(seed):
        view = state.resample(0, seed).view_for(state.layout.referee)
        return [v["value"][0] for v in view["variables"] if v["name"] == "cup"]

    own, others = zip(*map(cups, range(60)), strict=True)
    assert (len(set(own)), len(set(others))) == (1, 6)


def test_a_secret_choice_is_drawn_afresh():
    state = play(loaded("goofspiel").start(2, 1), "bid 7♠")
    bids = {
        names_in(play(state.resample(1, n), "bid 1♠").view(1), "p1.spent")[0] for n in range(150)
    }
    assert len(bids) == 13


def test_future_rolls_are_drawn_afresh_even_when_nothing_is_hidden():
    state = played(loaded("bitwa-na-morzu").start(3, 1), most=17)
    rolls = {str(played(state.resample(state.actor, n)).view(0)["rolls"]) for n in range(30)}
    assert len(rolls) > 10


@pytest.mark.parametrize("name", ["hearts", "go-fish", "liars-dice"])
def test_a_game_that_was_only_viewed_resamples_like_one_that_never_was(name):
    viewed, unviewed = (loaded(name).start(seed=1) for _ in range(2))
    for state in positions(viewed, most=20):
        state.view(0)
    played(unviewed, most=20)
    assert viewed.recall is None  # views alone do not pay for what bots need
    for state in (viewed.copy(), viewed):
        assert state.resample(0, 3).zones == unviewed.resample(0, 3).zones
        assert state.recall == unviewed.recall
        assert state.view(0) == unviewed.view(0)
