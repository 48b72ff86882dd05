"""Seven games in lock step with OpenSpiel: the same seat acts, with the same moves and result."""

import random
from dataclasses import dataclass, field

import pyspiel
import pytest

import interpreter
from interpreter.runtime.core.chance import Script

from ..helpers import trials

pytestmark = pytest.mark.peer

GAMES = trials(60, 1000)
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANKS = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}


@dataclass
class Record:
    """One OpenSpiel game. Each decision is (seat, legal actions, action taken), in its words."""

    chance: list = field(default_factory=list)
    chance_words: list = field(default_factory=list)
    decisions: list = field(default_factory=list)
    returns: list = field(default_factory=list)


def record_of(game, choose):
    state, record = game.new_initial_state(), Record()

    def decide(seat):
        legal = state.legal_actions(seat)
        action = choose(state, legal)
        words = {other: state.action_to_string(seat, other) for other in legal}
        record.decisions.append((seat, set(words.values()), words[action]))
        return action

    while not state.is_terminal():
        if state.is_simultaneous_node():
            state.apply_actions([decide(seat) for seat in range(game.num_players())])
        elif state.is_chance_node():
            action = choose(state, state.legal_actions())
            record.chance.append(action)
            record.chance_words.append(state.action_to_string(action))
            state.apply_action(action)
        else:
            state.apply_action(decide(state.current_player()))
    record.returns = state.returns()
    return record


def random_records(name, first_chance=None):
    game, rng = pyspiel.load_game(name), random.Random(name)

    def choose(state, legal):
        return (
            first_chance if first_chance is not None and not state.history() else rng.choice(legal)
        )

    return (record_of(game, choose) for _ in range(GAMES))


def all_records(name):
    game = pyspiel.load_game(name)
    states = [game.new_initial_state()]
    while states:
        state = states.pop()
        if state.is_terminal():
            history = state.history()
            yield record_of(game, lambda replay, _, history=history: history[len(replay.history())])
        else:
            states += [state.child(action) for action in state.legal_actions()]


def start(game, players, top_cards, *outcomes):
    """Our game, with these cards on top of the shuffled deck."""
    layout = game.program(players).layout
    deck = [piece.name for piece in layout.pieces if piece.owner is None]
    shuffle = {"shuffle": top_cards + [card for card in deck if card not in top_cards]}
    return game.start_watched(players, 0, Script(0, [shuffle, *outcomes]))


def follow(state, decisions, word):
    for seat, legal, taken in decisions:
        moves = {word(move): move for move in state.moves()}
        assert len(moves) == len(state.moves())
        assert (state.actor, set(moves)) == (seat, legal)
        state.play(moves[taken])


def card(rank, suit):
    return f"{RANKS.get(rank, rank)}_of_{SUITS[suit]}"


def rank_and_suit(name):
    rank, _, suit = name.split("_")
    return ("T" if rank == "10" else rank[0].upper()) + suit[0].upper()


def by_seat(cards, players, first_seat):
    """Cards dealt one at a time from `first_seat`, as our packets in seat order."""
    return [c for seat in range(players) for c in cards[(seat - first_seat) % players :: players]]


def from_the_king(index, ranks, suit="S"):
    return card("23456789TJQK"[index - ranks], suit)


@pytest.mark.parametrize(("players", "endings"), [(2, 30), (3, 312)])
def test_kuhn_poker(players, endings):
    game = interpreter.load("kuhn-poker")
    records = list(all_records(f"kuhn_poker(players={players})"))
    assert len(records) == endings
    words = {"check": "Pass", "fold": "Pass", "bet": "Bet", "call": "Bet"}
    for record in records:
        state = start(game, players, [from_the_king(c, players + 1) for c in record.chance])
        follow(state, record.decisions, lambda move: words[move.action])
        assert state.over
        assert state.scores == record.returns


@pytest.mark.parametrize(("players", "endings"), [(2, 5520), (3, GAMES)])
def test_leduc_poker(players, endings):
    game = interpreter.load("leduc-poker")
    records = list(
        (all_records if players == 2 else random_records)(f"leduc_poker(players={players})")
    )
    assert len(records) == endings
    words = {"check": "Call", "call": "Call", "bet": "Raise", "raise": "Raise", "fold": "Fold"}
    for record in records:
        cards = [from_the_king(c // 2, players + 1, "SH"[c % 2]) for c in record.chance]
        state = start(game, players, cards)
        follow(state, record.decisions, lambda move: words[move.action])
        assert state.over
        assert state.scores == pytest.approx(record.returns)


@pytest.mark.parametrize("players", [2, 3])
def test_goofspiel(players):
    game = interpreter.load("goofspiel")
    for record in random_records(f"goofspiel(players={players},returns_type=total_points)"):
        state = start(game, players, [f"prize_{prize + 1}" for prize in record.chance])
        follow(
            state, record.decisions, lambda m, s=state: f"[P{s.actor}]Bid: {m.picks['card'][4:]}"
        )
        # OpenSpiel plays the forced last round by itself; for us a forced move is a decision.
        for _ in range(players):
            (forced,) = state.moves()
            state.play(forced)
        assert state.over
        assert state.scores == record.returns


@pytest.mark.parametrize("dice", [1, 3])
def test_liars_dice(dice):
    game = interpreter.load("liars-dice", options={"dice": dice})

    def word(move):
        return "{quantity}-{face}".format(**move.picks) if move.picks else "Liar"

    for record in random_records(f"liars_dice(numdice={dice})"):
        state = game.start_watched(2, 0, Script(0, [{"roll": face + 1} for face in record.chance]))
        follow(state, record.decisions, word)
        assert state.over
        assert state.scores == record.returns


@pytest.mark.parametrize(
    ("passing", "variants"), [(False, []), (True, []), (False, ["jack-of-diamonds"])]
)
def test_hearts(passing, variants):
    game = interpreter.load("hearts", variants, {"hands": 1, "passing": passing})
    name = f"hearts(pass_cards={passing},jd_bonus={bool(variants)})"
    # The first chance outcome is the direction of the pass, and a first hand passes left.
    for record in random_records(name, first_chance=1 if passing else 0):
        state = start(game, 4, by_seat([card(*word) for word in record.chance_words[1:]], 4, 0))
        decisions = record.decisions
        while passing and len(decisions) > 52:
            (seat, hand, _), three = decisions[0], {taken for _, _, taken in decisions[:3]}
            passes = {frozenset(map(rank_and_suit, m.picks["three"])): m for m in state.moves()}
            assert (state.actor, len(passes), set().union(*passes)) == (seat, 286, hand)
            state.play(passes[frozenset(three)])
            decisions = decisions[3:]
        follow(state, decisions, lambda move: rank_and_suit(move.picks["card"]))
        assert state.over
        assert [26 - score for score in state.scores] == record.returns


@pytest.mark.parametrize("players", [3, 4, 7])
def test_oh_hell(players):
    games = {}

    def word(move):
        picks = move.picks
        return rank_and_suit(picks["card"])[::-1] if "card" in picks else str(picks["number"])

    for record in random_records(f"oh_hell(players={players})"):
        size, dealer = record.chance[:2]
        if size not in games:
            games[size] = interpreter.load("oh-hell", options={"single_hand": size})
        *dealt, trump = [card(*word[::-1]) for word in record.chance_words[2:]]
        cards = [*by_seat(dealt, players, 0), trump]
        state = start(games[size], players, cards, {"lot": f"p{dealer + 1}"})
        follow(state, record.decisions, word)
        assert state.over
        assert state.scores == record.returns


@pytest.mark.parametrize("stuck", [False, True])
def test_euchre(stuck):
    # Published rules let the dealer discard any card; OpenSpiel keeps the one picked up.
    options = {"hands": 1, "discard_upcard": False}
    game = interpreter.load("euchre", ["stick-the-dealer"] * stuck, options)
    for record in random_records(f"euchre(stick_the_dealer={stuck})"):
        dealer = record.chance[0]
        *dealt, upcard = [card(*word[::-1]) for word in record.chance_words[1:]]
        words = {"pass": "Pass", "go_alone": "Alone", "play_with_partner": "Partner"}
        words["order_up"] = upcard.split("_")[2].title()

        def word(move, words=words):
            if "card" in move.picks:
                return rank_and_suit(move.picks["card"])[::-1]
            return words.get(move.action) or move.picks["choice"].title()

        state = start(game, 4, [*by_seat(dealt, 4, dealer), upcard], {"lot": f"p{dealer + 1}"})
        follow(state, record.decisions, word)
        assert state.over
        ours = state.scores
        assert [ours[seat] - ours[(seat + 1) % 4] for seat in range(4)] == record.returns
